// The city's own program, run as a user would.

#include <fmt/format.h>

#include "core/contract/from_value.h"
#include "tests/support/harness_test.h"
#include "tools/app/cli/tick_timer.h"
#include "tools/app/report/json.h"

namespace lockstep {
namespace {

using testing::HasSubstr;

const std::string scenarios = LOCKSTEP_SOURCE_DIR "/scenarios/";

class CityProgram : public HarnessTest {
 protected:
  static Exit lockstep(const std::string& arguments, const std::string& before = "") {
    return run_program(LOCKSTEP_PROGRAM, arguments, before);
  }
};

// Faults 5 and 6: a fresh instance has cold indexes, and these runs turn, crash and fall.
TEST_F(CityProgram, ARunRestoredAtEveryTickOfATurnAndACrashGoesOnTheSame) {
  const Exit exit = lockstep("check --every-tick '" + scenarios + "sim/crash.toml' '" + scenarios +
                             "traffic/give-way.toml'");
  EXPECT_EQ(exit.status, 0) << exit.out << exit.err;
  EXPECT_THAT(exit.out, HasSubstr("deterministic, 840 ticks"));
}

// Fault 7; tools/dev/matrix covers compilers and processors.
TEST_F(CityProgram, TheHeapsFillDoesNotChangeARecording) {
  const std::string record = "record '" + scenarios + "traffic/valley.toml' --seconds 10 -o ";
  const std::string no_cache = "GLIBC_TUNABLES=glibc.malloc.tcache_count=0 ";
  ASSERT_EQ(lockstep(record + "a.replay", no_cache + "MALLOC_PERTURB_=255 ").status, 0);
  ASSERT_EQ(lockstep(record + "b.replay", no_cache + "MALLOC_PERTURB_=1 ").status, 0);
  EXPECT_TRUE(read("a.replay") == read("b.replay"));
}

// Fault 8.
TEST_F(CityProgram, ADecimalCommaLocaleChangesNoByte) {
  ASSERT_EQ(run_program("localedef", "-i de_DE -f UTF-8 ./de_DE.UTF-8").status, 0);
  const std::string german = "LOCPATH=. LC_ALL=de_DE.UTF-8 ";
  ASSERT_EQ(run_program("locale", "decimal_point", german).out, ",\n");

  const auto everything_under = [&](const std::string& locale) {
    std::string all;
    for (const std::string& command :
         std::vector<std::string>{"record '" + scenarios +
                                      "traffic/give-way.toml' --seconds 7.5 --set "
                                      "drive.time_gap=1.25 --force -o a.replay",
                                  "export a.replay --force -o a.csv", "metrics a.replay",
                                  "metrics a.csv --json", "inspect a.replay --tick 90", "tuning"}) {
      const Exit exit = lockstep(command, locale);
      EXPECT_EQ(exit.status, 0) << command << exit.err;
      all += exit.out;
    }
    return all + read("a.csv") + read("a.replay");
  };
  EXPECT_TRUE(everything_under(german) == everything_under("LC_ALL=C "));
}

TEST_F(CityProgram, AMisspeltNameCannotPassForNeverOccurring) {
  const auto record_expecting = [&](const std::string& rule) {
    write("a.toml", "level = {}\nseconds = 1\nplayers = [{}]\n[expect]\n" + rule);
    return lockstep("record a.toml --force -o a.replay");
  };
  for (const auto& [rule, cause] : std::vector<std::pair<std::string, std::string>>{
           {"events = [{ type = 'arest', never = true }]", "event 'arest'; did you mean 'arrest'?"},
           {"events = [{ type = 'hit', kind = 'polise', count = 0 }]", "did you mean 'police'?"},
           {"entities = [{ id = 1, mode = 'daed', never = true }]", "did you mean 'dead'?"},
           {"events = [{ type = 'crime', detail = 'speding', never = true }]", "mean 'speeding'?"},
           {"entities = [{ class = 'sedn', count = 0 }]", "class 'sedn'; did you mean 'sedan'?"},
           {"entities = [{ role = 'gaurd', count = 0 }]", "role 'gaurd'; did you mean 'guard'?"},
           {"counters = [{ name = 'star', never = true }]", "did you mean 'stars'?"}}) {
    const Exit exit = record_expecting(rule);
    EXPECT_EQ(exit.status, 2) << rule;
    EXPECT_THAT(exit.err, HasSubstr(cause));
  }
  EXPECT_EQ(record_expecting("events = [{ type = 'arrest', never = true }]").status, 0);
}

TEST_F(CityProgram, AProfileSharesOutTheTimeOfATickAmongTheSystems) {
  write("a.toml", "level.grid = 3\nseconds = 3\ntraffic = { cars = 8, everywhere = true }");
  ASSERT_EQ(lockstep("record a.toml -o a.replay").status, 0);
  const Value report = parse_json(lockstep("replay a.replay --profile --json").out);
  const auto times = from_value<TickTimes>(*report.field("profile"));
  double sum = 0.0;
  std::vector<std::string> names;
  for (const TimedSystem& each : times.systems) {
    sum += each.mean_ms;
    names.push_back(each.name);
  }
  EXPECT_NEAR(sum / times.mean_ms, 1.0, 1e-3);
  EXPECT_THAT(names, testing::IsSupersetOf({"traffic", "crowd", "sim", "observe", "hash"}));
  ASSERT_EQ(times.slowest.size(), 5);
  EXPECT_GE(times.slowest.front().ms, times.mean_ms);
  EXPECT_THAT(names, testing::Contains(times.slowest.front().system));
  EXPECT_EQ(times.seconds_ms.size(), 3);
  EXPECT_THAT(lockstep("replay a.replay --profile").out, HasSubstr("most in"));
}

TEST_F(CityProgram, AnExpectationsNamesMatchInAnyCase) {
  const auto is_met = [&](const std::string& rule) {
    write("a.toml",
          "level = {}\nseconds = 1\nplayers = [{}]\nfactions = [{ name = 'Duty' }]\n"
          "soldiers = [{ at = [900, 0], faction = 'Duty' }]\n[expect]\n" +
              rule);
    const Exit exit = lockstep("record a.toml --force -o a.replay");
    EXPECT_EQ(exit.status, 0) << exit.err;
    return exit.err.find("expected") == std::string::npos;
  };
  EXPECT_TRUE(is_met("Player.Sedan.collisions = 0"));
  EXPECT_TRUE(is_met("entities = [{ kind = 'PLAYER', class = 'Sedan' }]"));
  EXPECT_FALSE(is_met("events = [{ type = 'Spawn', never = true }]"));
  EXPECT_FALSE(is_met("entities = [{ role = 'duty', count = 0, always = true }]"));
}

TEST_F(CityProgram, AKeyOfAnNpcThatCouldHaveNoEffectIsAnError) {
  for (const auto& [npc, cause] : std::vector<std::pair<std::string, std::string>>{
           {"[[sentries]]\nschedule = '06:00 post 0 0; 07:00 patrol'", "entry 2: a patrol needs"},
           {"[[sentries]]\nschedule = '06:00 home 45 45'", "a goal is in a building"},
           {"[[sentries]]\nrole = 'civilian'\nweapon = 'rifle'", "only a guard carries"},
           {"[[chasers]]\nschedule = '06:00 home 45 45'", "a goal is in a building"},
           {"[[actors]]\nrole = 'target'\nrefuge = [45, 45]", "a goal is in a building"},
           {"[[actors]]\nrole = 'vip'\nrefuge = [5, 5]", "only a target has 'refuge'"}}) {
    write("a.toml",
          std::string(
              "seconds = 1\nlevel.buildings = [{ outline = [[40, 40], [60, 40], [40, 60]] }]\n")
              .append(npc)
              .append("\nat = [0, 0]"));
    const Exit exit = lockstep("record a.toml -o a.replay");
    EXPECT_EQ(exit.status, 2) << npc;
    EXPECT_THAT(exit.err, HasSubstr(cause));
  }
}

TEST_F(CityProgram, ALevelIsNotMistakenForAScenario) {
  const Exit exit = lockstep("record '" + scenarios + "levels/junction.toml' -o a.replay");
  EXPECT_EQ(exit.status, 2);
  EXPECT_THAT(exit.err, HasSubstr("holds a 'level', not a scenario"));
}

TEST_F(CityProgram, ReachFindsARoofThatNoLadderLeadsTo) {
  const std::string level = R"(seconds = 1
[level]
buildings = [{ outline = [[10, -10], [30, -10], [30, 10], [10, 10]], height = 6 }]
spawn_points = [{ role = "player", at = [0, 0] }, { role = "guard", at = [20, 0], y = 6 }]
)";
  write("island.toml", level);
  write("ladder.toml", level + "ladders = [{ foot.at = [8, 1], top = { at = [13, 1], y = 6 } }]");
  const Exit island = lockstep("reach island.toml");
  EXPECT_EQ(island.status, 1);
  EXPECT_THAT(island.out, HasSubstr("spawn_points[1] at [20, 0], 6 m up: UNREACHABLE"));
  EXPECT_THAT(lockstep("reach ladder.toml").out, HasSubstr("4 of 4 places"));
  EXPECT_EQ(lockstep("reach island.toml --from=-9,4 --to 40,0").status, 0);
  EXPECT_THAT(lockstep("reach island.toml --from 20,0").err, HasSubstr("nobody could stand there"));
  for (const char* place : {"1", "1,", "1,2,3,4", "a,b", "1e9,0"}) {
    EXPECT_THAT(lockstep(std::string("reach island.toml --to ") + place).err, HasSubstr("X,Z"))
        << place;
  }
}

TEST_F(CityProgram, ExportWritesTheShapesOfALevel) {
  write("a.toml", "seconds = 1\nlevel.buildings = [{ outline = [[1, 2], [9, 2], [9, 8]] }]\n");
  ASSERT_EQ(lockstep("record a.toml -o a.replay").status, 0);
  EXPECT_THAT(lockstep("export a.replay --scenery -o a.csv").err, HasSubstr("3 rows"));
  EXPECT_EQ(
      read("a.csv"),
      "shape,layer,width,y,x,z\n0,building,0,0,1,2\n0,building,0,0,9,2\n0,building,0,0,9,8\n");
  EXPECT_THAT(lockstep("export a.replay --scenery -o b.csv --json").out, HasSubstr("\"rows\""));
  EXPECT_EQ(lockstep("export a.replay --scenery --events -o c.csv").status, 2);
}

TEST_F(CityProgram, ADiffOfACutRecordingEndsIncomplete) {
  const std::string whole = read(LOCKSTEP_SOURCE_DIR "/goldens/traffic/give-way.replay");
  write("whole.replay", whole);
  write("cut.replay", whole.substr(0, whole.size() - 10));
  const Exit exit = lockstep("diff whole.replay cut.replay --set drive.time_gap=0.9");
  EXPECT_EQ(exit.status, 3);
  EXPECT_THAT(exit.out, testing::EndsWith("verdict: INCOMPLETE\n"));
}

TEST_F(CityProgram, AChangedDriverNumberFailsTheGateByName) {
  const Exit exit =
      lockstep("gate junction-16 --root '" LOCKSTEP_SOURCE_DIR "' --set drive.time_gap=1");
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.out, HasSubstr("drive.time_gap 0.9 -> 1"));
}

}  // namespace
}  // namespace lockstep
