#include "replayer/playback/parallel_playback.h"

#include <atomic>

#include "tests/support/harness_test.h"

namespace lockstep {
namespace {

class Spans : public HarnessTest {
 protected:
  Spans() { record("seconds = 200\nplayer = true", "a.replay"); }

  /// One job and three must give the same report and status.
  static int agreed_status(const ToyBuild& build = {}) {
    const Exit one = run("replay a.replay --json --jobs 1", build);
    const Exit three = run("replay a.replay --json --jobs 3", build);
    EXPECT_EQ(three.out, one.out);
    EXPECT_EQ(three.err, one.err);
    EXPECT_EQ(three.status, one.status);
    return three.status;
  }
};

TEST_F(Spans, StepEveryTickOnce) {
  std::atomic<Tick> steps = 0;
  const auto result = verify_in_parallel(*make_toy_game(), "a.replay", {}, 3, [&] { ++steps; });
  ASSERT_TRUE(result);
  EXPECT_EQ(result->ticks, 12'000);
  EXPECT_EQ(steps, 12'000);
  EXPECT_EQ(agreed_status(), 0);
}

TEST_F(Spans, FindAFaultWhereverItLies) {
  for (const Tick tick : {1, 1799, 1800, 1801, 11'999}) {
    EXPECT_EQ(agreed_status({.fault_at = tick}), 1) << tick;
  }
  EXPECT_EQ(agreed_status({.extra_state = true}), 1);
  EXPECT_EQ(agreed_status({.nan_at = 7000}), 2);
}

TEST_F(Spans, DoNotBlameARecordingForAnUnfaithfulRestore) {
  record("seconds = 200", "a.replay", {.undeclared_state = true});
  EXPECT_EQ(agreed_status({.undeclared_state = true}), 0);
}

TEST_F(Spans, ReportDamageAsOneJobDoes) {
  const std::string whole = read("a.replay");
  write("a.replay", whole.substr(0, whole.size() / 2));
  EXPECT_EQ(agreed_status(), 3);
}

TEST_F(Spans, LeaveAPipeToOneJob) {
  EXPECT_EQ(run("replay /dev/stdin --jobs 2", {.fault_at = 9000}, "cat a.replay |").status, 1);
}

TEST_F(Spans, SayWhenAPipeHoldsNothing) {
  const auto exit = run("replay /dev/stdin", {}, "true |");
  EXPECT_EQ(exit.status, 2);
  EXPECT_THAT(exit.err, testing::HasSubstr("/dev/stdin: the pipe is empty"));
}

}  // namespace
}  // namespace lockstep
