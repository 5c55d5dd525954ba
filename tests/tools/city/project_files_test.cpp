// The city's own commands and keys lose no file, and drop nothing in silence.

#include <fmt/format.h>

#include "core/city/city_game.h"
#include "core/city/tick_input.h"
#include "tests/support/harness_test.h"

namespace lockstep {
namespace {

using testing::HasSubstr;

struct OlderTickInput {
  std::vector<PlayerInput> inputs;
  LOCKSTEP_FIELDS(inputs)
};

class CityProject : public HarnessTest {
 protected:
  static Exit lockstep(const std::string& arguments) {
    return run_program(LOCKSTEP_PROGRAM, arguments);
  }
};

TEST_F(CityProject, ACommandOrAStepThatNeverRunsFailsItsScenario) {
  const std::string drive = "level = { grid = 2 }\nseconds = 2\nplayers = [{}]\n";
  const std::string blast = "commands = [{ at = #, do.blast = { at = [0, 0] } }]\n";
  const auto at = [&](const char* time) { return std::string(blast).replace(19, 1, time); };
  write("scenarios/a.toml", drive + at("1.98"));
  ASSERT_EQ(lockstep("accept").status, 0);
  std::filesystem::copy_file("goldens/a.replay", "scenarios/drive.replay");
  const std::string inputs = "inputs = 'drive.replay'\n";
  write("scenarios/a.toml", drive + inputs + at("1.98"));
  EXPECT_EQ(lockstep("gate").status, 0) << "the inputs hold that command";

  for (const auto& [scenario, cause] : std::vector<std::pair<std::string, std::string>>{
           {drive + at("2"), "commands[0] never runs: it is at 2 s, and the run ends at 2 s"},
           {drive + inputs + at("1"), "commands[0] never runs: `inputs` gives"},
           {"level = { grid = 2 }\nseconds = 2\nplayers = [{ script = [{}, { at = 9 }] }]",
            "players[0].script[1] never runs"}}) {
    write("scenarios/a.toml", scenario);
    const Exit accepted = lockstep("accept");
    EXPECT_EQ(accepted.status, 1);
    EXPECT_THAT(accepted.out, HasSubstr(cause));
    EXPECT_THAT(lockstep("record scenarios/a.toml -o goldens/a.replay --force").err,
                HasSubstr(cause));
    EXPECT_THAT(lockstep("gate").out, HasSubstr(cause));
  }
}

TEST_F(CityProject, ARefusedCommandIsWarnedOfUnlessItIsExpected) {
  const std::string scenario =
      "level = { grid = 2 }\nseconds = 2\n"
      "commands = [{ at = 1, do.set_health = { id = 99, health = 0 } }]\n";
  write("scenarios/a.toml", scenario);
  for (const std::string command : {"accept", "gate"}) {
    EXPECT_THAT(lockstep(command).err, HasSubstr("a.toml:3:13: commands[0] was refused"));
  }
  write("scenarios/a.toml", scenario + "expect.events = [{ type = 'refused' }]");
  EXPECT_EQ(lockstep("gate").err, "");
}

TEST(CityInput, OfAnOlderLayoutUpgradesToWhatTheScriptGives) {
  const CityGame game;
  const PlayerInput pressed{1, {.fire = true}};
  EXPECT_EQ(game.upgrade_input(type_of<OlderTickInput>(), pack(OlderTickInput{{pressed}})),
            pack(TickInput{.inputs = {pressed}}));
  EXPECT_EQ(game.upgrade_input(type_of<OlderTickInput>(), pack(OlderTickInput{})), Bytes{});
}

TEST_F(CityProject, ASessionInTheDefaultTownBecomesAGolden) {
  write("town.toml",
        "level = { town = 1 }\nseconds = 2\ntraffic = { cars = 40 }\ncrowd = { people = 40 }\n"
        "police = true\nplayers = [{ script = [{ throttle = 0.3 }] }]\n"
        "commands = [{ at = 1, do.blast = { at = [0, 0] } }, { at = 9, do.blast.at = [1, 0] }]");
  ASSERT_EQ(lockstep("record town.toml --seed 9 --set drive.max_accel=2.7 -o a.replay").status, 0);
  const Exit exit = lockstep("accept town --from a.replay");
  ASSERT_EQ(exit.status, 0) << exit.out << exit.err;
  EXPECT_THAT(read("scenarios/town.toml"), HasSubstr("level = { town = 1 }\n"));
  EXPECT_EQ(lockstep("diff a.replay goldens/town.replay").status, 0);
  EXPECT_EQ(lockstep("gate").status, 0);
}

TEST_F(CityProject, InitMarksRecordingsBinaryAndKeepsOtherAttributes) {
  write(".gitattributes", "*.png binary");
  ASSERT_EQ(lockstep("init").status, 0);
  const std::string merged = read(".gitattributes");
  EXPECT_EQ(merged, "*.png binary\n" + read(LOCKSTEP_SOURCE_DIR "/.gitattributes"));
  EXPECT_THAT(merged, HasSubstr("\n*.replay binary\n"));
  ASSERT_EQ(lockstep("init --force").status, 0);
  EXPECT_EQ(read(".gitattributes"), merged);
}

TEST_F(CityProject, ImportAndPlayReplaceOnlyTheirOwnKind) {
  ASSERT_EQ(lockstep("init").status, 0);
  ASSERT_EQ(lockstep("accept").status, 0);
  write("map.osm", R"(<osm version="0.6"><node id="1" lat="0" lon="0"/>
      <node id="2" lat="0" lon="0.002"/><way id="1"><nd ref="1"/><nd ref="2"/>
      <tag k="highway" v="residential"/></way></osm>)");
  const std::string level = "scenarios/levels/crossroads.toml";
  for (const auto& [command, file] :
       std::vector<std::pair<std::string, std::string>>{{"import map.osm", "scenarios/first.toml"},
                                                        {"import map.osm", "goldens/first.replay"},
                                                        {"import map.osm", "goldens/first.txt"},
                                                        {"import map.osm", "map.osm"},
                                                        {"play --no-open", "scenarios/first.toml"},
                                                        {"play --no-open", "goldens/first.txt"},
                                                        {"play --no-open", level}}) {
    const std::string before = read(file);
    const Exit exit = lockstep(fmt::format("{} --force -o {}", command, file));
    EXPECT_THAT(exit.err, testing::ContainsRegex("never replaced|also an input")) << command;
    EXPECT_EQ(read(file), before) << command;
  }
  EXPECT_EQ(lockstep("import map.osm --force -o " + level).status, 0);
}

}  // namespace
}  // namespace lockstep
