#include <lockstep/recording.h>
#include <unistd.h>

#include "replayer/playback/playback.h"
#include "tests/support/harness_test.h"
#include "tests/support/herd.h"

namespace lockstep {
namespace {

class RollbackTest : public HarnessTest {
 protected:
  static float final_input(Tick tick) { return static_cast<float>(tick % 5); }

  /// Records 130 ticks with no rollback, which cross keyframes, checkpoints and spans.
  static std::string straight_file() {
    Herd plain = HerdRules::start(1);
    LiveCapture<HerdRules> capture(plain, {"straight.replay", true}, 1);
    for (Tick tick = 1; tick <= 130; ++tick) {
      drive_herd(plain, capture, tick, final_input(tick));
    }
    capture.finish();
    return read("straight.replay");
  }

  /// Before each tick, guesses up to eight ticks wrongly and goes back.
  template <class Rules>
  std::string mispredicted_file(bool announces, bool background) {
    herd = HerdRules::start(1);
    LiveCapture<Rules> capture(herd, {"a.replay", true}, {8, background}, 1);
    for (Tick tick = 1; tick <= 130; ++tick) {
      const Herd confirmed = herd;
      drive_herd(herd, capture, herd.frame + tick % 9, 100.0F);
      herd = confirmed;
      if (announces) {
        capture.roll_back(herd.frame);
      }
      drive_herd(herd, capture, tick, final_input(tick));
    }
    capture.finish();
    return read("a.replay");
  }

  static void step(Capture& capture, int count) {
    for (; count > 0; --count) {
      capture.step({});
    }
  }

  Herd herd = HerdRules::start(1);
  const GameOf<HerdRules> game{};
  const RunSpec spec = detail::spec_of<HerdRules>(1, {}, {});
};

TEST_F(RollbackTest, ALiveFileHasTheBytesOfARunThatNeverWentBack) {
  const std::string expected = straight_file();
  EXPECT_EQ(mispredicted_file<HerdRules>(true, false), expected);
  EXPECT_EQ(mispredicted_file<HerdRules>(true, true), expected);
  EXPECT_EQ(mispredicted_file<CountedHerdRules>(false, false), expected);
  const ReplayResult result = Playback(game, "a.replay").play();
  EXPECT_EQ(result.verdict, Verdict::identical);
  EXPECT_EQ(result.ticks, 130U);
}

TEST_F(RollbackTest, SoHasThatOfACapture) {
  OutputFile file({"a.replay"});
  Capture capture(game, spec, file, FlushPolicy::live, {.rollback_window = 8});
  for (Tick tick = 1; tick <= 130; ++tick) {
    const Snapshot confirmed = take_snapshot(capture.run().simulation());
    step(capture, static_cast<int>(tick % 9));
    capture.roll_back(tick - 1, confirmed);
    capture.step(detail::input_bytes(final_input(tick)));
  }
  capture.finish();
  file.publish();
  EXPECT_EQ(read("a.replay"), straight_file());
}

TEST_F(RollbackTest, ABadOneIsRefusedAndChangesNothing) {
  OutputFile file({"a.replay"});
  Capture capture(game, spec, file, FlushPolicy::live, {.rollback_window = 3});
  step(capture, 5);
  const Snapshot fifth = take_snapshot(capture.run().simulation());
  const auto refusal = [&](Tick tick) { return error_of([&] { capture.roll_back(tick, fifth); }); };
  EXPECT_THAT(refusal(6), testing::HasSubstr("only at tick 5"));
  EXPECT_THAT(refusal(4), testing::HasSubstr("the state is that of tick 5"));
  step(capture, 4);
  EXPECT_THAT(refusal(5), testing::HasSubstr("`rollback_window` is 3"));
  capture.finish();
  file.publish();
  EXPECT_EQ(Playback(game, "a.replay").play().ticks, 9U);
}

TEST_F(RollbackTest, ARewindThatIsNotAnnouncedIsAnErrorAndTheFileStaysTrue) {
  OutputFile file({"a.replay"});
  Capture capture(game, spec, file, FlushPolicy::live);
  file.publish();
  const Snapshot start = take_snapshot(capture.run().simulation());
  step(capture, 7);
  restore(capture.run().simulation(), start);
  EXPECT_THAT(error_of([&] { capture.step({}); }), testing::HasSubstr("changed after tick 7"));
  const ReplayResult result = Playback(game, "a.replay").play();
  EXPECT_EQ(result.verdict, Verdict::identical);
  EXPECT_EQ(result.ticks, 7U);
}

TEST_F(RollbackTest, ALiveWorldThatIsNotAsItWasOrIsTooFarBackIsAnError) {
  const Herd start = herd;
  LiveCapture<CountedHerdRules> capture(herd, {"a.replay"}, {.rollback_window = 3}, 1);
  drive_herd(herd, capture, 9);
  herd.frame = 7;
  EXPECT_THAT(error_of([&] { capture.roll_back(7); }), testing::HasSubstr("not the one that"));
  herd = start;
  EXPECT_THAT(error_of([&] { drive_herd(herd, capture, 1); }), testing::HasSubstr("are final"));
  const ReplayResult result = Playback(game, "a.replay").play();
  EXPECT_EQ(result.verdict, Verdict::identical);
  EXPECT_EQ(result.ticks, 9U);
}

TEST_F(RollbackTest, AWriteThatFailsInTheBackgroundIsThrownLater) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  LiveCapture<HerdRules> capture(herd, {.path = "pipe", .descriptor = ends[1]},
                                 {.background = true}, 1);
  close(ends[0]);
  close(ends[1]);
  drive_herd(herd, capture, 10);
  EXPECT_THAT(error_of([&] { capture.finish(); }), testing::StartsWith("pipe: cannot write"));
}

}  // namespace
}  // namespace lockstep
