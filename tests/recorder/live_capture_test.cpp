#include "recorder/live/live_capture.h"

#include <cmath>

#include "tests/support/harness_test.h"

namespace lockstep {
namespace {

struct Growth {
  float rate = 1.0F;
  LOCKSTEP_FIELDS(rate)
};

struct Garden {
  const Growth& growth;
  float height = 0.0F;
  LOCKSTEP_FIELDS(growth, height)
  LOCKSTEP_SKIP(growth)
};

struct GardenRules {
  static constexpr std::string_view name = "garden";
  struct Setup {
    float height = 0.0F;
    LOCKSTEP_FIELDS(height)
  };
  using Tuning = Growth;
  using Input = float;

  static std::unique_ptr<Garden> start(const Setup& setup, const Growth& growth,
                                       std::uint64_t /*seed*/) {
    return std::make_unique<Garden>(Garden{growth, setup.height});
  }
  static void advance(Garden& garden, float water) { garden.height += garden.growth.rate * water; }
  static void observe(const Garden& /*garden*/, Observation& /*seen*/) {}
};

class LiveCaptureTest : public HarnessTest {
 protected:
  using Recording = LiveCapture<GardenRules>;

  void play(Recording& capture, std::initializer_list<float> inputs) {
    for (const float water : inputs) {
      GardenRules::advance(garden, water);
      capture.record(water);
    }
  }

  /// Replays the file on a world of the harness's own, and expects the recorded hashes.
  static Ending replayed() {
    Reader reader("a.replay");
    lockstep::Run rerun(GameOf<GardenRules>{}, reader.header().spec);
    while (const TickRecord* tick = reader.next()) {
      if (tick->tick > 0) {
        rerun.step(tick->input);
      }
      EXPECT_EQ(rerun.hashes(), tick->hashes) << tick->tick;
    }
    return reader.read_to_end();
  }

  const Growth growth{0.1F};
  Garden garden{growth, 5.0F};
};

TEST_F(LiveCaptureTest, StoresTheSetupTheChangedTuningAndEachInput) {
  {
    Recording capture(garden, {"a.replay"}, 3, {5.0F}, growth);
    play(capture, {1.0F, 0.0F, 2.0F});
  }
  EXPECT_EQ(Reader("a.replay").header().spec.overrides, (TuningOverrides{{"rate", 0.1}}));
  EXPECT_EQ(replayed().last_tick, 3U);
  EXPECT_TRUE(replayed().complete());
}

TEST_F(LiveCaptureTest, TakesNoKeyframeOfAWorldThatChangedAfterItsLastTick) {
  Recording capture(garden, {"a.replay"}, 3, {5.0F}, growth);
  play(capture, {1.0F, 2.0F});
  garden.height = 0.0F;
  EXPECT_THAT(error_of([&] { capture.finish(); }), testing::HasSubstr("changed after tick 2"));
  EXPECT_EQ(replayed().last_tick, 2U);
}

TEST_F(LiveCaptureTest, EndsAtANanAndKeepsTheTicksBeforeIt) {
  Recording capture(garden, {"a.replay"}, 3, {5.0F}, growth);
  EXPECT_THAT(error_of([&] {
                play(capture, {1.0F, NAN});
              }),
              testing::StartsWith("at tick 2: height: is NaN"));
  EXPECT_THAT(error_of([&] { capture.record(0.0F); }), testing::HasSubstr("has ended"));
  EXPECT_EQ(replayed().last_tick, 1U);
}

struct UnsortedRules : GardenRules {
  static void observe(const Garden& /*garden*/, Observation& seen) {
    seen.entities = {{.id = EntityId{7}}, {.id = EntityId{2}}};
    seen.details = {{.id = EntityId{7}}, {.id = EntityId{2}}};
  }
};

TEST_F(LiveCaptureTest, RulesMayObserveEntitiesInAnyOrder) {
  const GameOf<UnsortedRules> game;
  const lockstep::Run run(
      game, {.setup = to_document(GardenRules::Setup{}), .input_type = game.input_type()});
  const Observation& seen = run.observation();
  EXPECT_EQ(seen.entities.front().id, EntityId{2});
  EXPECT_EQ(seen.details.front().id, EntityId{2});
}

struct ExplainingRules : GardenRules {
  static void explain(const Garden& /*garden*/, EntityId plant, std::vector<Explanation>& lines) {
    lines.push_back({"growth", "It was watered.", plant});
  }
};

/// As a game may have from before the harness had a function of that name.
struct UnrelatedExplainRules : GardenRules {
  static std::string explain(const Garden& /*garden*/) { return "a garden"; }
};

TEST_F(LiveCaptureTest, RulesExplainAnEntityOnlyIfTheirFunctionIsForThat) {
  const auto lines_of = [](const Game& game) {
    std::vector<Explanation> lines;
    game.start({.setup = to_document(GardenRules::Setup{}), .input_type = game.input_type()})
        ->explain(EntityId{7}, lines);
    return lines;
  };
  EXPECT_EQ(lines_of(GameOf<ExplainingRules>()).at(0).other, EntityId{7});
  EXPECT_TRUE(lines_of(GameOf<UnrelatedExplainRules>()).empty());
}

/// A simulation class with neither a setup nor tuning, which says that it cannot be resumed.
struct Sundial : Simulation {
  static constexpr std::string_view name = "sundial";
  using Input = bool;

  explicit Sundial(std::uint64_t seed) : hour(seed) {}
  void advance(bool /*input*/) { ++hour; }
  void observe(Observation& /*seen*/) const override {}
  void declare_state(Sections& sections) override {
    sections.add("hour", hour);
    sections.forbid_restore("the sun does not go back");
  }

  std::uint64_t hour;
};

TEST(OptionalRules, AGameNeedsNoSetupOrTuningAndMayForbidARestore) {
  const GameOf<Sundial> game;
  EXPECT_TRUE(game.tuning({}).empty());
  const auto simulation = game.start({.seed = 9, .setup = game.read_setup({Value::Record{}})});
  EXPECT_EQ(dynamic_cast<Sundial&>(*simulation).hour, 9U);
  EXPECT_EQ(restore_obstacle(*simulation), "the sun does not go back");
  EXPECT_THROW(restore(*simulation, take_snapshot(*simulation)), Error);
}

}  // namespace
}  // namespace lockstep
