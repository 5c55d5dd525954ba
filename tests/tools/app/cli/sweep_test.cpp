#include "tests/support/harness_test.h"
#include "tools/app/report/json.h"

namespace lockstep {
namespace {

using testing::HasSubstr;
using testing::Not;

class Sweeping : public HarnessTest {
 protected:
  void SetUp() override { write("drive.toml", "seed = 1\nseconds = 10\nplayer = true\n"); }

  static std::string text_at(const Value& json, const char* key) {
    return to_text(*json.field(key));
  }

  static std::int64_t number_at(const Value& json, const char* key) {
    return *json.field(key)->as<std::int64_t>();
  }

  /// The one failure of a sweep over four seeds.
  static Value only_failure(const ToyBuild& build, const std::string& more = "") {
    const Exit exit = run("sweep drive.toml --seeds 4 --json " + more, build);
    EXPECT_EQ(exit.status, 1) << exit.err;
    const Value json = parse_json(exit.out);
    EXPECT_EQ(number_at(json, "runs"), 4);
    EXPECT_EQ(number_at(json, "failed"), 1);
    return json.field("failures")->as<Value::List>()->at(0);
  }
};

TEST_F(Sweeping, ASoundGamePassesAndLeavesNothingBehind) {
  const Exit exit = run("sweep drive.toml --seeds 6 --random --json", {.chatty = true});
  EXPECT_EQ(exit.status, 0);
  const Value json = parse_json(exit.out);
  EXPECT_EQ(number_at(json, "runs"), 6);
  EXPECT_EQ(number_at(json, "ticks"), 3600);
  EXPECT_FALSE(std::filesystem::exists("failures"));
}

TEST_F(Sweeping, ACrashIsOneFailureAndItsRecordingCrashesAgain) {
  const ToyBuild crashing{.crash_at = 100, .only_seed = 3};
  const Value failure = only_failure(crashing);
  EXPECT_EQ(number_at(failure, "seed"), 3);
  EXPECT_THAT(text_at(failure, "reason"), HasSubstr("crash at tick 100"));
  EXPECT_EQ(text_at(failure, "file"), "failures/drive-3.replay");
  EXPECT_THAT(run("inspect failures/drive-3.replay").out, HasSubstr("crash at tick 100"));
  EXPECT_THAT(run("replay failures/drive-3.replay", crashing).out,
              HasSubstr("CRASHED at tick 100"));
  EXPECT_GT(run("replay failures/drive-3.replay --no-fork", crashing).status, 128);
}

TEST_F(Sweeping, AHangIsOneFailure) {
  const Value failure = only_failure({.hang_at = 50, .only_seed = 2}, "--timeout 2 -o found");
  EXPECT_THAT(text_at(failure, "reason"), HasSubstr("hang at tick 50"));
  EXPECT_TRUE(std::filesystem::exists("found/drive-2.replay"));
}

TEST_F(Sweeping, NamesTheFieldThatIsNotFinite) {
  EXPECT_THAT(text_at(only_failure({.nan_at = 7, .only_seed = 4}), "reason"),
              HasSubstr("sim.world.cars[id=2].z is not finite"));
}

TEST_F(Sweeping, FindsStateThatARestoreLoses) {
  const Exit exit = run("sweep drive.toml --seeds 2", {.undeclared_state = true});
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.out, HasSubstr("restore at tick"));
  EXPECT_THAT(exit.out, HasSubstr("sim.world.cars[id=2].z"));
}

TEST_F(Sweeping, ChecksExpectationsUnlessToldNotTo) {
  write("slow.toml", "seconds = 10\n[expect]\ntraffic.mean_speed = { below = 0.1 }\n");
  const Exit exit = run("sweep slow.toml --seeds 2 --first-seed 8");
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.out, HasSubstr("seed 9  FAILED  slow.toml:3:9: expected traffic.mean_speed"));
  EXPECT_EQ(run("replay failures/slow-8.replay").status, 0);
  EXPECT_EQ(run("sweep slow.toml --seeds 2 --invariants-only").status, 0);
}

TEST_F(Sweeping, KeepsAnEarlierFailureOfTheSameName) {
  const ToyBuild early{.nan_at = 7, .only_seed = 4};
  only_failure(early);
  const std::string first = read("failures/drive-4.replay");
  EXPECT_EQ(text_at(only_failure(early), "file"), "failures/drive-4.replay");
  EXPECT_EQ(text_at(only_failure({.nan_at = 9, .only_seed = 4}), "file"),
            "failures/drive-4.2.replay");
  EXPECT_EQ(read("failures/drive-4.replay"), first);
}

TEST_F(Sweeping, RefusesWhatItCannotDo) {
  for (const char* arguments : {"--seeds 0", "--seeds 2 -o drive.toml", "--seeds 2 --shard 3/2"}) {
    EXPECT_EQ(run(std::string("sweep drive.toml ") + arguments).status, 2) << arguments;
  }
  EXPECT_THAT(run("sweep drive.toml --seeds 1 --random", {.extra_input = true}).err,
              HasSubstr("no random players"));
}

TEST_F(Sweeping, ShrinksFiveMinutesOfRandomInputToTheSixteenPressesOfAPlantedBug) {
  const ToyBuild buggy{.gearbox_bug = true};
  const Value found = parse_json(
      run("sweep drive.toml --first-seed 25 --seeds 6 --seconds 600 --random --json", buggy).out);
  const Value::List& failures = *found.field("failures")->as<Value::List>();
  const Value& longest = *std::ranges::max_element(
      failures, {}, [](const Value& failure) { return number_at(failure, "tick"); });
  const std::string shrink = "shrink " + text_at(longest, "file") + " --json -o ";
  const Value small = parse_json(run(shrink + "small.replay", buggy).out);
  EXPECT_GT(number_at(*small.field("before"), "inputs"), 20 * 16);
  EXPECT_GT(number_at(*small.field("before"), "ticks"), to_ticks(300.0));
  EXPECT_EQ(number_at(small, "inputs"), 16);
  EXPECT_EQ(number_at(small, "ticks"), 16);
  EXPECT_EQ(text_at(small, "rule"), "on_track");
  EXPECT_EQ(run("replay small.replay", buggy).status, 0);
  EXPECT_EQ(run(shrink + "alone.replay --jobs 1", buggy).status, 0);
  EXPECT_EQ(read("alone.replay"), read("small.replay"));
  EXPECT_THAT(run(shrink + "mended.replay").err, HasSubstr("does not fail in this build"));
  EXPECT_FALSE(std::filesystem::exists("mended.replay"));
}

TEST_F(Sweeping, ShrinksACrashAndAnExpectation) {
  const ToyBuild crashing{.crash_at = 400, .only_seed = 1};
  only_failure(crashing, "--random");
  const Value crash =
      parse_json(run("shrink failures/drive-1.replay -o crash.replay --json", crashing).out);
  EXPECT_EQ(number_at(crash, "inputs"), 0);
  EXPECT_EQ(number_at(crash, "ticks"), 400);

  record("seconds = 60", "long.replay");
  write("calm.toml", "seconds = 1\n[expect]\ntraffic.junction_crossings = { below = 4 }\n");
  const Exit exit = run("shrink long.replay --scenario calm.toml -o short.replay --json");
  EXPECT_EQ(number_at(parse_json(exit.out), "ticks"), 239) << exit.out << exit.err;
  EXPECT_THAT(exit.err, Not(HasSubstr("error")));
}

}  // namespace
}  // namespace lockstep
