#include "replayer/compare/lockstep.h"

#include "replayer/process/remote_runner.h"
#include "tests/support/harness_test.h"
#include "tools/app/report/json.h"
#include "tools/app/scenario/read_scenario.h"

namespace lockstep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class TwoRunners : public HarnessTest {
 protected:
  /// Starts a scenario in `own`, in this process, and in `other`, in a child.
  void start(const ToyBuild& own, const ToyBuild& other, const std::string& keys = "") {
    child.reset();
    game = make_toy_game(own);
    spec = parse_scenario(*game, "seconds = 10\nplayer = true\n" + keys, "s.toml").spec;
    local = local_runner(*game);
    child = remote_runner(*game, {LOCKSTEP_TOY, {{"TOY_BUILD", to_json(to_value(other))}}});
    local->start(spec);
    child->start(spec);
  }

  std::unique_ptr<Game> game;
  RunSpec spec;
  std::unique_ptr<Runner> local;
  std::unique_ptr<Runner> child;
};

TEST_F(TwoRunners, TheSameBuildIsIdenticalInAnotherProcess) {
  start({}, {});
  const LockstepResult result = run_in_lockstep(*local, *child, {600});
  EXPECT_EQ(result.verdict, Verdict::identical);
  EXPECT_EQ(result.last_tick, 600U);
  EXPECT_EQ(local->observation(), child->observation());
  EXPECT_EQ(to_document(local->scenery()), to_document(child->scenery()));
}

TEST_F(TwoRunners, AChildShowsEveryObservationOfAWatchedBatch) {
  start({}, {}, "cars = 200");  // too many for one response
  std::array<std::vector<std::pair<Tick, Bytes>>, 2> seen;
  for (const std::size_t side : {0U, 1U}) {
    const Watcher watcher = [&](Tick tick, const Observation& observation) {
      seen[side].emplace_back(tick, pack(observation));
    };
    EXPECT_EQ((side == 0 ? local : child)->step({.ticks = 100, .watcher = watcher}).hashes.size(),
              100U);
  }
  ASSERT_EQ(seen[0].size(), 100U);
  EXPECT_TRUE(seen[0] == seen[1]);
}

TEST_F(TwoRunners, AFaultIsNamedAtItsVeryTickWhereverItFallsInABatch) {
  for (const Tick tick : {2U, 32U, 33U, 412U, 599U}) {
    start({}, {.fault_at = tick});
    const Divergence found = run_in_lockstep(*local, *child, {600}).divergence.value();
    EXPECT_EQ(found.tick, tick);
    EXPECT_EQ(found.fields_tick, tick);
    EXPECT_EQ(found.visible_tick, tick + 1);
    ASSERT_EQ(found.fields.changes.size(), 1U);
    EXPECT_EQ(found.fields.changes[0].path, "ai.drivers[id=2].wanted");
  }
}

TEST_F(TwoRunners, ARestoredChildGoesOnTheSame) {
  start({}, {});
  local->step({200});
  child->restore(local->snapshot(), 200);
  const LockstepResult result =
      run_in_lockstep(*local, *child, {600, [] { return [] { return Bytes{}; }; }});
  EXPECT_EQ(result.verdict, Verdict::identical);
  EXPECT_EQ(result.last_tick, 600U);
}

TEST_F(TwoRunners, OtherStructsAreComparedOnTheFieldsThatTheyShare) {
  start({}, {.extra_state = true});
  const LockstepResult same = run_in_lockstep(*local, *child, {600});
  EXPECT_EQ(same.verdict, Verdict::state_only);
  EXPECT_THAT(same.divergence->fields.only_in_head, ElementsAre("ai.drivers[].mood"));
  EXPECT_TRUE(same.divergence->fields.changes.empty());

  start({}, {.extra_state = true, .fault_at = 412});
  const Divergence found = run_in_lockstep(*local, *child, {600}).divergence.value();
  EXPECT_EQ(found.tick, 412U);
  EXPECT_EQ(found.fields.changes.at(0).path, "ai.drivers[id=2].wanted");
}

TEST_F(TwoRunners, AnOlderBuildRunsWhileTheKeysThatItLacksAreAtTheirDefaults) {
  const ToyBuild newer{.extra_setup = true, .extra_input = true};
  const auto inputs = [](std::uint8_t horn) {
    return [horn] { return [horn] { return Bytes{horn, 1}; }; };
  };
  start(newer, {});
  EXPECT_EQ(run_in_lockstep(*local, *child, {100, inputs(0)}).verdict, Verdict::identical);
  EXPECT_THAT(error_of([&] {
                run_in_lockstep(*local, *child, {200, inputs(1)});
              }),
              HasSubstr("lacks input.horn, which the input of tick 101 sets"));
  EXPECT_THAT(error_of([&] { start(newer, {}, "rain = true"); }), HasSubstr("lacks rain"));
  start({}, newer);
  EXPECT_EQ(run_in_lockstep(*local, *child, {600}).verdict, Verdict::identical);
}

TEST_F(TwoRunners, AChildsErrorArrivesInItsOwnWords) {
  start({}, {});
  spec.overrides["drive.accel"] = -1e9;
  const std::string own_words = error_of([&] { local->start(spec); });
  ASSERT_NE(own_words, "");
  EXPECT_EQ(error_of([&] { child->start(spec); }),
            child->name() + " failed while starting the run: " + own_words);
}

TEST_F(TwoRunners, AFailureOfTheGameIsAnErrorUnlessTheRunsDivergedBeforeIt) {
  start({}, {.nan_at = 50});
  EXPECT_THAT(error_of([&] { run_in_lockstep(*local, *child, {600}); }),
              HasSubstr("at tick 50: sim.world.cars[id=2].z: is NaN"));
  start({}, {.fault_at = 40, .nan_at = 50});
  EXPECT_EQ(run_in_lockstep(*local, *child, {600}).divergence.value().tick, 40U);
}

}  // namespace
}  // namespace lockstep
