#include "core/contract/document.h"

#include <gtest/gtest.h>

#include "core/base/vec2.h"
#include "core/contract/from_value.h"
#include "core/contract/validate_document.h"

namespace lockstep {
namespace {

LOCKSTEP_ENUM(Mood, calm, return_)

struct Wave {
  static constexpr std::string_view tag = "wave";
  std::int16_t times = 1;
  LOCKSTEP_FIELDS(times)
};

struct Say {
  static constexpr std::string_view tag = "say";
  std::string words;
  LOCKSTEP_FIELDS(words)
};

struct Everything {
  bool awake = false;
  std::uint64_t big = 0;
  Mood mood = Mood::calm;
  Name label;
  std::optional<Vec2> goal;
  InlineVector<std::uint8_t, 4> few;
  std::vector<std::variant<Wave, Say>> plans;
  LOCKSTEP_FIELDS(awake, big, mood, label, goal, few, plans)
};

Everything sample() {
  Everything all{true, ~0ULL, Mood::return_, "bus", Vec2{0.9F, -2.0F}, {}, {Wave{-3}, Say{"hi"}}};
  all.few.push_back(7);
  return all;
}

TEST(Packing, MakesRoomForTheCountOfEachArray) {
  using Nested = std::array<std::optional<std::variant<Wave>>, 2>;
  const std::array<std::array<std::uint8_t, 1>, 3> bytes{};
  const Nested nested{Wave{}, Wave{}};
  ASSERT_GE(detail::packed_bound(bytes), 4 + 3 * 5);
  ASSERT_GE(detail::packed_bound(nested), 4 + 2 * 4);
  EXPECT_EQ(pack(bytes).size(), 4 + 3 * 5);
  EXPECT_EQ(pack(nested).size(), 4 + 2 * 4);
}

TEST(Document, DecodesWithoutTheStruct) {
  EXPECT_EQ(to_text(to_value(sample())),
            "{awake = true, big = 18446744073709551615, mood = return, label = bus, "
            "goal = {x = 0.9, z = -2}, few = [7], "
            "plans = [{wave = {times = -3}}, {say = {words = hi}}]}");
}

TEST(Document, ReadsBackToTheSameBytes) {
  EXPECT_EQ(pack(from_value<Everything>(to_value(sample()))), pack(sample()));
}

TEST(Document, CanonicalBytesHaveNoPadding) {
  const std::optional<std::vector<std::uint16_t>> value{{0x0102}};
  EXPECT_EQ(pack(value), (Bytes{1, 1, 0, 0, 0, 2, 1}));
}

TEST(Document, RefusesBytesOfAnyOtherLength) {
  Document document = to_document(sample());
  for (std::size_t size = 0; size < document.bytes.size(); ++size) {
    EXPECT_THROW(decode(document.type, ByteView(document.bytes).first(size)), Error) << size;
  }
  document.bytes.push_back(0);
  EXPECT_THROW(decode(document), Error);
}

TEST(Document, RefusesToDecodeWhatWouldFillTheMemory) {
  const Document many = to_document(std::vector<std::uint8_t>(10'000'000));
  EXPECT_THROW(decode(many), Error);
  EXPECT_NO_THROW(validate_numbers(many.type, many.bytes, 1.0F, {}));

  Document wordy = to_document(std::vector<Wave>(1'000'000));
  EXPECT_NO_THROW(validate_layout(wordy.type, wordy.bytes));
  wordy.type.children[0].names[0] = std::string(200, 'a');
  EXPECT_THROW(validate_layout(wordy.type, wordy.bytes), Error);
}

TEST(Document, NamesTheFieldOfAnAbsurdNumber) {
  const Document places = to_document(std::vector<Vec2>{{}, {1.0F, -1e20F}});
  try {
    validate_numbers(places.type, places.bytes, 1e9F, "route");
    ADD_FAILURE() << "it was accepted";
  } catch (const FieldError& error) {
    EXPECT_EQ(error.path(), "route[1].z");
  }
}

}  // namespace
}  // namespace lockstep
