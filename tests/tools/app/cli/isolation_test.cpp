// A game that exits, throws, hangs, prints or changes the process it runs in.

#include "tests/support/harness_test.h"
#include "tools/app/report/json.h"

namespace lockstep {
namespace {

using testing::HasSubstr;

class MisbehavingGame : public HarnessTest {
 protected:
  void SetUp() override {
    write("scenarios/dry.toml", "seconds = 2\nseed = 1");
    write("scenarios/puddle.toml", "seconds = 2\nseed = 2");
    write("scenarios/sunny.toml", "seconds = 2\nseed = 3");
    ASSERT_EQ(run("accept").status, 0);
  }

  static void expect_only_the_puddle_fails(const ToyBuild& build, const std::string& cause) {
    SCOPED_TRACE(cause);
    const Exit gate = run("gate --timeout 2 --json --junit g.xml --html g.html", build);
    EXPECT_EQ(gate.status, 1) << gate.err;
    const Value json = parse_json(gate.out);
    EXPECT_EQ(to_text(*json.field("passed")), "2");
    const Value& puddle = json.field("scenarios")->as<Value::List>()->at(1);
    EXPECT_EQ(to_text(*puddle.field("verdict")), "crashed");
    EXPECT_EQ(to_text(*puddle.field("crash")->field("tick")), "90");
    EXPECT_THAT(to_text(*puddle.field("message")), HasSubstr(cause));
    EXPECT_THAT(read("g.xml"), HasSubstr(R"(tests="3" failures="1")"));
    EXPECT_THAT(read("g.html"), HasSubstr("at tick 90"));

    const Exit replay = run("replay --timeout 2 goldens/*.replay", build);
    EXPECT_EQ(replay.status, 1);
    EXPECT_THAT(replay.out, testing::ContainsRegex("puddle.replay  [A-Z]+ at tick 90"));
    EXPECT_THAT(replay.out, HasSubstr("sunny.replay  identical"));
  }
};

TEST_F(MisbehavingGame, FailsOnlyItsOwnScenarioWhenItEndsTheProcess) {
  for (const auto& [how, cause] : std::vector<std::pair<ToyCrash, std::string>>{
           {ToyCrash::exit, "exited with status 0"},
           {ToyCrash::exit_at_once, "exited with status 0"},
           {ToyCrash::leave_helper, "exited with status 0"},
           {ToyCrash::kill, "signal 9"},
           {ToyCrash::terminate, "signal 15"},
           {ToyCrash::exception, "uncaught exception: no such wheel"},
           {ToyCrash::throw_number, "not a std::exception"}}) {
    expect_only_the_puddle_fails({.crash_at = 90, .crash_by = how, .only_seed = 2}, cause);
  }
}

TEST_F(MisbehavingGame, FailsOnlyItsOwnScenarioWhenItHangs) {
  expect_only_the_puddle_fails({.hang_at = 90, .only_seed = 2}, "HUNG at tick 90");
}

TEST_F(MisbehavingGame, IsNotAcceptedWhenItCrashes) {
  const std::string before = read("goldens/dry.replay");
  const Exit exit =
      run("accept",
          {.other_default = true, .crash_at = 90, .crash_by = ToyCrash::exit, .only_seed = 2});
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.out, HasSubstr("puddle  refused\n  CRASHED at tick 90"));
  EXPECT_EQ(read("goldens/dry.replay"), before);
}

TEST_F(MisbehavingGame, CannotMakeAnyCommandPassByExiting) {
  for (const std::string command :
       {"record scenarios/dry.toml -o out.replay", "check scenarios/dry.toml",
        "metrics goldens/dry.replay --set drive.accel=3", "export goldens/dry.replay -o out.csv",
        "diff scenarios/dry.toml --set drive.accel=3", "gate --no-fork"}) {
    const Exit exit = run(command, {.crash_at = 90, .crash_by = ToyCrash::exit});
    EXPECT_NE(exit.status, 0) << command;
    EXPECT_THAT(exit.err, HasSubstr("exit")) << command;
  }
}

TEST_F(MisbehavingGame, IsCalledBrokenIfItCrashesEvenWithoutAGolden) {
  std::filesystem::remove("goldens/puddle.replay");
  EXPECT_EQ(run("gate --html g.html", {.crash_at = 90, .only_seed = 2}).status, 1);
  EXPECT_THAT(read("g.html"), testing::AllOf(HasSubstr("1 broken"), HasSubstr("</html>")));
}

TEST_F(MisbehavingGame, NeverPrintsIntoJson) {
  for (const std::string command :
       {"gate", "accept --force", "replay goldens/dry.replay", "check scenarios/dry.toml",
        "record scenarios/dry.toml -o out.replay", "metrics goldens/dry.replay --set drive.accel=3",
        "inspect goldens/dry.replay --tick 7", "diff scenarios/dry.toml --set drive.accel=2"}) {
    const Exit exit = run(command + " --json", {.chatty = true});
    EXPECT_EQ(error_of([&] { parse_json(exit.out); }), "") << command;
    EXPECT_THAT(exit.err, HasSubstr("stepping")) << command;
  }
}

TEST_F(MisbehavingGame, KeepsItsGlobalsToOneScenario) {
  const ToyBuild leaky{.global_state = true};
  EXPECT_EQ(run("gate --jobs 1", leaky).status, 0);
  EXPECT_EQ(run("replay --jobs 1 goldens/*.replay", leaky).status, 0);
  EXPECT_EQ(run("gate --no-fork", leaky).status, 1);
  EXPECT_EQ(run("record scenarios/dry.toml -o out.replay", leaky).status, 0);
  EXPECT_EQ(run("replay out.replay", leaky).status, 0);
  write("fails.toml", "seconds = 1\nexpect.events = [{ type = 'horn' }]");
  EXPECT_EQ(run("sweep fails.toml --seeds 1", leaky).status, 1);
  EXPECT_EQ(run("replay failures/fails-1.replay", leaky).status, 0);
  EXPECT_EQ(run("accept --force", leaky).status, 0);
  EXPECT_EQ(run("gate").status, 0);
}

TEST_F(MisbehavingGame, MovesNoOutputByChangingFolder) {
  const ToyBuild wandering{.changes_folder = true};
  EXPECT_EQ(run("record scenarios/dry.toml -o out.replay", wandering).status, 0);
  EXPECT_EQ(run("diff out.replay goldens/dry.replay").status, 0);
  EXPECT_EQ(run("accept --force", wandering).status, 0);
  EXPECT_EQ(run("gate", wandering).status, 0);
}

TEST_F(MisbehavingGame, HasItsExceptionNamedByCheck) {
  const Exit exit = run("check --json scenarios/*.toml",
                        {.crash_at = 90, .crash_by = ToyCrash::exception, .only_seed = 2});
  EXPECT_THAT(exit.err, HasSubstr("puddle.toml: uncaught exception at tick 90: no such wheel"));
  EXPECT_EQ(to_text(*parse_json(exit.out).field("passed")), "2");
}

TEST_F(MisbehavingGame, IsNotForkedOnceItHasThreads) {
  const Exit exit =
      run("gate",
          {.crash_at = 90, .crash_by = ToyCrash::exception, .only_seed = 2, .own_thread = true});
  EXPECT_THAT(exit.err, HasSubstr("has started threads"));
  EXPECT_THAT(exit.out, HasSubstr("2 passed, 1 failed"));
}

TEST_F(MisbehavingGame, HasAChangeOfRoundingNamed) {
  const ToyBuild rounding{.round_up_at = 30};
  EXPECT_THAT(run("record scenarios/dry.toml -o up.replay", rounding).err,
              HasSubstr("from tick 30, the rounding mode is upward"));
  EXPECT_THAT(run("check scenarios/dry.toml", rounding).out, HasSubstr("rounding mode is upward"));
  EXPECT_THAT(run("gate dry", rounding).out, HasSubstr("in this run, the rounding mode is upward"));
  EXPECT_THAT(run("accept dry", rounding).err, HasSubstr("dry: the rounding mode is upward"));
}

TEST_F(MisbehavingGame, HasTheRoundingOfAPreloadedLibraryNamed) {
  const std::string preload =
      "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=" LOCKSTEP_ROUND_UP " ";
  EXPECT_THAT(run("record scenarios/dry.toml -o up.replay", {}, preload).err,
              HasSubstr("from tick 0, the rounding mode is upward"));
  EXPECT_THAT(run("replay up.replay").out,
              HasSubstr("in the recording, the rounding mode is upward"));
  const Exit check = run("check scenarios/dry.toml", {}, preload);
  EXPECT_EQ(check.status, 1);
  EXPECT_THAT(check.out, HasSubstr("the rounding mode is upward"));
}

TEST_F(MisbehavingGame, HasFastMathAndFlushedDenormalsNamed) {
  const Exit recorded = run_program(LOCKSTEP_FAST_TOY, "record scenarios/dry.toml -o fast.replay");
  EXPECT_THAT(recorded.err, HasSubstr("compiled with -ffast-math, and denormals are flushed"));
  const Exit check = run_program(LOCKSTEP_FAST_TOY, "check scenarios/dry.toml");
  EXPECT_EQ(check.status, 1);
  EXPECT_THAT(check.out, HasSubstr("compiled with -ffast-math"));
}

}  // namespace
}  // namespace lockstep
