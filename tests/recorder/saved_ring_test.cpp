// What the commands make of a saved ring.

#include "replayer/playback/saved_ring.h"

#include <lockstep/recording.h>

#include "replayer/frames/stored_source.h"
#include "replayer/playback/playback.h"
#include "tests/support/harness_test.h"
#include "tests/support/herd.h"
#include "tools/app/report/json.h"
#include "tools/app/scenario/read_scenario.h"

namespace lockstep {
namespace {

class SavedRingTest : public HarnessTest {
 protected:
  static constexpr std::string_view scenario = "level = {}\nseconds = 5\nplayer = true\n";

  /// Saves the 100 ticks up to `last` of the scenario.
  static void save_ring(const std::string& path, Tick last, const ToyBuild& build = {}) {
    const auto game = make_toy_game(build);
    const RunSpec spec = parse_scenario(*game, scenario, "s.toml").spec;
    const auto simulation = game->start(spec);
    const auto script = game->script(*simulation);
    RingCapture ring(*game, spec, *simulation, {.ticks = 100});
    for (Observation seen; ring.tick() < last; seen.clear()) {
      simulation->observe(seen);
      ASSERT_TRUE(ring.step(script->next_input(seen)));
    }
    ring.save({path});
  }

  static void expect_output(const Exit& exit, int status, const std::string& pattern) {
    EXPECT_EQ(exit.status, status) << exit.out << exit.err;
    EXPECT_THAT(exit.out + exit.err, testing::ContainsRegex(pattern));
  }

  SavedRingTest() { save_ring("a.replay", 250); }
};

TEST_F(SavedRingTest, IsAStoredSourceWithEveryTicksState) {
  const auto source = open_stored_run(GameOf<HerdRules>{}, "a.replay");
  EXPECT_EQ(source->state_access(), StateAccess::every_tick);
  Tick next = 151;
  for (; source->advance(); ++next) {
    ASSERT_EQ(source->frame().tick, next);
    EXPECT_EQ(hashes_of(source->state().value(), source->header()), source->frame().hashes);
    EXPECT_EQ(source->observation().entities.size(), 3U);
  }
  EXPECT_EQ(next, 251U);
}

TEST_F(SavedRingTest, ItsStartAndInputsRunToItsLastTick) {
  const auto game = make_toy_game();
  const RingStart start = ring_start("a.replay", *game);
  lockstep::Run rerun(*game, start.spec);
  rerun.restore(start.state, start.tick);
  std::ranges::for_each(start.inputs, [&](const Bytes& input) { rerun.step(input); });
  EXPECT_EQ(rerun.tick(), 250U);
  save_ring("later.replay", 349);
  EXPECT_EQ(rerun.hashes(), Reader("later.replay").first().hashes);
}

TEST_F(SavedRingTest, ReplaysFromItsFirstTickWithTheFieldsOfTheExactTick) {
  expect_output(run("replay a.replay --jobs 2"), 0, "identical, 99 ticks");
  expect_output(run("replay a.replay --profile"), 0, "identical, 99 ticks");
  expect_output(run("replay a.replay", {.fault_at = 203}), 1, "at tick 203.*id=2\\].wanted");
  expect_output(run("replay a.replay", {.extra_state = true}), 2,
                "must restore its tick 151, but this build lays out ai.drivers differently");
}

struct OneWayHerdRules : HerdRules {
  static void declare_state(Herd& herd, Sections& sections) {
    sections.add_members(herd);
    sections.forbid_restore("sheep do not go back");
  }
};

TEST_F(SavedRingTest, OfAGameThatCannotBeRestoredIsReadByAnotherGamesProgram) {
  Herd herd = HerdRules::start(1);
  LiveRingCapture<OneWayHerdRules> ring(herd, {.ticks = 10}, 1);
  drive_herd(herd, ring, 30);
  ASSERT_TRUE(ring.save({"herd.replay"}).wait().ok());
  EXPECT_THAT(error_of([] { Playback(GameOf<OneWayHerdRules>{}, "herd.replay").play(); }),
              testing::ContainsRegex("must restore its tick 21.*sheep do not go back"));
  expect_output(run("inspect herd.replay"), 0, "first_tick +21\nlast_tick +30");
  expect_output(run("inspect herd.replay --tick 25"), 0, "sheep\\[id=7\\].x = 26");
  expect_output(run("inspect herd.replay --tick 20"), 2, "the next that it has is tick 21");
  expect_output(run("export herd.replay -o herd.csv"), 0, "200 rows");
  EXPECT_THAT(read("herd.csv"), testing::HasSubstr("mode\n1.05,1,sheep,,,22,"));
  // Each tick of 50 ms adds 1 m/s.
  expect_output(run("metrics herd.replay --json --html herd.html"), 0, "accel_max\": (20|19.99)");
}

TEST_F(SavedRingTest, DiffComparesTheTicksThatBothFilesHold) {
  save_ring("later.replay", 280);
  save_ring("odd.replay", 230, {.fault_at = 203});
  save_ring("early.replay", 120);
  record(scenario, "whole.replay");
  expect_output(run("diff a.replay later.replay"), 0, "only 181 to 250 are in both");
  expect_output(run("diff whole.replay a.replay"), 0, "identical");
  for (const std::string base : {"a.replay", "whole.replay"}) {
    expect_output(run("diff " + base + " odd.replay --html d.html"), 1,
                  "at tick 203.*id=2\\].wanted");
  }
  expect_output(run("diff a.replay odd.replay", {.other_name = true}), 1, "id=2\\].wanted");
  expect_output(run("diff a.replay early.replay"), 2, "21 to 120; they share none");
}

TEST_F(SavedRingTest, NoCommandRunsItFromTickZero) {
  write("s.toml", "level = {}\ninputs = \"a.replay\"\n");
  write("scenarios/other.toml", scenario);
  const std::string diff = "diff a.replay --base " LOCKSTEP_TOY;
  for (const char* command :
       {"check a.replay", "shrink a.replay -o b.replay", "accept new --from a.replay",
        "record s.toml -o b.replay", diff.c_str()}) {
    expect_output(run(command), 2, "a.replay: is a saved ring that begins at tick 151");
  }
  save_ring("young.replay", 50);
  expect_output(run("check young.replay"), 0, "young.replay");
}

TEST_F(SavedRingTest, SetAppliesFromItsFirstTick) {
  const std::string recorded = run("inspect a.replay --tick 250 --json").out;
  const auto state_with = [](const std::string& set) {
    return *parse_json(run("inspect a.replay --tick 250 --json --set " + set).out).field("state");
  };
  EXPECT_EQ(state_with("drive.accel=2"), *parse_json(recorded).field("state"));
  EXPECT_NE(state_with("drive.accel=0.1"), *parse_json(recorded).field("state"));
}

TEST_F(SavedRingTest, ACutOneYieldsItsIntactTicksAndIsRecovered) {
  const std::string whole = read("a.replay");
  write("cut.replay", whole.substr(0, whole.size() / 2));
  const Tick last = Reader("cut.replay").read_to_end().last_tick;
  EXPECT_THAT(last, testing::AllOf(testing::Gt(151U), testing::Lt(250U)));
  for (const char* command : {"replay cut.replay", "metrics cut.replay", "diff a.replay cut.replay",
                              "export cut.replay -o cut.csv", "inspect cut.replay"}) {
    expect_output(run(command), 3, "cut short");
  }
  expect_output(run("recover cut.replay -o b.replay"), 0, "up to tick " + std::to_string(last));
  expect_output(run("replay b.replay"), 0, "identical, " + std::to_string(last - 151));
  EXPECT_EQ(run("metrics b.replay").out, run("metrics cut.replay").out);
}

TEST_F(SavedRingTest, OneThatLacksATicksStateIsDamagedThere) {
  rewrite("a.replay", [](TickRecord& record) {
    if (record.tick == 200) {
      record.keyframe.reset();
    }
  });
  expect_output(run("replay a.replay"), 3, "intact 48 ticks.*lacks the state of a tick");
}

}  // namespace
}  // namespace lockstep
