// Goldens are small, still miss no difference, and let cosmetic changes through on request.

#include <fmt/format.h>

#include "replayer/playback/playback.h"
#include "tests/support/harness_test.h"
#include "tools/app/report/json.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class SmallGolden : public HarnessTest {
 protected:
  void SetUp() override {
    write("scenarios/drive.toml", drive);
    ASSERT_EQ(run("accept").status, 0);
  }

  static Divergence divergence_on(const ToyBuild& build, const fs::path& file = golden) {
    return Playback(*make_toy_game(build), file).play().divergence.value();
  }

  static constexpr const char* golden = "goldens/drive.replay";
  const std::string drive = "seconds = 10\nplayer = true\n";
};

TEST_F(SmallGolden, CostsUnderTwoBytesATick) {
  write("scenarios/drive.toml", "seconds = 300");
  ASSERT_EQ(run("accept").status, 0);
  EXPECT_LT(fs::file_size(golden), 2 * to_ticks(300));
}

TEST_F(SmallGolden, FindsAFaultAtAnyTickAndNearlyAlwaysNamesThatTick) {
  int exact = 0;
  for (Tick tick = 1; tick <= 600; ++tick) {
    const Divergence found = divergence_on({.fault_at = tick});
    ASSERT_GE(found.tick, tick);
    ASSERT_LE(found.tick, tick + 2);
    exact += found.tick == tick && std::ranges::count(found.sections, "ai.drivers") +
                                           std::ranges::count(found.sections, "ai") >
                                       0
                 ? 1
                 : 0;
  }
  EXPECT_GE(exact, 570) << "six bits miss one tick in 64";
}

TEST_F(SmallGolden, ShowsAtTheNextSecondWhatItsShortHashesMiss) {
  const std::string whole = read(golden);
  for (const auto& [part, verdict] : {std::pair{&HashChain::state, "STATE-ONLY at tick 360"},
                                      std::pair{&HashChain::observation, "DIVERGED at tick 360"}}) {
    write(golden, whole);
    rewrite(golden, [member = part](TickRecord& record) {
      if (record.chain && record.tick >= 360) {
        ++((*record.chain).*member);
      }
    });
    EXPECT_THAT(run("gate").out, HasSubstr(verdict));
  }
}

TEST(HashChain, KeepsADifferenceOfOneBitInOneTickForEver) {
  for (const auto part : {&TickHashes::sim, &TickHashes::ai, &TickHashes::observation}) {
    for (unsigned bit = 0; bit < 32; ++bit) {
      TickHashes other;
      other.*part = 1U << bit;
      HashChain base;
      HashChain head;
      base.add({});
      head.add(other);
      for (std::uint32_t tick = 0; tick < 1000; ++tick) {
        ASSERT_NE(base, head);
        base.add({tick, tick, tick});
        head.add({tick, tick, tick});
      }
    }
  }
}

TEST_F(SmallGolden, GivesTheFieldsOfAChangedDefaultAsAWholeRecordingOfBothWould) {
  const Exit exit = run("gate", {.other_default = true});
  EXPECT_THAT(exit.out, HasSubstr("drive.accel 2 -> 2.5"));
  EXPECT_THAT(exit.out, HasSubstr("sim.world.cars[id=2].speed 0.033333335 -> 0.041666668"));

  fs::remove("goldens/tuning.ini");
  const Exit blind = run("gate", {.other_default = true});
  EXPECT_EQ(blind.status, 1);
  EXPECT_THAT(blind.out, HasSubstr("a golden holds none"));
  EXPECT_THAT(blind.out, Not(HasSubstr("tuning ")));
  EXPECT_EQ(run("gate").status, 0);
  EXPECT_THAT(run("gate --set drive.accel=3").out, HasSubstr("drive.accel 2 -> 3"));
}

TEST_F(SmallGolden, TakesNoFieldsFromARunThatIsNotItsOwn) {
  write("goldens/tuning.ini",
        "# Written by `accept`: the tuning of the goldens.\r\n"
        "<<<<<<< ours\r\n[drive]\r\naccel = 7\r\nunused = nan\r\n");
  EXPECT_EQ(Reader(golden).header().tuning, (TuningOverrides{{"drive.accel", 7.0}}));
  EXPECT_EQ(run("gate").status, 0);
  EXPECT_TRUE(divergence_on({.other_default = true}).fields.changes.empty());
}

TEST_F(SmallGolden, KeepsTheOldTuningUntilEveryGoldenIsRenewed) {
  write("scenarios/other.toml", "seconds = 1");
  ASSERT_EQ(run("accept other", {.other_default = true}).status, 0);
  EXPECT_THAT(read("goldens/tuning.ini"), HasSubstr("[drive]\naccel = 2\n"));
  ASSERT_EQ(run("accept", {.other_default = true}).status, 0);
  EXPECT_THAT(read("goldens/tuning.ini"), HasSubstr("[drive]\naccel = 2.5\n"));
}

TEST_F(SmallGolden, ServesEveryCommandThatTakesARecording) {
  record(drive, "whole.replay");
  EXPECT_EQ(run(fmt::format("metrics --json {}", golden)).out,
            run("metrics --json whole.replay").out);
  for (const char* command : {"replay", "inspect", "inspect --tick 77", "export -o a.csv", "check",
                              "diff whole.replay", "diff", "recover -o copy.replay"}) {
    EXPECT_EQ(run(fmt::format("{} {}", command, golden)).status, 0) << command;
  }
  EXPECT_EQ(run("diff copy.replay whole.replay").status, 0);
  record(drive, "faulty.replay", {.fault_at = 100});
  EXPECT_THAT(run(fmt::format("diff {} faulty.replay", golden)).out, HasSubstr("at tick 100 "));
}

TEST_F(SmallGolden, MayBeAWholeRecordingAsEarlierReleasesWrote) {
  record(drive, "whole.replay");
  fs::rename("whole.replay", golden);
  EXPECT_THAT(run("accept").out, HasSubstr("summary-renewed"));
  EXPECT_THAT(read("goldens/drive.txt"), HasSubstr("state at the end"));
  EXPECT_EQ(run("gate").status, 0);
  EXPECT_THAT(divergence_on({.fault_at = 100}).sections, Contains("ai.drivers"));
  ASSERT_EQ(run("accept --force").status, 0);
  EXPECT_THAT(read("goldens/drive.txt"), Not(HasSubstr("at the end")));
}

using CosmeticChange = SmallGolden;

TEST_F(CosmeticChange, OfTheSetupPassesOnlyWhenStateOnlyIsAllowed) {
  const ToyBuild build{.extra_setup = true};
  write("scenarios/drive.toml", drive + "rain = true");
  EXPECT_THAT(run("gate", build).out, HasSubstr("STALE"));
  const Exit exit = run("gate --allow state-only", build);
  EXPECT_EQ(exit.status, 0);
  EXPECT_THAT(exit.out, HasSubstr("STATE-ONLY in its setup"));
  EXPECT_THAT(exit.out, HasSubstr("rain false -> true"));
}

TEST_F(CosmeticChange, HidesNoOtherEdit) {
  for (const std::string& edited : {drive + "level.limit = 9", drive + "rain = true\nseed = 2",
                                    std::string("seconds = 9\nplayer = true\nrain = true")}) {
    write("scenarios/drive.toml", edited);
    const Exit exit = run("gate --allow state-only", {.extra_setup = true});
    EXPECT_EQ(exit.status, 1) << edited;
    EXPECT_THAT(exit.out, HasSubstr("STALE")) << edited;
  }
  write("scenarios/drive.toml", drive + "rain = true\nexpect.player.accel_max.above = 9");
  EXPECT_THAT(run("gate --allow state-only", {.extra_setup = true}).out, HasSubstr("FAILED 1"));
}

TEST_F(CosmeticChange, OfAModesNameLeavesAllElseToBeChecked) {
  const ToyBuild renamed{.other_mode = true};
  EXPECT_THAT(run("gate", renamed).out, HasSubstr("--renamed OLD=NEW"));
  EXPECT_EQ(run("gate --renamed wait=idle", renamed).status, 0);
  EXPECT_EQ(run("gate --renamed mode.wait=idle", renamed).status, 0);
  EXPECT_EQ(run("gate --renamed counter.wait=idle", renamed).status, 1);
  EXPECT_THAT(run("gate --renamed wait=idle", {.fault_at = 100, .other_mode = true}).out,
              HasSubstr("DIVERGED at tick 100 "));
  for (const char* wrong : {"wait", "=idle", "wait=", "mood.wait=idle", "mode.=idle"}) {
    EXPECT_EQ(run(fmt::format("gate --renamed {}", wrong), renamed).status, 2) << wrong;
  }
}

}  // namespace
}  // namespace lockstep
