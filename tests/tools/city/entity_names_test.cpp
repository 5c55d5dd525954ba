// Names stand for entities in commands, scripts and rules, whatever their ids.

#include "tests/support/harness_test.h"

namespace lockstep {
namespace {

using testing::HasSubstr;

class EntityNaming : public HarnessTest {
 protected:
  static Exit record_city(const std::string& keys) {
    write("s.toml", "level = {}\nseconds = 3\n" + keys);
    return run_program(LOCKSTEP_PROGRAM, "record s.toml -o s.replay --force");
  }

  static constexpr const char* cast = R"(
players = [{ name = "hero", on_foot = true, at = [0, 0], weapons = ["pistol"], script = [{ aim_at = "mark", fire = true }] }]
dummies = [{ name = "rider", in = "van" }, { name = "mark", at = [5, 5] }]
commands = [
  { at = 1, do.spawn_dummy = { name = "late", at = [-9, 0] } },
  { at = 1, do.set_health = { id = "late", health = 7 } },
  { at = 2, do.remove = { id = "rider" } },
]
expect.events = [{ type = "hit", subject = "mark" }, { type = "despawn", subject = "rider", from = 2 }]
expect.entities = [{ id = "late", health = 7, of = "hero", distance = { above = 8.9, below = 9.1 } }]
)";
};

TEST_F(EntityNaming, SurvivesOneMoreVehicle) {
  for (const std::string more : {"", "{ at = [90, 0] }, { at = [99, 0] }, "}) {
    const Exit exit = record_city("vehicles = [" + more + "{ name = 'van', at = [50, 0] }]" + cast);
    EXPECT_EQ(exit.status, 0);
    EXPECT_EQ(exit.err, "");
    EXPECT_EQ(run_program(LOCKSTEP_PROGRAM, "check s.replay").status, 0);
  }
}

TEST_F(EntityNaming, ANameThatPassesOnKeepsTheLastEventsAndNoOldPart) {
  const Exit exit = record_city(R"(players = [{ name = "car", at = [0, 0] }]
vehicles = [{ name = "van", at = [20, 0] }]
commands = [
  { at = 1, do.remove = { id = "van" } },
  { at = 1, do.spawn = { name = "van", at = [40, 0] } },
  { at = 1, do.spawn = { name = "car", at = [60, 0] } },
  { at = 1, do.set_health = { id = "car", health = 90 } },
  { at = 2, do.set_health = { id = "car.driver", health = 1 } },
]
expect.events = [{ type = "despawn", subject = "van" }, { type = "refused", from = 2 }]
expect.entities = [{ id = "car", near = [60, 0], health = 90 }])");
  EXPECT_EQ(exit.status, 0);
  EXPECT_EQ(exit.err.find("expected"), std::string::npos) << exit.err;
}

TEST_F(EntityNaming, ComesBackAsTextAndMayBeRenamed) {
  const auto scenario = [](const std::string& name) {
    return "level = {}\nseconds = 2\nvehicles = [{ name = '" + name + "', at = [0, 0] }]\n" +
           "commands = [{ at = 1, do.remove.id = '" + name + "' }]";
  };
  write("scenarios/a.toml", scenario("van"));
  ASSERT_EQ(run_program(LOCKSTEP_PROGRAM, "accept").status, 0);
  ASSERT_EQ(run_program(LOCKSTEP_PROGRAM, "accept b --from goldens/a.replay").status, 0);
  EXPECT_THAT(read("scenarios/b.toml"), testing::ContainsRegex("id = .van."));
  write("scenarios/a.toml", scenario("lorry"));
  const Exit exit = run_program(LOCKSTEP_PROGRAM, "gate a --allow state-only --renamed van=lorry");
  EXPECT_EQ(exit.status, 0) << exit.out;
  EXPECT_THAT(exit.out, HasSubstr("remove.id van -> lorry"));
}

TEST_F(EntityNaming, AFailedRuleIsQuotedWithItsNames) {
  const std::string car = "players = [{ name = 'car', at = [0, 0] }]\n";
  EXPECT_THAT(record_city(car + "expect.entities = [{ id = 'car', speed.above = 5 }]").err,
              HasSubstr("id = 'car'"));
  EXPECT_THAT(
      record_city(car + "expect.events = [{ type = 'hit', other = 'car.drivr', never = true }]")
          .err,
      HasSubstr("did you mean 'car.driver'?"));
}

TEST_F(EntityNaming, MistakesAreRefusedWhereTheyAreWritten) {
  const std::string van = "vehicles = [{ name = 'van', at = [0, 0] }]\n";
  for (const auto& [keys, cause] : std::vector<std::pair<std::string, std::string>>{
           {"dummies = [{ in = 'vann' }]", "did you mean 'van'?"},
           {"dummies = [{ in = 'van.boot' }]", "after the '.'"},
           {"dummies = [{ name = 'Van', at = [9, 0] }]", "another entity starts with this name"},
           {"dummies = [{ name = 'a.b', at = [9, 0] }]", "no '.'"},
           {"dummies = [{ name = 'eighteen_letters__', at = [9, 0] }]", "at most 17 bytes"},
           {"traffic.cars = 'van'", "expected a whole number"}}) {
    const Exit exit = record_city(van + keys);
    EXPECT_EQ(exit.status, 2) << keys;
    EXPECT_THAT(exit.err, HasSubstr("s.toml:4:")) << keys;
    EXPECT_THAT(exit.err, HasSubstr(cause));
  }
}

TEST_F(EntityNaming, ARenamedLevelAndADrawnParkAreCosmetic) {
  const std::string scenario =
      "seconds = 2\ntraffic = { cars = 4, everywhere = true }\n[level]\ngrid = 2\n";
  write("scenarios/a.toml", scenario);
  ASSERT_EQ(run_program(LOCKSTEP_PROGRAM, "accept").status, 0);
  write("scenarios/a.toml", scenario + R"(name = "Other"
grounds = [{ kind = "park", outline = [[200, 0], [220, 0], [220, 20]] }])");
  EXPECT_EQ(run_program(LOCKSTEP_PROGRAM, "gate").status, 1);
  EXPECT_EQ(run_program(LOCKSTEP_PROGRAM, "gate --allow state-only").status, 0);
  write("scenarios/a.toml", scenario + "block = 101");
  EXPECT_EQ(run_program(LOCKSTEP_PROGRAM, "gate --allow state-only").status, 1);
}

}  // namespace
}  // namespace lockstep
