#include "core/base/float4.h"

#include <gtest/gtest.h>

#include <bit>

#include "core/base/pure_pursuit.h"
#include "core/base/random.h"
#include "core/base/trig.h"

namespace lockstep {
namespace {

/// Checks `formula(a, b)` on both zeros and on random numbers, with either kind of instructions.
template <class Formula>
void expect_bits_of_float(Formula formula) {
  Random random{4};
  for (int round = 0; round < 500; ++round) {
    const auto draw = [&] {
      return Float4(Float4::Lanes{round % 2 == 0 ? 0.0F : -0.0F, random.between(-1.0F, 1.0F),
                                  random.between(-3.0F, 3.0F), random.between(-50.0F, 50.0F)});
    };
    const Float4 a = draw();
    const Float4 b = round % 4 < 2 ? draw() : -draw();
    Float4 dispatched = 0.0F;
    run_vectorised([&] { dispatched = formula(a, b); });
    const Float4 plain = formula(a, b);
    for (std::size_t lane = 0; lane < 4; ++lane) {
      const auto expected = std::bit_cast<std::uint32_t>(float{formula(a[lane], b[lane])});
      ASSERT_EQ(std::bit_cast<std::uint32_t>(plain[lane]), expected) << a[lane] << " " << b[lane];
      ASSERT_EQ(std::bit_cast<std::uint32_t>(dispatched[lane]), expected);
    }
  }
}

TEST(Float4, EachLaneHasTheBitsOfAFloat) {
  expect_bits_of_float([](auto a, auto b) { return min(a, b); });
  expect_bits_of_float([](auto a, auto b) { return max(a, b); });
  expect_bits_of_float([](auto a, auto b) { return sqrt(abs(a)) * sign(b) + a * b; });
  expect_bits_of_float([](auto a, auto b) { return approach(a, b, 0.3F) / (abs(b) + 0.7F); });
  expect_bits_of_float([](auto a, auto b) { return select(a < b && b >= 0.0F, a, -b); });
}

TEST(Float4, SoHaveTheSharedFormulas) {
  expect_bits_of_float([](auto a, auto b) { return direction_of(a).x - direction_of(b).z; });
  expect_bits_of_float([](auto a, auto b) { return arctangent(a * b); });
  expect_bits_of_float([](auto a, auto b) {
    using Vec = decltype(direction_of(a));
    return pursuit_curvature(Vec{a, b}, direction_of(b), Vec{b, a});
  });
}

}  // namespace
}  // namespace lockstep
