// `accept` when it is killed, and when it is not alone.

#include <csignal>
#include <map>

#include "tests/support/harness_test.h"
#include "tools/app/cli/folder_lock.h"
#include "tools/app/report/json.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {
namespace {

class Accept : public HarnessTest {
 protected:
  using Files = std::map<std::string, std::string>;

  static constexpr ToyBuild later{.other_default = true};

  void SetUp() override {
    for (const std::string& name : names) {
      write("scenarios/" + name + ".toml", "seconds = 2");
    }
    ASSERT_EQ(run("accept", later).status, 0);
    renewed = goldens();
    ASSERT_EQ(run("accept").status, 0);
    old = goldens();
    ASSERT_EQ(old.size(), 2 * names.size() + 1);
    for (const auto& [path, bytes] : old) {
      ASSERT_TRUE(bytes != renewed.at(path)) << path;
    }
  }

  /// Hidden files too.
  static Files goldens() {
    Files files;
    for (const auto& file : std::filesystem::recursive_directory_iterator("goldens")) {
      if (file.is_regular_file()) {
        files[file.path()] = read(file.path());
      }
    }
    return files;
  }

  static void put_back(const Files& files) {
    for (const auto& [path, bytes] : files) {
      write(path, bytes);
    }
  }

  /// Runs the later build's `accept`, with a SIGKILL as it makes that system call for the nth time.
  static bool is_killed_at(const std::string& call, int nth) {
    // The leak check of a sanitizer build cannot run in a traced process.
    const std::string tracer = "ASAN_OPTIONS=detect_leaks=0 strace -o /dev/null -e inject=/^" +
                               call + ":signal=KILL:when=" + std::to_string(nth) + " ";
    const Exit exit = run("accept --no-fork; exit $?", later, tracer);
    EXPECT_THAT(exit.status, testing::AnyOf(0, 128 + SIGKILL)) << exit.err;
    return exit.status != 0;
  }

  void expect_whole_goldens_and_a_true_gate() {
    const Files left = goldens();
    bool done = true;
    for (const auto& [path, bytes] : old) {
      ASSERT_TRUE(left.contains(path)) << path;
      EXPECT_TRUE(left.at(path) == bytes || left.at(path) == renewed.at(path)) << path;
      // No verdict depends on the tuning file.
      done = done && (path.ends_with(".ini") || left.at(path) == renewed.at(path));
    }
    EXPECT_EQ(run("gate", later).status, done ? 0 : 1);
  }

  const std::vector<std::string> names{"first", "more/second"};
  Files old;
  Files renewed;
};

TEST_F(Accept, KilledAtAnyWriteLeavesWholeGoldensAndTheNextOneFinishesTheJob) {
  if (const Exit exit = run_program("strace", "true"); exit.status != 0) {
    GTEST_SKIP() << "this needs strace, and a system that lets it trace: " << exit.err;
  }
  for (const std::string call : {"write", "fsync", "rename"}) {
    int nth = 1;
    for (put_back(old); !HasFailure() && is_killed_at(call, nth); put_back(old), ++nth) {
      SCOPED_TRACE(call + " " + std::to_string(nth));
      expect_whole_goldens_and_a_true_gate();
      ASSERT_EQ(run("accept", later).status, 0);
      EXPECT_TRUE(goldens() == renewed) << "a file is not renewed, or is left over";
    }
    EXPECT_GT(nth, 4) << "each of the four files needs a " << call;
  }
}

TEST_F(Accept, SparesTheTemporaryFileOfAProcessThatStillRuns) {
  OutputFile file({"goldens/third.replay"});
  write("goldens/.lockstep-1-0.tmp", "left by a process 1 in another container");
  ASSERT_EQ(run("accept").status, 0);
  EXPECT_FALSE(std::filesystem::exists("goldens/.lockstep-1-0.tmp"));
  EXPECT_EQ(error_of([&] { file.commit(); }), "");
}

TEST_F(Accept, RacingBuildsAllSucceedAndLeaveTheGoldensOfOne) {
  std::string race;
  for (const ToyBuild& build : {ToyBuild{}, later, ToyBuild{}, later}) {
    race += "(TOY_BUILD=" + shell_word(to_json(to_value(build))) + " " + shell_word(LOCKSTEP_TOY) +
            " accept >/dev/null || echo failed) & ";
  }
  for (int round = 0; round < 20 && !HasFailure(); ++round) {
    put_back({{"goldens/first.replay", "damaged"}, {"goldens/more/second.txt", "edited"}});
    const Exit exit = run_program("sh", "-c " + shell_word(race + "wait"));
    EXPECT_EQ(exit.out, "") << exit.err;
    EXPECT_TRUE(goldens() == old || goldens() == renewed) << "round " << round;
  }
}

TEST_F(Accept, WaitsForItsTurnAndSaysSo) {
  std::optional<FolderLock> another(std::in_place, ".", [] {});
  ASSERT_TRUE(another->held());
  run("--version; (" + shell_word(LOCKSTEP_TOY) + " accept 2>said; echo $? >status) >/dev/null & " +
          "until [ -s said ] || [ -s status ]; do sleep 0.01; done",
      later);
  EXPECT_THAT(read("said"), testing::HasSubstr("waiting for another `accept`"));
  EXPECT_TRUE(goldens() == old);
  another.reset();
  run_program("sh", "-c 'until [ -s status ]; do sleep 0.01; done'");
  EXPECT_EQ(read("status"), "0\n");
  EXPECT_TRUE(goldens() == renewed);
}

}  // namespace
}  // namespace lockstep
