// The rule for outputs: no command loses a file, whatever it is pointed at.

#include <fmt/format.h>

#include <map>
#include <set>

#include "tests/support/harness_test.h"
#include "tools/app/cli/commands/commands.h"
#include "tools/app/report/json.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::StartsWith;

class Outputs : public HarnessTest {
 protected:
  void SetUp() override {
    write("scenarios/levels/track.toml", "limit = 9\n");
    write("scenarios/first.toml", "seconds = 1\nlevel = 'levels/track.toml'\n");
    write("fails.toml", "seconds = 1\n[expect]\nevents = [{ type = 'horn' }]\n");
    ASSERT_EQ(run("accept").status, 0);
    record("seconds = 1\nseed = 4", "session.replay");
  }
};

TEST_F(Outputs, AForgottenReportNameDoesNotDestroyARecording) {
  const std::string before = read("session.replay");
  const Exit exit = run("diff --html session.replay goldens/first.replay");
  EXPECT_EQ(exit.status, 2);
  EXPECT_THAT(exit.err, HasSubstr("--html session.replay: is a recording"));
  EXPECT_EQ(read("session.replay"), before);
}

/// Every option that takes a file to write, of every command, against every file of a project.
TEST_F(Outputs, NoOptionOfAnyCommandLosesAFile) {
  ASSERT_EQ(run("gate --shard 1/1 --json >shard.json").status, 0);
  ASSERT_EQ(run("sweep fails.toml --seeds 1").status, 1);
  fs::copy_file("/bin/sh", "program");
  write("base.sh", "#!/bin/sh\nexit 1\n");
  write("no-extension", "seconds = 3\n");
  write("typo.toml", "seconds = = 3\n");
  write("pointer.bin", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n");
  write("README.md", "# A game\n\nNotes.\n");
  write("trace.xml", "<?xml version=\"1.0\"?>\n<fcd-export>\n</fcd-export>\n");
  fs::create_symlink("scenarios/first.toml", "link.html");
  fs::create_hard_link("scenarios/levels/track.toml", "hard.md");
  std::map<std::string, std::string> project;
  for (const auto& file : fs::recursive_directory_iterator(".")) {
    if (file.is_regular_file() && !file.path().filename().string().starts_with('.')) {
      project[file.path().lexically_normal()] = read(file.path());
    }
  }
  const std::map<std::string, std::string> arguments{{"record", "scenarios/first.toml"},
                                                     {"metrics", "session.replay"},
                                                     {"export", "session.replay"},
                                                     {"recover", "session.replay"},
                                                     {"diff", "scenarios/first.toml"},
                                                     {"gate", ""},
                                                     {"sweep", "fails.toml --seeds 1"},
                                                     {"shrink", "failures/fails-1.replay"},
                                                     {"merge", "shard.json"}};

  int tried = 0;
  for (const Command& command : common_commands()) {
    for (const Option& option : command.options) {
      const bool forcible = option.names == "-o,--output";
      if (!forcible && !option.help.starts_with("Also write")) {
        EXPECT_TRUE(option.value != "FILE" || option.names == "--from" ||
                    option.names == "--scenario")
            << command.name << " " << option.names << " is neither a known input nor an output";
        continue;
      }
      const std::string& given = arguments.at(command.name);
      const std::string line =
          fmt::format("{} {} {} ", command.name, given, forcible ? "-o" : option.names);
      for (const auto& [target, bytes] : project) {
        EXPECT_EQ(run(line + target).status, 2) << line << " " << target;
        const bool same_kind = target.ends_with(".replay") && command.name != "export";
        const bool unknown =
            target == "README.md" || target == "trace.xml" || target == "shard.json";
        if (forcible && (given.starts_with(target) || !(same_kind || unknown))) {
          EXPECT_EQ(run(line + target + " --force").status, 2) << line << " " << target;
        }
        ASSERT_EQ(read(target), bytes) << line << " " << target;
        ++tried;
      }
    }
  }
  EXPECT_GT(tried, 200);
}

TEST_F(Outputs, ShrinkSparesTheFilesOfItsScenario) {
  ASSERT_EQ(run("sweep fails.toml --seeds 1").status, 1);
  write("driven.toml", "inputs = 'session.replay'\nlevel = 'scenarios/levels/track.toml'");
  for (const std::string file : {"session.replay", "scenarios/levels/track.toml"}) {
    const Exit exit =
        run("shrink failures/fails-1.replay --scenario driven.toml --force -o " + file);
    EXPECT_THAT(exit.err, HasSubstr("is also an input")) << file;
  }
}

TEST_F(Outputs, AReportReplacesAnEarlierOneOrAPlaceholderAndKeepsItsMode) {
  constexpr fs::perms mode =
      fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
  write("r.md", "The gate did not run.\n");
  write("empty", "");
  fs::permissions("r.md", mode);
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(run("gate --markdown r.md --html empty --junit r.xml").status, 0);
    EXPECT_THAT(read("r.md"), HasSubstr("Lockstep gate"));
    EXPECT_EQ(fs::status("r.md").permissions(), mode);
  }
}

TEST_F(Outputs, StdoutIsAppendedTo) {
  for (const std::string name : {"/dev/stdout", "/dev/fd/1", "ci.log"}) {
    write("ci.log", "earlier\nlines\n");
    EXPECT_EQ(run("gate --markdown " + name + " >>ci.log").status, 0) << name;
    EXPECT_THAT(read("ci.log"), StartsWith("earlier\nlines\nfirst  identical"));
    EXPECT_THAT(read("ci.log"), HasSubstr("Lockstep gate"));
  }
}

TEST_F(Outputs, AGithubStepSummaryIsAppendedTo) {
  write("summary", "## Build\nok\n");
  EXPECT_EQ(run("gate --markdown summary", {}, "GITHUB_STEP_SUMMARY=summary ").status, 0);
  EXPECT_THAT(read("summary"), StartsWith("## Build\nok\n## "));
}

TEST_F(Outputs, StdoutThatIsAnInputIsRefused) {
  const std::string before = read("session.replay");
  EXPECT_EQ(run("export session.replay -o /dev/stdout >>session.replay").status, 2);
  EXPECT_EQ(read("session.replay"), before);
}

TEST_F(Outputs, AFileOnStdoutHasItToItself) {
  EXPECT_EQ(run("record scenarios/first.toml -o /dev/stdout >piped", {.chatty = true}).status, 0);
  run("record scenarios/first.toml -o filed");
  EXPECT_EQ(read("piped"), read("filed"));
  EXPECT_THAT(run("gate --junit /dev/stdout").out, StartsWith("<?xml"));
  EXPECT_THAT(run("gate --junit /dev/stdout --json").err, HasSubstr("both write to stdout"));
}

TEST_F(Outputs, TwoOnOnePathAreRefused) {
  fs::create_directory_symlink(".", "here");
  const Exit exit = run("gate --html out --junit here/./out");
  EXPECT_EQ(exit.status, 2);
  EXPECT_THAT(exit.err, HasSubstr("--html and --junit both write"));
  fs::create_symlink("out", "dangling");
  EXPECT_EQ(run("gate --html dangling --junit out").status, 2);
  EXPECT_FALSE(fs::exists("out"));
  EXPECT_EQ(run("gate --html /dev/null --junit /dev/null").status, 0);
}

TEST_F(Outputs, AFileThatIsBeingWrittenIsNotReplaced) {
  OutputFile live({"live.replay"});
  live.write("still driving");
  live.flush();
  live.publish();
  const Exit exit = run("record scenarios/first.toml -o live.replay --force");
  EXPECT_THAT(exit.err, HasSubstr("another process is writing it"));
  EXPECT_EQ(read("live.replay"), "still driving");
  live.close();
  EXPECT_EQ(run("record scenarios/first.toml -o live.replay --force").status, 0);
}

TEST_F(Outputs, ClosedStandardStreamsLeaveFilesWhole) {
  for (const std::string closed : {">&-", "2>&-", "<&- >&- 2>&-"}) {
    run("record fails.toml -o w.replay --force " + closed, {.chatty = true});
    EXPECT_EQ(run("replay w.replay").status, 0) << closed;
    run("sweep fails.toml --seeds 1 --force " + closed, {.chatty = true});
    EXPECT_EQ(run("replay failures/fails-1.replay").status, 0) << closed;
  }
}

/// A process in another container can have the same id, and so pick the same temporary name.
TEST_F(Outputs, ATemporaryNameThatIsTakenIsLeftAlone) {
  const std::string take = "for n in 0 1; do echo theirs >.lockstep-$$-$n.tmp; done; exec ";
  EXPECT_EQ(run("gate --markdown r.md --junit r.xml", {}, take).status, 0);
  int theirs = 0;
  for (const auto& file : fs::directory_iterator(".")) {
    theirs += file.path().extension() == ".tmp" && read(file.path()) == "theirs\n" ? 1 : 0;
  }
  EXPECT_EQ(theirs, 2);
  EXPECT_THAT(read("r.md"), StartsWith("## "));
}

TEST_F(Outputs, SweepsThatShareAFolderSaveEveryFailure) {
  const std::string script =
      "for n in 1 2 3; do " LOCKSTEP_TOY
      " sweep fails.toml --seeds 8 --seconds $n --json >$n.json & done; wait; ";
  run_program("true", "", script);
  std::set<std::string> files;
  for (const std::string report : {"1.json", "2.json", "3.json"}) {
    const Value json = parse_json(read(report));
    for (const Value& failure : *json.field("failures")->as<Value::List>()) {
      files.insert(to_text(*failure.field("file")));
    }
  }
  EXPECT_EQ(files.size(), 24U);
  EXPECT_EQ(std::distance(fs::directory_iterator("failures"), {}), 24);
}

TEST_F(Outputs, ASweepThatCannotSaveStillNamesEverySeed) {
  const Exit exit = run("sweep fails.toml --seeds 2 -o fails.toml/below");
  EXPECT_EQ(exit.status, 2);
  EXPECT_THAT(exit.out, testing::AllOf(HasSubstr("seed 1  FAILED"), HasSubstr("seed 2  FAILED"),
                                       HasSubstr("cannot make this folder")));
}

}  // namespace
}  // namespace lockstep
