// A scenario with `seeds` has no golden, and passes when its expectations hold often enough.

#include <fmt/format.h>

#include "tests/support/harness_test.h"
#include "tools/app/report/json.h"

namespace lockstep {
namespace {

using testing::HasSubstr;

class SeedShares : public HarnessTest {
 protected:
  /// The toy's drivers want from 1 to 10 m/s, so the rule holds on some seeds only.
  static void write_scenario(const std::string& seeds) {
    write("scenarios/s.toml",
          "seconds = 6\ncars = 1\nexpect.traffic.mean_speed.above = 3.5\nseeds = " + seeds);
  }

  static std::int64_t held_of_20() {
    write_scenario("20");
    const Value json = parse_json(run("gate --json").out);
    const Value& scenario = json.field("scenarios")->as<Value::List>()->front();
    return *scenario.field("seeds")->field("held")->as<std::int64_t>();
  }
};

TEST_F(SeedShares, PassAtTheShareAndFailJustAboveIt) {
  const std::int64_t held = held_of_20();
  ASSERT_TRUE(held > 0 && held < 20) << held;
  const Value sweep = parse_json(run("sweep scenarios/s.toml --seeds 20 --json").out);
  EXPECT_EQ(*sweep.field("failed")->as<std::int64_t>(), 20 - held);

  write_scenario(fmt::format("{{ count = 20, share = {} }}", static_cast<double>(held) / 20));
  EXPECT_THAT(run("gate").out,
              HasSubstr(fmt::format("held on {0} of 20 seeds, and needs {0}", held)));
  EXPECT_EQ(run("gate").status, 0);
  EXPECT_EQ(run("accept").status, 0);
  EXPECT_FALSE(std::filesystem::exists("goldens"));
  EXPECT_EQ(run("gate --set drive.accel=0.1").status, 1);

  write_scenario(fmt::format("{{ count = 20, share = {} }}", static_cast<double>(held + 1) / 20));
  const Exit exit = run("gate --junit a.xml --html a.html --markdown a.md");
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.out, HasSubstr("expected traffic.mean_speed"));
  EXPECT_THAT(exit.out, HasSubstr("record scenarios/s.toml --seed "));
  EXPECT_EQ(run("accept").status, 1);
}

TEST_F(SeedShares, ForgiveNoCrash) {
  write("scenarios/s.toml",
        "seconds = 1\nseeds = { count = 5, share = 0.2 }\nexpect.traffic.accel_max.above = 1");
  ASSERT_EQ(run("gate").status, 0);
  for (const ToyBuild& build :
       {ToyBuild{.crash_at = 9, .only_seed = 4}, ToyBuild{.nan_at = 9, .only_seed = 4}}) {
    const Exit exit = run("gate", build);
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.out, HasSubstr("--seed 4"));
    EXPECT_EQ(run("accept", build).status, 1);
  }
}

TEST_F(SeedShares, LeaveNoGoldenThatLooksChecked) {
  write("scenarios/s.toml", "seconds = 1");
  ASSERT_EQ(run("accept").status, 0);
  write_scenario("{ count = 20, share = 0.05 }");
  EXPECT_THAT(run("gate").out, HasSubstr("UNUSED GOLDEN"));
  EXPECT_THAT(run("accept").err, HasSubstr("is unused"));
}

TEST_F(SeedShares, AreRefusedWhereTheyCouldNotFail) {
  for (const char* seeds : {"0", "10001", "{ count = 5, share = 0 }", "{ count = 5, share = 90 }",
                            "{ share = 0.5 }", "[1, 2]"}) {
    write_scenario(seeds);
    const Exit exit = run("gate");
    EXPECT_EQ(exit.status, 2) << seeds;
    EXPECT_THAT(exit.out, HasSubstr("s.toml:4:")) << seeds;
  }
  write("scenarios/s.toml", "seconds = 1\nseeds = 5");
  EXPECT_THAT(run("gate").out, HasSubstr("needs [expect]"));
}

}  // namespace
}  // namespace lockstep
