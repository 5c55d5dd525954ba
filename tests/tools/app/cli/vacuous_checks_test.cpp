// Checks that would pass whatever the game did are failures.

#include "tests/support/harness_test.h"
#include "tools/app/report/diff_report.h"

namespace lockstep {
namespace {

using testing::HasSubstr;

class VacuousCheck : public HarnessTest {
 protected:
  void SetUp() override {
    write("scenarios/first.toml", scenario);
    ASSERT_EQ(run("accept").status, 0);
  }

  const std::string scenario = "seconds = 3\nplayer = true\n";
};

TEST_F(VacuousCheck, AnIdThatNeverExistsFails) {
  for (const std::string rule :
       {"events = [{ type = 'death', subject = #, never = true }]",
        "events = [{ type = 'death', other = #, count = { at_most = 1 } }]",
        "entities = [{ id = #, mode = 'fly', count = { equals = 0 } }]",
        "counters = [{ name = 'laps', owner = #, never = true }]"}) {
    for (const std::string id : {"2", "999"}) {
      write("scenarios/first.toml",
            scenario + "[expect]\n" + std::string(rule).replace(rule.find('#'), 1, id));
      const Exit exit = run("gate");
      EXPECT_EQ(exit.status, id == "2" ? 0 : 1) << rule << exit.out << exit.err;
      EXPECT_EQ(exit.out.find("no entity with the id 999") != std::string::npos, id == "999");
    }
  }
}

TEST_F(VacuousCheck, BoundsThatNoRunCanBreakFail) {
  for (const std::string rule :
       {"events = [{ type = 'death', count = { at_least = 0 } }]",
        "events = [{ type = 'death', value = { above = 1, at_most = 1 }, never = true }]",
        "events = [{ type = 'death', count = { below = inf } }]", "player.collisions.at_least = 0",
        "entities = [{ id = 1, count = 1.5, never = true }]",
        "entities = [{ id = 1, near = [0, 0], distance = { below = 0 }, never = true }]",
        "entities = [{ id = 1, near = [0, 0], distance = { at_least = 0 }, always = true }]",
        "entities = [{ id = 1, count = { above = -1 }, always = true }]",
        "entities = [{ id = 1, speed = { above = 9, below = 3 }, never = true }]",
        "counters = [{ name = 'laps', value = { equals = 2, below = 2 }, never = true }]"}) {
    write("scenarios/first.toml", scenario + "[expect]\n" + rule);
    EXPECT_THAT(run("gate").out, HasSubstr("no run could fail it")) << rule;
  }
  write(
      "scenarios/first.toml",
      scenario + "expect.entities = [{ id = 1, speed = { above = 8, below = 9 }, never = true }]");
  EXPECT_EQ(run("gate").status, 0);
}

TEST_F(VacuousCheck, ATruncatedRecordingDoesNotCountAsAPassedAudit) {
  const std::string whole = read("goldens/first.replay");
  write("cut.replay", whole.substr(0, whole.size() - 9));
  const Exit exit = run("check cut.replay");
  EXPECT_EQ(exit.status, 3);
  EXPECT_THAT(exit.out, HasSubstr("0 passed, 0 failed, 1 incomplete"));
}

TEST_F(VacuousCheck, AShardWithNoSeedClaimsNothing) {
  run("diff scenarios/first.toml --seeds 2 --set drive.accel=3 --shard 3/3 --markdown r.md");
  EXPECT_THAT(read("r.md"), HasSubstr("no tick was compared"));
}

TEST(DiffHeadline, NamesAVerdictThatFailsBeforeAnyThatPasses) {
  for (const DiffVerdict passing : {DiffVerdict::within_noise, DiffVerdict::improved}) {
    std::vector<Comparison> comparisons(2);
    comparisons[0].judgement.verdict = DiffVerdict::state_only;
    comparisons[1].judgement.verdict = passing;
    const Report report = diff_report(comparisons, {});
    EXPECT_THAT(report.headline, testing::StartsWith("state-only"));
    EXPECT_EQ(report.tone, Tone::bad);
  }
}

TEST_F(VacuousCheck, ASummaryThatIsMissingEditedOrConflictedFails) {
  const std::string summary = read("goldens/first.txt");
  const auto expect_failure = [&](const std::string& cause) {
    const Exit exit = run("gate");
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.out, testing::AllOf(HasSubstr("STALE SUMMARY"), HasSubstr(cause)));
    EXPECT_THAT(run("accept").out, HasSubstr("summary-renewed"));
    EXPECT_EQ(run("gate").status, 0);
  };
  std::filesystem::remove("goldens/first.txt");
  expect_failure("No such file");
  write("goldens/first.txt", std::string(summary).replace(summary.find("seed 1"), 6, "seed 2"));
  expect_failure("first.txt:1:");
  write("goldens/first.txt", "<<<<<<< ours\n" + summary + "=======\n>>>>>>> theirs\n");
  expect_failure("merge conflict");
}

TEST_F(VacuousCheck, AScriptIsComparedWithInputsOfAnOlderLayout) {
  EXPECT_EQ(run("gate", {.extra_input = true}).status, 0);
  const Exit exit = run("gate", {.extra_input = true, .other_script = true});
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.out, HasSubstr("the players' inputs differ from tick 1"));
}

TEST_F(VacuousCheck, AcceptRenewsAnOlderLayoutAndWithForceAnyGolden) {
  EXPECT_THAT(run("accept").out, HasSubstr("first  unchanged"));
  EXPECT_THAT(run("accept --force").out, HasSubstr("first  renewed (by --force)"));
  for (const ToyBuild& build : {ToyBuild{.extra_input = true}, ToyBuild{.extra_setup = true}}) {
    EXPECT_THAT(run("accept", build).out, HasSubstr("first  renewed (had an older layout)"));
    EXPECT_THAT(run("accept", build).out, HasSubstr("first  unchanged"));
  }
}

}  // namespace
}  // namespace lockstep
