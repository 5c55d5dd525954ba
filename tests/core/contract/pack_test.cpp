#include "core/contract/pack.h"

#include <gtest/gtest.h>

#include <limits>

#include "core/base/inline_vector.h"
#include "core/base/vec2.h"

namespace lockstep {
namespace {

struct Swapped {
  std::uint8_t a = 1;
  std::uint8_t b = 2;
  LOCKSTEP_FIELDS(b, a)
};

struct Mixed {
  std::uint8_t first = 3;
  Swapped swapped;
  std::uint16_t after_padding = 4;
  alignas(8) std::uint16_t aligned = 5;
  InlineVector<std::uint8_t, 6> list;
  std::uint8_t last = 6;
  LOCKSTEP_FIELDS(first, swapped, after_padding, aligned, list, last)
};

TEST(Pack, FollowsTheFieldListWhateverTheLayoutInMemory) {
  Mixed mixed;
  mixed.list.push_back(7);
  mixed.list.push_back(8);
  mixed.list.truncate(1);
  EXPECT_EQ(pack(mixed), (Bytes{3, 2, 1, 4, 0, 5, 0, 1, 0, 0, 0, 7, 6}));
}

struct Numbers {
  std::uint32_t bits = ~0U;  // a NaN, if it were a float
  float single = 0.0F;
  Vec2 pair;
  double wide = 0.0;
  LOCKSTEP_FIELDS(bits, single, pair, wide)
};

TEST(Pack, FindsANanOfEitherSignAnywhereAndNothingElse) {
  using Limits = std::numeric_limits<float>;
  const auto least_nan = std::bit_cast<float>(0x7F80'0001U);
  Bytes scratch;
  for (const float value : {Limits::quiet_NaN(), -Limits::quiet_NaN(), least_nan, Limits::max(),
                            Limits::infinity(), -Limits::infinity(), -0.0F}) {
    for (const Numbers& numbers : {Numbers{.single = value}, Numbers{.pair = {value, 0.0F}},
                                   Numbers{.pair = {0.0F, value}}, Numbers{.wide = value}}) {
      EXPECT_EQ(pack_into(scratch, numbers).has_nan, std::isnan(value)) << value;
    }
  }
}

}  // namespace
}  // namespace lockstep
