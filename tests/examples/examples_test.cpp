// Other games through their own command lines: what `check` finds in each.

#include "tests/support/harness_test.h"
#include "tools/app/report/json.h"

namespace lockstep {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;

const std::string examples = LOCKSTEP_SOURCE_DIR "/tests/examples/";

class Examples : public HarnessTest {
 protected:
  void SetUp() override {
    write("scenarios/feeding.toml", read(examples + "pond/scenarios/feeding.toml"));
  }

  static Exit pond(const std::string& arguments) { return run_program(LOCKSTEP_POND, arguments); }

  /// What `check --json` says of its one file.
  static Value finding_in(const Exit& exit) {
    return parse_json(exit.out).field("files")->as<Value::List>()->at(0);
  }

  static void expect_caught(const std::string& fault, const std::string& audit) {
    // AddressSanitizer's quarantine would keep freed blocks from being used again in any order.
    const Exit exit = run_program(
        LOCKSTEP_POND, "check scenarios/feeding.toml --json --set fault." + fault + "=1",
        R"(ASAN_OPTIONS="$ASAN_OPTIONS:quarantine_size_mb=0:thread_local_quarantine_size_kb=0" )");
    ASSERT_EQ(exit.status, 1) << exit.out << exit.err;
    const Value finding = finding_in(exit);
    EXPECT_EQ(to_text(*finding.field("audit")), audit);
    const Value& divergence = *finding.field("first_divergence");
    EXPECT_EQ(*divergence.field("fields_tick"), *divergence.field("tick"));
    EXPECT_THAT(to_text(*divergence.field("fields")),
                MatchesRegex(R"(.*sim\.ducks\[id=[0-9]\]\.velocity\.x.*)"));
  }
};

TEST_F(Examples, ThePondGetsTheWholeCommandLine) {
  for (const char* command :
       {"record scenarios/feeding.toml -o a.replay", "replay a.replay", "metrics a.replay",
        "export a.replay -o a.csv", "inspect a.replay --tick 100", "accept", "gate",
        "check a.replay", "check scenarios/feeding.toml --every-tick", "tuning"}) {
    const Exit exit = pond(command);
    EXPECT_EQ(exit.status, 0) << command << "\n" << exit.out << exit.err;
  }
  EXPECT_THAT(pond("replay a.replay --set paddle=1.6").out, HasSubstr("duck 1"));
}

TEST_F(Examples, CheckFindsStateLeftOutOfASnapshot) {
  expect_caught("undeclared_state", "restore");
}
TEST_F(Examples, CheckFindsAGlobalCounter) { expect_caught("global_counter", "twice"); }
TEST_F(Examples, CheckFindsIterationByAddress) { expect_caught("address_order", "twice"); }
TEST_F(Examples, CheckFindsTheWallClock) { expect_caught("wall_clock", "twice"); }

// Fault 12.
TEST_F(Examples, MutationListsTheNumbersThatNoGoldenNotices) {
  write("scenarios/feeding.toml", "seconds = 2\ntuning.drag = 0.8");
  ASSERT_EQ(pond("accept").status, 0);
  const Exit exit = pond("gate --mutate --keys paddle --keys drag --json");
  EXPECT_EQ(exit.status, 0);
  const Value report = parse_json(exit.out);
  EXPECT_EQ(to_text(*report.field("missed")), "[drag]") << "the scenario pins it";
  EXPECT_EQ(to_text(*report.field("caught")) + " of " + to_text(*report.field("total")), "1 of 2");

  write("scenarios/feeding.toml", "seconds = 2\nducks = 0");
  EXPECT_THAT(pond("gate --mutate").out, HasSubstr("Nothing was mutated"));
  ASSERT_EQ(pond("accept").status, 0);
  EXPECT_THAT(pond("gate --mutate").out,
              MatchesRegex(".*0 of 8.*paddle +1.5 +tried 1.65, 1.35, 0.75, 3.*"));
}

TEST_F(Examples, Box2DReplaysButDivergesAfterARestoreWithContacts) {
#ifdef LOCKSTEP_CRATES
  const std::string scenarios = examples + "box2d/scenarios/";
  ASSERT_EQ(
      run_program(LOCKSTEP_CRATES, "record '" + scenarios + "heap.toml' -o heap.replay").status, 0);
  EXPECT_THAT(run_program(LOCKSTEP_CRATES, "replay heap.replay").out,
              HasSubstr("identical, 360 ticks"));
  const Exit heap = run_program(LOCKSTEP_CRATES, "check heap.replay");
  EXPECT_EQ(heap.status, 1);
  EXPECT_THAT(heap.out, MatchesRegex(R"(.*after a restore at tick.*sim\.crates\[id=.*)"));
  EXPECT_EQ(run_program(LOCKSTEP_CRATES, "check '" + scenarios + "free-fall.toml'").status, 0);
#else
  GTEST_SKIP() << "Box2D is not installed";
#endif
}

}  // namespace
}  // namespace lockstep
