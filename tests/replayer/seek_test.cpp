#include "replayer/playback/seek.h"

#include <map>

#include "tests/support/harness_test.h"

namespace lockstep {
namespace {

class Seek : public HarnessTest {
 protected:
  Seek() { record("seconds = 200\nplayer = true", "a.replay"); }

  static std::optional<SeekResult> seek_to(Tick tick, const ToyBuild& build = {}) {
    return seek(*make_toy_game(build), "a.replay", tick,
                [&](FrameSource& source) { EXPECT_EQ(source.frame().tick, tick); });
  }
};

TEST_F(Seek, GivesTheStateOfAReplayFromTheStart) {
  std::map<Tick, std::vector<Bytes>> replayed{{0, {}},    {1, {}},    {1799, {}},
                                              {1800, {}}, {1801, {}}, {11'999, {}}};
  const auto game = make_toy_game();
  Playback(*game, "a.replay").play({[&](FrameSource& source) {
    if (replayed.contains(source.frame().tick)) {
      replayed[source.frame().tick] = source.state()->sections;
    }
  }});
  for (const auto& each : replayed) {
    std::vector<Bytes> sought;
    const auto result = seek(*game, "a.replay", each.first,
                             [&](FrameSource& source) { sought = source.state()->sections; });
    ASSERT_TRUE(result) << each.first;
    EXPECT_EQ(sought, each.second) << each.first;
    EXPECT_EQ(result->is_keyframe, each.first % 1800 == 0);
    EXPECT_EQ(result->ending.last_tick, 12'000U);
  }
}

TEST_F(Seek, RunsOnlyTheTicksSinceTheKeyframe) {
  EXPECT_TRUE(seek_to(9100, {.nan_at = 8000}));
  EXPECT_FALSE(seek_to(9100, {.nan_at = 9050}));
}

TEST_F(Seek, GivesUpWhereThisBuildDiffersOrTheFileEnds) {
  EXPECT_FALSE(seek_to(9100, {.fault_at = 9050}));
  EXPECT_FALSE(seek_to(9100, {.extra_state = true}));
  EXPECT_FALSE(seek_to(12'001));
  EXPECT_EQ(run("inspect a.replay --tick 9100", {.fault_at = 9050}).status, 1);
}

TEST_F(Seek, StillReportsDamageAfterTheTick) {
  const std::string whole = read("a.replay");
  write("a.replay", whole.substr(0, whole.size() / 2));
  EXPECT_FALSE(seek_to(100).value().ending.complete());
  EXPECT_EQ(run("inspect a.replay --tick 100").status, 3);
}

}  // namespace
}  // namespace lockstep
