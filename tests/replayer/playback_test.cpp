#include "replayer/playback/playback.h"

#include "tests/support/harness_test.h"

namespace lockstep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Replay : public HarnessTest {
 protected:
  Replay() { record("seconds = 20\nplayer = true", "a.replay"); }

  static ReplayResult replay_on(const ToyBuild& build) {
    return Playback(*make_toy_game(build), "a.replay").play();
  }
};

TEST_F(Replay, NamesTheTickSectionEntityAndFieldOfAFault) {
  const ReplayResult result = replay_on({.fault_at = 290});
  ASSERT_EQ(result.verdict, Verdict::diverged);
  const Divergence& divergence = *result.divergence;
  EXPECT_EQ(divergence.tick, 290);
  EXPECT_EQ(divergence.visible_tick, 291);
  EXPECT_THAT(divergence.sections, ElementsAre("ai.drivers"));
  EXPECT_EQ(divergence.fields_tick, 300);
  EXPECT_EQ(divergence.fields.changes.front().path, "ai.drivers[id=2].wanted");  // the cause leads
  EXPECT_EQ(divergence.entities.at(2), "traffic bus");
}

TEST_F(Replay, ANewFieldIsStateOnlyToTheEnd) {
  const ReplayResult result = replay_on({.extra_state = true});
  ASSERT_EQ(result.verdict, Verdict::state_only);
  EXPECT_EQ(result.ticks, 1200);
  EXPECT_THAT(result.divergence->fields.only_in_head, ElementsAre("ai.drivers[].mood"));
}

TEST_F(Replay, ANewFieldDoesNotHideALaterFault) {
  const ReplayResult result = replay_on({.extra_state = true, .fault_at = 1190});
  ASSERT_EQ(result.verdict, Verdict::diverged);
  EXPECT_EQ(result.divergence->visible_tick, 1191);
  EXPECT_EQ(result.divergence->fields.changes.front().entity, 2);
}

TEST_F(Replay, TakesDefaultsFromTheBuildAndOverridesFromTheFile) {
  EXPECT_EQ(replay_on({.other_default = true}).verdict, Verdict::diverged);
  record("seconds = 5\ntuning.drive.accel = 2", "a.replay");
  EXPECT_EQ(replay_on({.other_default = true}).verdict, Verdict::identical);
}

TEST_F(Replay, ReadsTheSetupAndInputsOfAnOlderBuild) {
  EXPECT_EQ(replay_on({.extra_setup = true, .extra_input = true}).verdict, Verdict::identical);
}

TEST_F(Replay, ANanIsAnErrorWithItsTickAndField) {
  EXPECT_THAT(error_of([] { replay_on({.nan_at = 7}); }),
              HasSubstr("a.replay: at tick 7: sim.world.cars[id=2].z: is NaN"));
}

}  // namespace
}  // namespace lockstep
