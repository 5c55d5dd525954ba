// A played session becomes a golden, and `accept` never loses one.

#include "tests/support/harness_test.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class PlayedSession : public HarnessTest {
 protected:
  static constexpr std::string_view keys =
      "seed = 7\nseconds = 1.55\nplayer = true\nlevel = { limit = 8.1 }\ntuning.drive.accel = 3\n";

  void SetUp() override {
    record(keys, "drive.replay", {.other_script = true});  // no script of this build drives so
    session = read("drive.replay");
  }

  std::string session;
};

TEST_F(PlayedSession, BecomesAScenarioItsInputsAndItsGolden) {
  const Exit exit = run("accept laps/mine --from drive.replay");
  ASSERT_EQ(exit.status, 0) << exit.err;
  EXPECT_EQ(read("scenarios/laps/mine.toml"),
            "description = \"A played session, from drive.replay\"\nseed = 7\nseconds = 1.55\n"
            "inputs = \"inputs/mine.replay\"\n\nlevel = { limit = 8.1 }\nplayer = true\n\n"
            "[tuning]\ndrive.accel = 3\n");
  EXPECT_EQ(read("scenarios/laps/inputs/mine.replay"), session);
  EXPECT_EQ(run("diff drive.replay goldens/laps/mine.replay").status, 0);
  fs::remove("drive.replay");
  EXPECT_EQ(run("gate").status, 0);
}

TEST_F(PlayedSession, KeepsASeedBeyondTomlsIntegers) {
  write("plain.toml", "seconds = 1");
  ASSERT_EQ(run("record plain.toml --seed 18446744073709551615 -o big.replay").status, 0);
  ASSERT_EQ(run("accept big --from big.replay").status, 0);
  EXPECT_EQ(run("diff big.replay goldens/big.replay").status, 0);
}

TEST_F(PlayedSession, IsNotReplacedByAnotherOfTheSameName) {
  ASSERT_EQ(run("accept mine --from drive.replay").status, 0);
  EXPECT_EQ(run("accept mine --from drive.replay").status, 0);
  record(keys, "drive.replay");
  const Exit exit = run("accept mine --from drive.replay --force");
  EXPECT_EQ(exit.status, 2);
  EXPECT_THAT(exit.err, HasSubstr("inputs/mine.replay: already exists and differs"));
  EXPECT_EQ(read("scenarios/inputs/mine.replay"), session);
}

TEST_F(PlayedSession, ThatCannotBeUsedLeavesNoFiles) {
  write("cut.replay", session.substr(0, session.size() - 9));
  for (const std::string arguments :
       {"--from drive.replay", "a b --from drive.replay", "../up --from drive.replay",
        "'a*' --from drive.replay", "levels/a --from drive.replay", "a --from cut.replay",
        "a --from missing.replay"}) {
    EXPECT_EQ(run("accept " + arguments).status, 2) << arguments;
  }
  EXPECT_THAT(run("accept a --from drive.replay", {.crash_at = 9}).err, HasSubstr("at tick 9"));
  EXPECT_FALSE(fs::exists("scenarios"));
}

TEST_F(PlayedSession, InTheGoldensPlaceIsNotOverwrittenByAnotherRun) {
  write("goldens/mine.replay", session);
  for (const auto& [from, to, named] : std::vector<std::array<std::string, 3>>{
           {"seed = 7", "seed = 1", "seed 7 -> 1"},
           {"1.55", "1", "ticks 93 -> 60"},
           {"8.1", "9", "level.limit"},
           {"tuning.drive.accel = 3", "", "tuning.drive.accel 3 -> (default)"}}) {
    std::string edited(keys);
    edited.replace(edited.find(from), from.size(), to);
    write("scenarios/mine.toml", edited + "\ninputs = '../goldens/mine.replay'");
    const Exit exit = run("accept --force");
    EXPECT_EQ(exit.status, 2);
    EXPECT_THAT(exit.err, HasSubstr(named));
    EXPECT_EQ(read("goldens/mine.replay"), session);
  }
  write("scenarios/mine.toml", "seconds = 1");
  write("scenarios/other.toml", "inputs = '../goldens/mine.replay'");
  EXPECT_THAT(run("accept mine").err, HasSubstr("holds the inputs of 'other'"));
  write("scenarios/other.toml", "inputs = '../goldens/mine.replay'\n<<<<<<< ours");
  EXPECT_THAT(run("accept mine").err, HasSubstr("may hold the inputs of 'other'"));
  EXPECT_EQ(read("goldens/mine.replay"), session);
}

TEST_F(PlayedSession, IsNotReachedThroughALinkOrAPointer) {
  write("scenarios/mine.toml", "seconds = 1");
  const std::string pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n";
  write("goldens/mine.replay", pointer);
  EXPECT_THAT(run("accept").err, HasSubstr("git lfs pull"));
  EXPECT_EQ(read("goldens/mine.replay"), pointer);
  fs::remove("goldens/mine.replay");
  fs::create_symlink("../drive.replay", "goldens/mine.replay");
  EXPECT_THAT(run("accept").err, HasSubstr("is a symbolic link"));
  EXPECT_EQ(read("drive.replay"), session);
}

}  // namespace
}  // namespace lockstep
