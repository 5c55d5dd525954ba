#include <lockstep/recording.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmath>

#include "tests/support/harness_test.h"
#include "tests/support/herd.h"

namespace lockstep {
namespace {

class RingTest : public HarnessTest {
 protected:
  using Ring = LiveRingCapture<HerdRules>;

  static std::string saved(RingRecorder& ring) {
    const RingSave save = ring.save_to_memory();
    EXPECT_STREQ(save.wait().message(), "");
    return {save.bytes().begin(), save.bytes().end()};
  }

  Herd herd = HerdRules::start(1);
};

TEST(TickRingTest, KeepsTheNewestTicksIntactThroughRandomSizesAndRollbacks) {
  TickRing ring(12, 1000);
  Random random = Random::stream(1, "ring");
  std::vector<Bytes> timeline;
  for (int round = 0; round < 20'000; ++round) {
    const bool rolls_back = random.below(8) == 0;
    timeline.resize(timeline.size() -
                    std::min<std::size_t>(timeline.size(), rolls_back ? random.below(9) : 0));
    const auto tick = static_cast<Tick>(timeline.size());
    const std::size_t size = 1 + random.below(random.below(20) == 0 ? 1000 : 150);
    std::ranges::copy(timeline.emplace_back(size, round), ring.push(tick, {tick}, size));
    const auto [begin, end] = ring.stored();
    ASSERT_EQ(end, tick + 1);
    ASSERT_LE(end - begin, 12U);
    for (auto each = static_cast<Tick>(begin); each < end; ++each) {
      ASSERT_TRUE(std::ranges::equal(ring.bytes(each), timeline[each])) << round;
      ASSERT_EQ(ring.hashes(each)->state, each);
    }
  }
}

TEST_F(RingTest, SavesTheLastTicksWithTheHashesOfAWholeRecording) {
  Ring ring(herd, {.ticks = 10}, 1);
  LiveCapture<HerdRules> whole(herd, {"whole.replay"}, 1);
  for (Tick tick = 1; tick <= 30; ++tick) {
    drive_herd(herd, ring, tick, static_cast<float>(tick % 3));
    whole.record(static_cast<float>(tick % 3));
  }
  whole.finish();
  ASSERT_TRUE(ring.save({"ring.replay"}).wait().ok());
  EXPECT_EQ(read("ring.replay"), saved(ring));
  Reader part("ring.replay");
  EXPECT_EQ(part.header().first_tick, 21U);
  for (Reader all("whole.replay"); const TickRecord* expected = all.next();) {
    if (expected->tick >= 21) {
      const TickRecord& found = *part.next();
      EXPECT_EQ(std::tie(found.tick, found.input, found.hashes),
                std::tie(expected->tick, expected->input, expected->hashes));
      EXPECT_EQ(found.keyframe->sections.at(0), pack(found.tick));
    }
  }
  EXPECT_TRUE(part.read_to_end().complete());
}

TEST_F(RingTest, PeersHashesDifferFromTheTickAtWhichTheirStateDoes) {
  Herd other = herd;
  other.sheep.rehash(500);
  Ring mine(herd, {.ticks = 10}, 1);
  Ring theirs(other, {.ticks = 10}, 1);
  drive_herd(herd, mine, 20);
  drive_herd(other, theirs, 14);
  other.sheep.at(7).wool.push_back(1);
  drive_herd(other, theirs, 18);
  EXPECT_EQ(mine.hash(14).value(), theirs.hash(14));
  EXPECT_NE(mine.hash(15).value(), theirs.hash(15).value());
  EXPECT_EQ(mine.hash(10), std::nullopt);
  EXPECT_EQ(mine.hash(21), std::nullopt);
}

TEST_F(RingTest, TheLimitOfBytesDropsStateAndKeepsHashes) {
  Ring ring(herd, {.ticks = 100, .bytes = 10'000}, 1);  // a tick takes about 3 kB
  drive_herd(herd, ring, 50);
  EXPECT_EQ(ring.oldest_tick(), 48U);
  EXPECT_TRUE(ring.hash(0));
  herd.sheep.at(7).wool.resize(20'000);
  drive_herd(herd, ring, 52);
  EXPECT_EQ(ring.status().error(), RingError::tick_too_large);
  EXPECT_TRUE(ring.hash(52));
  write("before.replay", saved(ring));
  EXPECT_EQ(Reader("before.replay").read_to_end().last_tick, 50U);
  herd.sheep.at(7).wool.clear();
  drive_herd(herd, ring, 54);
  EXPECT_EQ(ring.oldest_tick(), 53U);
}

TEST_F(RingTest, ARollbackLeavesTheFinalTimelineWhetherAnnouncedOrCounted) {
  Herd straight = herd;
  Ring expected(straight, {.ticks = 8}, 1);
  drive_herd(straight, expected, 10);
  const Herd at_ten = straight;
  drive_herd(straight, expected, 16, 2.0F);

  Herd counted = herd;
  Ring announcing(herd, {.ticks = 8}, 1);
  LiveRingCapture<CountedHerdRules> counting(counted, {.ticks = 8}, 1);
  drive_herd(herd, announcing, 14);
  drive_herd(counted, counting, 14);
  herd = counted = at_ten;
  EXPECT_TRUE(announcing.roll_back(10));
  EXPECT_EQ(announcing.hash(11), std::nullopt);
  drive_herd(herd, announcing, 16, 2.0F);
  drive_herd(counted, counting, 16, 2.0F);
  EXPECT_EQ(saved(announcing), saved(expected));
  EXPECT_EQ(saved(counting), saved(expected));
}

TEST_F(RingTest, ReportsARollbackToAnotherStateOrToTheFuture) {
  const Herd start = herd;
  Ring ring(herd, {.ticks = 8}, 1);
  drive_herd(herd, ring, 20);
  EXPECT_FALSE(ring.roll_back(21));
  EXPECT_EQ(ring.tick(), 20U);
  EXPECT_FALSE(ring.roll_back(18));
  EXPECT_THAT(ring.status().message(), testing::HasSubstr("not the one that this tick had"));
  herd = start;
  EXPECT_TRUE(ring.roll_back(0));  // older than the ring
  EXPECT_EQ(ring.oldest_tick(), 0U);
}

TEST_F(RingTest, StepsRestoresAndFollowsARewindThatWasNotAnnounced) {
  const GameOf<HerdRules> game;
  const RunSpec spec = detail::spec_of<HerdRules>(1, {}, {});
  const auto simulation = game.start(spec);
  RingCapture ring(game, spec, *simulation);
  ASSERT_TRUE(ring.step(pack(1.0F)));
  const Snapshot first = take_snapshot(*simulation);
  ASSERT_TRUE(ring.step(pack(1.0F)));
  const auto second = ring.hash();
  ASSERT_TRUE(ring.restore(1) && ring.step(pack(1.0F)));
  EXPECT_EQ(ring.hash(), second);
  EXPECT_FALSE(ring.restore(3));

  restore(*simulation, first);
  EXPECT_FALSE(ring.step(pack(1.0F)));
  EXPECT_EQ(ring.status().error(), RingError::state_changed);
  EXPECT_FALSE(ring.step(Bytes{1}));  // the game rejects it
  EXPECT_EQ(ring.status().error(), RingError::game_error);
  EXPECT_EQ(ring.tick(), 2U);
  EXPECT_EQ(ring.hash(), second);
}

TEST_F(RingTest, ANanIsReportedAndItsTickIsKept) {
  Herd other = herd;
  Ring healthy(other, {.ticks = 4}, 1);
  drive_herd(other, healthy, 9);
  Ring ring(herd, {.ticks = 4}, 1);
  drive_herd(herd, ring, 7);
  herd.sheep.at(14).x = NAN;
  drive_herd(herd, ring, 9);
  EXPECT_THAT(ring.status().message(), testing::StartsWith("sheep[id=14].x: became NaN at tick 8"));
  write("a.replay", saved(healthy));
  write("b.replay", saved(ring));
  EXPECT_THAT(run("inspect b.replay --tick 8").out, testing::HasSubstr("sheep[id=14].x = nan"));
  EXPECT_THAT(run("diff a.replay b.replay").out, testing::ContainsRegex("tick 8.*9 -> nan"));
  EXPECT_EQ(run("diff --json a.replay b.replay").status, 1);
  EXPECT_EQ(run("metrics b.replay").status, 0);
}

TEST_F(RingTest, ARollbackDeeperThanTheRingIsNoDifferenceOfInputs) {
  Ring healthy(herd, {.ticks = 10}, 1);
  drive_herd(herd, healthy, 20);
  const Herd at_twenty = herd;
  drive_herd(herd, healthy, 25);
  write("a.replay", saved(healthy));
  herd = at_twenty;
  Ring joined(herd, {.ticks = 10, .first_tick = 20}, 1);
  drive_herd(herd, joined, 25);
  write("joined.replay", saved(joined));
  EXPECT_THAT(run("diff a.replay joined.replay").out,
              testing::AllOf(testing::HasSubstr("identical"), Not(testing::HasSubstr("inputs"))));

  drive_herd(herd, joined, 40);
  herd = at_twenty;
  ASSERT_TRUE(joined.roll_back(20));
  drive_herd(herd, joined, 22);
  herd.sheep.at(7).x += 5.0F;
  drive_herd(herd, joined, 25);
  write("deep.replay", saved(joined));
  EXPECT_THAT(run("diff --peers deep.replay a.replay joined.replay").out,
              testing::AllOf(testing::ContainsRegex("at tick 23.*the state parted first"),
                             Not(testing::HasSubstr("differ first"))));

  herd = at_twenty;
  ASSERT_TRUE(joined.roll_back(20));
  drive_herd(herd, joined, 25, 0.0F);  // the default input, which is stored as no bytes too
  write("idle.replay", saved(joined));
  EXPECT_THAT(run("diff --peers a.replay idle.replay").out,
              testing::ContainsRegex("the inputs parted first.*differ first at tick 21"));
}

TEST_F(RingTest, AFileThatLacksTicksForTheirSizeIsIncomplete) {
  Herd other = herd;
  Ring healthy(other, {.ticks = 10}, 1);
  Ring ring(herd, {.ticks = 10, .bytes = 50'000}, 1);
  const auto expect_diffs = [&](Tick last, int status, const std::string& text) {
    drive_herd(other, healthy, last);
    drive_herd(herd, ring, last);
    write("a.replay", saved(healthy));
    write("b.replay", saved(ring));
    ASSERT_EQ(run("recover b.replay -o c.replay --force").status, 0);
    for (const char* command :
         {"diff a.replay b.replay", "diff c.replay a.replay", "diff --peers a.replay b.replay"}) {
      const Exit exit = run(command);
      EXPECT_EQ(exit.status, status) << command << exit.out;
      EXPECT_THAT(exit.out + exit.err, testing::HasSubstr(text)) << command;
    }
  };
  expect_diffs(20, 0, "identical");
  const Herd at_twenty = herd;
  herd.sheep.at(7).wool.resize(60'000);
  drive_herd(herd, ring, 22);
  herd = at_twenty;
  ASSERT_TRUE(ring.roll_back(20));
  expect_diffs(22, 0, "identical");
  herd.sheep.at(7).wool.resize(60'000);
  expect_diffs(25, 3, "is from a ring that dropped 3 ticks from 23 to 25");
  expect_diffs(40, 2, "dropped 18 ticks from 23 to 40");
  herd.sheep.at(7).wool.clear();
  expect_diffs(49, 3, "dropped tick 40");
  expect_diffs(50, 0, "identical");
}

TEST_F(RingTest, ANanKeepsItsFirstTickThroughRollbacks) {
  LiveRingCapture<CountedHerdRules> ring(herd, {.ticks = 4}, 1);
  const auto expect_nan = [&](Tick last, const std::string& text) {
    ring.clear_status();
    drive_herd(herd, ring, last);
    EXPECT_THAT(ring.status().message(), testing::HasSubstr(text));
  };
  drive_herd(herd, ring, 7);
  const Herd clean = herd;
  herd.sheep.at(14).x = NAN;
  drive_herd(herd, ring, 9);
  const Herd spoiled = herd;
  for (const Tick furthest : {11U, 30U}) {
    drive_herd(herd, ring, furthest);
    herd = spoiled;
    ring.roll_back(9);
    expect_nan(10, "[id=14].x: became NaN at tick 8,");
  }
  herd.sheep.at(14).x = 0.0F;
  drive_herd(herd, ring, 11);
  herd.sheep.at(7).x = NAN;
  expect_nan(12, "[id=7].x: became NaN at tick 12,");
  herd = spoiled;  // `tick_of` announces these
  expect_nan(10, "[id=14].x: became NaN at tick 8,");
  herd = clean;
  herd.sheep.at(7).x = NAN;
  expect_nan(9, "[id=7].x: became NaN by tick 8,");  // the ring no longer has tick 7
}

TEST_F(RingTest, AFailedWriteIsReportedAndLosesNothing) {
  Ring ring(herd, {.ticks = 4}, 1);
  drive_herd(herd, ring, 9);
  write("taken.replay", "mine");
  std::array<int, 2> closed{};
  ASSERT_EQ(pipe(closed.data()), 0);
  close(closed[0]);
  for (const Destination& bad :
       {Destination{"no/folder.replay"}, Destination{"/dev/full"}, Destination{"taken.replay"},
        Destination{""}, Destination{.path = "pipe", .descriptor = closed[1]}}) {
    EXPECT_EQ(ring.save(bad).wait().error(), RingError::write_failed) << bad.path;
    EXPECT_THAT(ring.status().message(), testing::HasSubstr(bad.path.string()));
    EXPECT_FALSE(ring.status().ok());
    ring.clear_status();
  }
  close(closed[1]);
  EXPECT_EQ(read("taken.replay"), "mine");
  EXPECT_TRUE(ring.record(0.0F) && ring.save({"good.replay"}).wait().ok());
}

TEST_F(RingTest, TheGameGoesOnWhileSavesAreStalledAndTheirNumberIsBounded) {
  ASSERT_EQ(mkfifo("stalled", 0600), 0);
  std::string expected;
  {
    Ring ring(herd, {.ticks = 4}, 1);
    drive_herd(herd, ring, 9);
    expected = saved(ring);
    const RingSave first = ring.save({"stalled"});
    for (const char* name : {"1.replay", "2.replay", "3.replay"}) {
      drive_herd(herd, ring, herd.frame + 10);
      ring.save({name});
    }
    EXPECT_EQ(ring.save_to_memory().wait().error(), RingError::save_refused);
    EXPECT_FALSE(first.is_done());
    EXPECT_EQ(read("stalled"), expected);
  }
  EXPECT_EQ(Reader("3.replay").read_to_end().last_tick, 39U);
}

TEST_F(RingTest, OneThatCannotStartSaysWhyAndStaysOff) {
  Ring ring(herd, {.ticks = 0}, 1);
  EXPECT_FALSE(ring.record(1.0F));
  EXPECT_THAT(ring.status().message(), testing::HasSubstr("must be above 0"));
  EXPECT_EQ(ring.hash(), std::nullopt);
  EXPECT_THAT(ring.save_to_memory().wait().message(), testing::HasSubstr("must be above 0"));
}

}  // namespace
}  // namespace lockstep
