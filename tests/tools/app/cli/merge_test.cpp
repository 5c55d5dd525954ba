#include "tests/support/harness_test.h"

namespace lockstep {
namespace {

using testing::HasSubstr;

class Merging : public HarnessTest {
 protected:
  void SetUp() override {
    write("scenarios/a.toml", "seconds = 5\nplayer = true");
    write("scenarios/b.toml", "seconds = 4\ncars = 5");
    write("scenarios/c.toml", "seconds = 3\ntuning.drive.accel = 2");
    ASSERT_EQ(run("accept").status, 0);
  }

  /// Writes `NAME1.json` and so on, and gives their names, the last first.
  static std::string shards(const std::string& command, int count, const ToyBuild& build = {},
                            const std::string& name = "s") {
    std::string files;
    for (int index = count; index >= 1; --index) {
      const std::string file = name + std::to_string(index) + ".json";
      const std::string shard = std::to_string(index) + "/" + std::to_string(count);
      write(file, run(std::string(command).append(" --json --shard ").append(shard), build).out);
      files.append(" ").append(file);
    }
    return files;
  }

  static void expect_whole(const std::string& command, int status, const ToyBuild& build = {}) {
    const Exit json = run(command + " --json", build);
    const Exit text = run(command, build);
    EXPECT_EQ(json.status, status) << json.err;
    for (const int count : {1, 2, 5}) {
      const std::string merge = "merge" + shards(command, count, build);
      const Exit merged = run(merge + " --json", build);
      EXPECT_EQ(merged.out, json.out) << command << " in " << count << merged.err;
      EXPECT_EQ(merged.status, status);
      EXPECT_EQ(run(merge, build).out, text.out);
    }
  }

  static void expect_refusal(const std::string& files, const std::string& says) {
    const Exit exit = run("merge " + files);
    EXPECT_EQ(exit.status, 2);
    EXPECT_EQ(exit.out, "");
    EXPECT_THAT(exit.err, HasSubstr(says));
  }
};

TEST_F(Merging, AGateEqualsTheUnshardedOne) {
  expect_whole("gate", 0);
  expect_whole("gate", 1, {.other_default = true});
  expect_whole("gate --mutate", 0);
}

TEST_F(Merging, ADiffEqualsTheUnshardedOne) {
  expect_whole("diff scenarios/a.toml scenarios/b.toml --seeds 7 --set drive.accel=4", 1);
  expect_whole("diff scenarios/a.toml --seeds 3 --set drive.unused=true --tolerance 5%", 0);
  expect_whole("diff goldens/a.replay goldens/b.replay scenarios/c.toml --set drive.accel=1.9", 1);
}

TEST_F(Merging, ASweepEqualsTheUnshardedOne) {
  expect_whole("sweep scenarios/a.toml --seeds 7", 0);
  expect_whole("sweep scenarios/a.toml --seeds 7 --random", 1, {.nan_at = 30});
}

TEST_F(Merging, WritesTheReportsOfTheWhole) {
  const ToyBuild changed{.other_default = true};
  run("gate --markdown whole.md", changed);
  run("merge --markdown merged.md --junit merged.xml" + shards("gate", 2, changed), changed);
  EXPECT_EQ(read("merged.md"), read("whole.md"));
  EXPECT_THAT(read("merged.xml"), HasSubstr("tests=\"3\" failures=\"2\""));
}

TEST_F(Merging, RefusesMissingAndRepeatedShards) {
  shards("gate", 3);
  expect_refusal("s1.json s3.json", "missing shard 2/3");
  expect_refusal("s1.json s2.json s3.json s2.json", "repeated shard 2/3");
  write("whole.json", run("gate --json").out);
  expect_refusal("whole.json", "whole.json: it is not the report of a finished run with --shard");
  write("s2.json", read("s2.json").substr(0, 100));
  expect_refusal("s1.json s2.json s3.json", "s2.json");
}

TEST_F(Merging, RefusesShardsOfDifferentRuns) {
  const auto against = [](const std::string& command, int count, const ToyBuild& build,
                          const std::string& says) {
    shards(command, count, build, "t");
    expect_refusal("s1.json t2.json", says + " differs");
  };
  shards("gate", 2);
  against("gate", 3, {}, "the number of shards");
  against("sweep scenarios/a.toml --seeds 2", 2, {}, "the command");
  against("gate --set drive.accel=3", 2, {}, "--set");
  against("gate", 2, {.other_default = true}, "the build's tuning");
  against("gate a b", 2, {}, "the content of c");
  write("scenarios/a.toml", "seconds = 6\nplayer = true");
  against("gate", 2, {}, "the content of a");
}

}  // namespace
}  // namespace lockstep
