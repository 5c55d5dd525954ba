#include "tests/support/harness_test.h"
#include "tools/app/report/json.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::StartsWith;

class Commands : public HarnessTest {
 protected:
  void SetUp() override {
    write("s.toml", "seconds = 20\nplayer = true");
    ASSERT_EQ(run("record s.toml -o a.replay").status, 0);
  }

  static std::string json_of(const Exit& exit) { return to_json(parse_json(exit.out)); }
};

TEST_F(Commands, ReplayGivesEachVerdictItsStatus) {
  EXPECT_THAT(json_of(run("replay a.replay --json")),
              HasSubstr(R"("verdict":"identical","ticks":1200,"complete":true)"));
  write("cut.replay", read("a.replay").substr(0, 9000));
  EXPECT_EQ(run("replay a.replay").status, 0);
  EXPECT_EQ(run("replay a.replay --set drive.accel=3").status, 1);
  EXPECT_EQ(run("replay a.replay", {.extra_state = true}).status, 1);
  EXPECT_EQ(run("replay a.replay s.toml").status, 2);
  EXPECT_EQ(run("replay a.replay cut.replay --jobs 2").status, 3);
  EXPECT_THAT(json_of(run("replay cut.replay --json")), HasSubstr(R"("complete":false)"));
}

TEST_F(Commands, BadUsageWritesNothing) {
  write("bad.toml", "seconds = 1\nlevel.limit = 0");
  for (const char* arguments :
       {"", "recrod", "record s.toml", "record bad.toml -o b.replay",
        "record s.toml -o b.replay --seed -1", "record s.toml -o b.replay --seconds nan",
        "record s.toml -o b.replay --set drive.accel=1,5", "record s.toml -o b.replay --set x=1",
        "record s.toml -o no/b.replay", "export s.toml -o b.replay",
        "inspect a.replay --tick 1201"}) {
    const Exit exit = run(arguments);
    EXPECT_EQ(exit.status, 2) << arguments;
    EXPECT_NE(exit.err, "") << arguments;
    EXPECT_EQ(std::distance(fs::directory_iterator("."), {}), 5) << arguments;
  }
}

TEST_F(Commands, NoFileIsReplacedByAccident) {
  const std::string before = read("a.replay");
  EXPECT_THAT(run("record s.toml -o a.replay").err, HasSubstr("add --force"));
  EXPECT_THAT(run("record s.toml -o s.toml --force").err, HasSubstr("is also an input"));
  EXPECT_THAT(run("recover a.replay -o ./a.replay --force").err, HasSubstr("is also an input"));
  EXPECT_EQ(run("record gone.toml -o a.replay --force").status, 2);
  EXPECT_EQ(read("a.replay"), before);
  EXPECT_EQ(run("record s.toml -o a.replay --force --seed 2").status, 0);
  EXPECT_NE(read("a.replay"), before);
}

TEST_F(Commands, RecordOnAFullDiskLeavesAUsablePrefix) {
  const Exit exit = run("record s.toml -o b.replay --seconds 600", {}, "ulimit -f 40; ");
  EXPECT_EQ(exit.status, 2);
  EXPECT_THAT(exit.err, HasSubstr("b.replay: cannot write: File too large"));
  EXPECT_EQ(run("replay b.replay").status, 3);
  EXPECT_GE(Reader("b.replay").read_to_end().last_tick, 600);
}

TEST_F(Commands, RecordKeepsTheTicksBeforeAFailure) {
  EXPECT_THAT(run("record s.toml -o b.replay", {.nan_at = 77}).err, HasSubstr("at tick 77"));
  EXPECT_EQ(Reader("b.replay").read_to_end().last_tick, 76);
}

TEST_F(Commands, AnInterruptClosesTheRecording) {
  const Exit exit =
      run("record s.toml -o b.replay --seconds 2000000 & "
          "while kill -0 $! && [ ! -e b.replay ]; do sleep 0.01; done; kill -INT $!; wait $!");
  EXPECT_EQ(exit.status, 130);
  EXPECT_EQ(run("replay b.replay").status, 0);
}

TEST_F(Commands, MetricsAreAsRecordedAndExportSaysWhenItIsNot) {
  const std::string recorded = run("metrics a.replay --json").out;
  EXPECT_EQ(run("metrics a.replay --json", {.other_default = true}).out, recorded);
  EXPECT_EQ(run("metrics a.replay --json --set drive.accel=2").out, recorded);
  EXPECT_NE(run("metrics a.replay --json --set drive.accel=3").out, recorded);
  const Exit exit = run("export a.replay -o a.csv", {.other_default = true});
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.err, HasSubstr("this build diverges"));
  EXPECT_THAT(read("a.csv"),
              StartsWith("time,id,kind,class,role,x,z,heading,speed,length,width,mode\n0.00,1,"));
}

TEST_F(Commands, InspectShowsStateAtAndBetweenKeyframes) {
  EXPECT_THAT(run("inspect a.replay --tick 60").out, HasSubstr("sim.world.tick = 60\n"));
  EXPECT_THAT(run("inspect a.replay --tick 77").out, HasSubstr("sim.world.tick = 77\n"));
  EXPECT_EQ(run("inspect a.replay --tick 77", {.other_default = true}).status, 1);
}

TEST_F(Commands, TuningListsValuesAndRanges) {
  EXPECT_THAT(json_of(run("tuning --json --set drive.accel=0.9")),
              HasSubstr(R"("drive.accel":{"value":0.9,"min":0.1,"max":10.0)"));
}

TEST(UsersText, StaysText) {
  EXPECT_EQ(csv_cell("=1+1"), "'=1+1");
  EXPECT_EQ(csv_cell("a,\"b\""), "\"a,\"\"b\"\"\"");
  EXPECT_EQ(shell_word("it's $HOME"), "'it'\\''s $HOME'");
  EXPECT_EQ(printable("é\x1b\xFF"), "é\uFFFD\uFFFD");
  EXPECT_EQ(to_json({Value::List{{0.9F}, {std::string("\xFF")}}}), "[0.9,\"\uFFFD\"]");
  EXPECT_THROW(parse_json(std::string(100000, '[')), Error);
}

}  // namespace
}  // namespace lockstep
