// Two branches renew the same goldens, and `accept --merge` ends with those of the merged code.

#include "tests/support/harness_test.h"

namespace lockstep {
namespace {

using testing::HasSubstr;

/// One branch changes a default, and the other the scenario. The project is below git's top.
class GoldenMerge : public HarnessTest, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    write(".gitattributes", "*.replay binary\n");
    write("my game/scenarios/both.toml", "seconds = 5\ncars = 3");
    write("my game/scenarios/gone.toml", "seconds = 2");
    ASSERT_EQ(git("init --quiet --initial-branch main").status, 0);
    commit({});
    git("checkout --quiet -b topic");
    write("my game/scenarios/both.toml", "seconds = 5\ncars = 4");
    write("my game/scenarios/new.toml", "seconds = 3");
    git("rm --quiet '*/gone.*'");
    commit({});
    git("checkout --quiet main");
    commit(merged);
    git("checkout --quiet topic");
  }

  static Exit git(const std::string& arguments) {
    return run_program(
        "git",
        "-c user.name=Test -c user.email=test@example.invalid -c core.editor=true " + arguments,
        "env -u GIT_DIR -u GIT_INDEX_FILE ");
  }

  static Exit lockstep(const std::string& command, const ToyBuild& build = merged) {
    return run(command + " --root 'my game'", build, "env -u GIT_DIR -u GIT_INDEX_FILE ");
  }

  static void commit(const ToyBuild& build) {
    ASSERT_EQ(lockstep("accept", build).status, 0);
    git("add .gitattributes 'my game'");
    ASSERT_EQ(git("commit --quiet --message Change").status, 0);
  }

  static constexpr ToyBuild merged{.other_default = true};
};

TEST_P(GoldenMerge, EndsWithTheGoldensThatTheMergedCodeRecords) {
  ASSERT_EQ(git(GetParam() + " main").status, 1) << "the goldens conflict";
  const Exit exit = lockstep("accept --merge");
  ASSERT_EQ(exit.status, 0) << exit.err;
  EXPECT_THAT(exit.out, HasSubstr("gone.replay  deleted"));
  ASSERT_EQ(git(GetParam() + " --continue").status, 0);
  EXPECT_THAT(lockstep("gate").out, HasSubstr("2 passed, 0 failed"));
  std::filesystem::remove_all("my game/goldens");
  ASSERT_EQ(lockstep("accept").status, 0);
  EXPECT_EQ(git("status --porcelain 'my game'").out, "");
}

TEST_P(GoldenMerge, WaitsForOtherConflictsAndForExpectations) {
  for (const std::string branch : {"main", "topic"}) {
    git("checkout --quiet " + branch);
    write("code.cpp", branch);
    write("my game/goldens/notes.txt", branch);
    git("add code.cpp '*/notes.txt'");
    git("commit --quiet --amend --no-edit");
  }
  ASSERT_EQ(git(GetParam() + " main").status, 1);
  const Exit exit = lockstep("accept --merge");
  EXPECT_EQ(exit.status, 2);
  EXPECT_THAT(exit.err, HasSubstr("first resolve and `git add` ../code.cpp, goldens/notes.txt"));

  git("add code.cpp '*/notes.txt'");
  write("my game/scenarios/new.toml", "seconds = 3\nexpect.traffic.accel_max.below = 2.1");
  EXPECT_EQ(lockstep("accept --merge").status, 1);
  EXPECT_THAT(git("ls-files --unmerged").out, HasSubstr("both.replay"));
}

INSTANTIATE_TEST_SUITE_P(By, GoldenMerge, testing::Values("merge", "rebase"));

}  // namespace
}  // namespace lockstep
