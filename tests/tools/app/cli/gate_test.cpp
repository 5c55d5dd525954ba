#include <cstdlib>

#include "tests/support/harness_test.h"
#include "tools/app/report/json.h"
#include "tools/app/report/plain_text.h"
#include "tools/app/scenario/read_scenario.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

class Gate : public HarnessTest {
 protected:
  void SetUp() override {
    write("scenarios/levels/track.toml", "limit = 8");
    write("scenarios/drive.toml", drive);
    write("scenarios/more/pinned.toml", "seconds = 5\ntuning.drive.accel = 2");
    ASSERT_EQ(run("accept").status, 0);
  }

  static void expect_gate(int status, const std::string& says, const ToyBuild& build = {}) {
    const Exit exit = run("gate", build);
    EXPECT_EQ(exit.status, status) << exit.out << exit.err;
    EXPECT_THAT(exit.out + exit.err, HasSubstr(says));
  }

  /// Every file under goldens/, with its bytes and the time that it was written.
  static std::map<fs::path, std::pair<std::string, fs::file_time_type>> goldens() {
    std::map<fs::path, std::pair<std::string, fs::file_time_type>> files;
    for (const auto& file : fs::recursive_directory_iterator("goldens")) {
      if (file.is_regular_file()) {
        files[file.path()] = {read(file.path()), file.last_write_time()};
      }
    }
    return files;
  }

  const std::string drive = "level = 'levels/track.toml'\nseconds = 10\nplayer = true\n";
};

TEST_F(Gate, APassSaysHowManyTicksItCompared) {
  expect_gate(0, "2 passed, 0 failed, 900 ticks compared");
  const Value json = parse_json(run("gate more --json").out);
  EXPECT_EQ(to_text(*json.field("ticks")), "300");
  EXPECT_THAT(to_text(*json.field("scenarios")), HasSubstr("more/pinned, verdict = identical"));
}

TEST_F(Gate, FailsOnAnyAlteredHash) {
  const std::string golden = read("goldens/drive.replay");
  for (const Tick tick : {0, 311, 600}) {
    for (const auto hash : {&TickHashes::sim, &TickHashes::ai, &TickHashes::observation}) {
      write("goldens/drive.replay", golden);
      rewrite("goldens/drive.replay",
              [&](TickRecord& record) { record.hashes.*hash ^= record.tick == tick ? 1U : 0U; });
      expect_gate(1, "at " + tick_text(tick, TickRate{}));
    }
  }
  write("goldens/drive.replay", golden);
  rewrite("goldens/drive.replay", [](TickRecord& record) {
    if (record.tick == 420) {
      ++record.section_hashes.at(1);
    }
  });
  expect_gate(1, "at tick 420 (7.00 s), first in ai.drivers");
}

TEST_F(Gate, FailsOnAGoldenWithNoTicks) {
  const auto game = make_toy_game();
  OutputFile file({"goldens/drive.replay", true});
  Capture(*game, read_scenario(*game, "scenarios/drive.toml").spec, file, FlushPolicy::live)
      .finish();
  file.commit();
  expect_gate(1, "ticks 0 -> 600");
}

TEST_F(Gate, FailsOnACutGoldenWhichAcceptMends) {
  fs::resize_file("goldens/drive.replay", fs::file_size("goldens/drive.replay") - 1);
  expect_gate(3, "DAMAGED");
  EXPECT_EQ(run("accept").status, 0);
  expect_gate(0, "2 passed");
}

TEST_F(Gate, FailsWhenThereIsNothingToCheck) {
  const Exit exit = run("gate drive drve");
  EXPECT_EQ(exit.status, 2);
  EXPECT_THAT(exit.err, HasSubstr("unknown scenario 'drve'; did you mean 'drive'?"));
  fs::remove("scenarios/drive.toml");
  expect_gate(1, "NO SCENARIO");
  fs::remove("goldens/drive.replay");
  fs::remove("goldens/more/pinned.replay");
  expect_gate(1, "NO GOLDEN");
  fs::remove_all("scenarios/more");
  expect_gate(2, "there are no scenarios");
}

TEST_F(Gate, ABareNameSelectsAScenarioInAFolderWhereItIsUnique) {
  for (const std::string word : {"pinned", "pinned.toml", "'pin*'", "more", "more/pinned"}) {
    EXPECT_THAT(run("gate " + word).out, HasSubstr("1 passed")) << word;
  }
  EXPECT_THAT(run("gate pined").err, HasSubstr("did you mean 'pinned'?"));

  write("scenarios/more/drive.toml", "seconds = 1");
  EXPECT_EQ(run("gate drive").status, 0) << "a whole name wins, and more/drive has no golden";

  write("scenarios/other/pinned.toml", "seconds = 1");
  const Exit exit = run("accept pinned");
  EXPECT_EQ(exit.status, 2);
  EXPECT_THAT(exit.err, HasSubstr("more/pinned or other/pinned"));
}

TEST_F(Gate, FailsOnAnEditedScenarioAndNamesTheEdit) {
  const std::vector<std::pair<std::string, std::string>> edits{
      {"seed = 2", "seed 1 -> 2"},
      {"cars = 4", "cars 3 -> 4"},
      {"tuning.drive.unused = true", "tuning.drive.unused (default) -> 1"}};
  for (const auto& [edit, says] : edits) {
    write("scenarios/drive.toml", drive + edit);
    expect_gate(1, says);
  }
  write("scenarios/drive.toml", drive + "description = 'only words'");
  expect_gate(0, "2 passed", {.extra_setup = true, .extra_input = true});
  expect_gate(1, "inputs differ from tick 1", {.other_script = true});
  write("scenarios/levels/track.toml", "limit = 9");
  expect_gate(1, "level.limit 8 -> 9");
  write("scenarios/drive.toml", drive + "carz = 1");
  expect_gate(2, "scenarios/drive.toml:4:1: unknown key");
}

TEST_F(Gate, NamesAChangedDefaultAndAcceptRenewsOnlyWhatItChanged) {
  const ToyBuild changed{.other_default = true};
  expect_gate(1, "drive.accel 2 -> 2.5", changed);
  auto before = goldens();
  ASSERT_EQ(run("accept", changed).status, 0);
  expect_gate(0, "2 passed", changed);
  auto after = goldens();
  EXPECT_EQ(after["goldens/more/pinned.replay"], before["goldens/more/pinned.replay"]);
  EXPECT_EQ(after["goldens/more/pinned.txt"], before["goldens/more/pinned.txt"]);
  EXPECT_THAT(before["goldens/drive.txt"].first, Not(HasSubstr("2.50 m/s²")));
  EXPECT_THAT(after["goldens/drive.txt"].first, HasSubstr("2.50 m/s²"));
  EXPECT_THAT(after["goldens/more/pinned.txt"].first, HasSubstr("drive.accel 2\n"));
}

TEST_F(Gate, ANewFieldPassesOnlyWhenAllowed) {
  expect_gate(1, "STATE-ONLY", {.extra_state = true});
  EXPECT_EQ(run("gate --allow state-only", {.extra_state = true}).status, 0);
  EXPECT_EQ(run("gate --allow state-only", {.extra_state = true, .fault_at = 200}).status, 1);
  ASSERT_EQ(run("accept", {.extra_state = true}).status, 0);
  expect_gate(0, "2 passed", {.extra_state = true});
}

TEST_F(Gate, AcceptRefusesWhileAnExpectationFails) {
  const auto before = goldens();
  write("scenarios/drive.toml", drive + "expect.traffic.accel_max.below = 2.2");
  expect_gate(0, "2 passed");
  const Exit exit = run("accept", {.other_default = true, .extra_state = true});
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.out, HasSubstr("scenarios/drive.toml:4:"));
  write("scenarios/drive.toml", drive + "expect.traffic.accel_max.below = 1");
  expect_gate(1, "FAILED 1 expectation");
  EXPECT_EQ(run("accept").status, 1);
  EXPECT_EQ(goldens(), before);
}

TEST_F(Gate, AcceptOnAFullDiskLeavesTheOldGoldensWhole) {
  const auto before = goldens();
  const Exit exit = run("accept", {.extra_state = true}, "ulimit -f 2; ");
  EXPECT_EQ(exit.status, 2);
  EXPECT_THAT(exit.err, HasSubstr("cannot write: File too large"));
  EXPECT_EQ(goldens(), before);
}

TEST_F(Gate, ADriveIsRenewedFromTheInputsOfItsOwnGolden) {
  record("seconds = 4\nplayer = true", "goldens/live.replay", {.other_script = true});
  write("scenarios/live.toml",
        "player = true\ninputs = '../goldens/live.replay'\nexpect.player.accel_max.above = 1.9");
  EXPECT_THAT(run("accept").out, HasSubstr("live  summary-renewed"));
  expect_gate(0, "3 passed");
  const ToyBuild later{.other_default = true, .extra_input = true};
  EXPECT_THAT(run("accept", later).out, HasSubstr("live  renewed"));
  expect_gate(0, "3 passed", later);
}

TEST_F(Gate, JunitIsValidAndKeepsUsersTextAsText) {
  write("scenarios/<a&'b>.toml", "description = \"</system-out>\\u0001\"\nseconds = 1");
  write("scenarios/broken.toml", "seconds = ");
  ASSERT_EQ(run("gate --junit gate.xml", {.other_default = true}).status, 2);
  EXPECT_THAT(read("gate.xml"), HasSubstr(R"(tests="4" failures="2" errors="1")"));
  EXPECT_THAT(read("gate.xml"), HasSubstr("&lt;/system-out&gt;\uFFFD"));
  if (test_data("junit").empty()) {
    GTEST_SKIP() << "set LOCKSTEP_TEST_DATA to validate against the JUnit schema";
  }
  for (const auto& schema : fs::directory_iterator(test_data("junit"))) {
    const std::string command =
        "xmllint --noout gate.xml --schema " + shell_word(schema.path().string());
    EXPECT_EQ(std::system(command.c_str()), 0);  // NOLINT(concurrency-mt-unsafe): one thread
  }
}

}  // namespace
}  // namespace lockstep
