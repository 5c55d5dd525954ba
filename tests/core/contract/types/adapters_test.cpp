#include <lockstep/game.h>
#include <lockstep/std_random.h>

#include "tests/core/contract/types/holder.h"

namespace foreign {

struct Point {
  float x = 0.0F;
  float y = 0.0F;
};

struct Q8 {
  std::int16_t raw = 0;
  static Q8 of(std::int16_t bits) { return {bits}; }
};

struct Engine {
  std::vector<std::uint8_t> memory;
};

struct SealedEngine : Engine {};

lockstep::OpaqueBytes save(const Engine& engine) { return {engine.memory}; }
void load(Engine& engine, const lockstep::OpaqueBytes& saved) { engine.memory = saved.bytes; }

}  // namespace foreign

LOCKSTEP_ADAPT_FIELDS(foreign::Point, x, y)
LOCKSTEP_ADAPT_FIXED(foreign::Q8, 8, &foreign::Q8::raw, foreign::Q8::of)
LOCKSTEP_ADAPT(foreign::Engine, foreign::save, foreign::load)
LOCKSTEP_ADAPT(foreign::SealedEngine, [](const auto& engine) { return foreign::save(engine); })

namespace lockstep::held {
namespace {

using testing::ElementsAre;
using testing::MatchesRegex;

TEST(Adapters, ListAForeignTypesFields) {
  foreign::Point source{1.0F, 2.0F};
  foreign::Point target;
  EXPECT_THAT(changes(source, target), ElementsAre("s.x 1 -> 0", "s.y 2 -> 0"));
  copy_by_restore(target, source);
  EXPECT_EQ(from_value<foreign::Point>(to_value(std::array{3, 4})).y, 4.0F);
  source.y = nan;
  EXPECT_THAT(Holder(source).hash_error(), testing::StartsWith("s.y: is NaN"));
}

TEST(Adapters, ShowFixedPointAsItsNumberAndReadItBackExactly) {
  foreign::Q8 state{-384};
  EXPECT_EQ(Holder(state).text(), "-1.5");
  for (const std::int16_t raw : std::array<std::int16_t, 5>{-32768, -1, 0, 1, 32767}) {
    EXPECT_EQ(from_value<foreign::Q8>(to_value(foreign::Q8{raw})).raw, raw);
  }
  EXPECT_THAT([] { from_value<foreign::Q8>({128.0}, "speed"); },
              testing::ThrowsMessage<FieldError>(testing::StartsWith("speed: it is out of")));
}

TEST(OpaqueState, DiffersInOneShortRowAndIsRestoredWhole) {
  foreign::Engine base{Bytes(100'000, 1)};
  foreign::Engine head{Bytes(100'000, 0xFE)};
  EXPECT_THAT(changes(base, head),
              ElementsAre(MatchesRegex("s 100000 bytes #[0-9a-f]{16} -> 100000 bytes #.{16}")));
  copy_by_restore(head, base);
  EXPECT_EQ(head.memory, base.memory);
}

TEST(OpaqueState, WithoutALoadIsHashedAndNotRestored) {
  foreign::SealedEngine state{{{7}}};
  EXPECT_EQ(pack(state), (Bytes{1, 0, 0, 0, 7}));
  EXPECT_EQ(Holder(state).obstacle(), "s: the adapter of SealedEngine has no load function");
}

TEST(OpaqueState, KeepsItsBytesInAnInput) {
  const OpaqueBytes packet{{0, 255, 3}};
  EXPECT_EQ(from_value<OpaqueBytes>(to_value(packet)), packet);
}

template <class Engine>
void expect_to_continue_alike() {
  for (const unsigned draws : {0U, 1U, 311U, 312U, 623U, 624U, 625U, 5000U}) {
    Engine source(draws);
    source.discard(draws);
    Engine target;
    copy_by_restore(target, source);
    source.discard(2000);
    target.discard(2000);
    EXPECT_EQ(target(), source()) << draws;
  }
}

TEST(MersenneTwister, ContinuesAlikeAfterARestoreAtAnyPosition) {
  expect_to_continue_alike<std::mt19937>();
  expect_to_continue_alike<std::mt19937_64>();
}

TEST(MersenneTwister, IsStoredAsTheOutputThatTheStandardPrescribes) {
  std::mt19937 engine;
  engine.discard(9999);
  const Bytes bytes = pack(engine);
  ASSERT_EQ(bytes.size(), 4 + 624 * 4);
  EXPECT_EQ(Bytes(bytes.begin() + 4, bytes.begin() + 8), pack(std::uint32_t{4123659995}));
  EXPECT_EQ(hash_bytes(bytes), 8147606833443970965ULL);
}

struct PlainTuning {
  std::int32_t damage = 6;
  double speed = 1.5;
  foreign::Q8 armour{256};
  foreign::Point spawn;
  std::string label;
  LOCKSTEP_FIELDS(damage, speed, armour, spawn, label)
  LOCKSTEP_SKIP(label)
};

TEST(PlainTuning, TakesOverridesWithinTheRangeOfEachType) {
  const auto tuning = resolve_tuning<PlainTuning>(
      {{"damage", -3}, {"speed", 0.1}, {"armour", 2.5}, {"spawn.y", 4}});
  EXPECT_EQ(to_text(to_value(tuning)),
            "{damage = -3, speed = 0.1, armour = 2.5, spawn = {x = 0, y = 4}}");
  EXPECT_THROW(resolve_tuning<PlainTuning>({{"damage", 0.5}}), FieldError);
  EXPECT_THROW(resolve_tuning<PlainTuning>({{"damage", 3e9}}), FieldError);
  EXPECT_THROW(resolve_tuning<PlainTuning>({{"label", 1}}), FieldError);
}

}  // namespace
}  // namespace lockstep::held
