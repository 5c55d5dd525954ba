#include "replayer/gate/expectation_checker.h"
#include "tests/support/harness_test.h"
#include "tools/app/scenario/read_scenario.h"

namespace lockstep {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class ScenarioFile : public HarnessTest {
 protected:
  Scenario read_text(const std::string& text) {
    write("s.toml", text);
    return read_scenario(*game, "s.toml");
  }

  /// The failures of expectations on a player who gains 1 m/s each second, up to 3 m/s.
  std::string failures_of(const std::string& expect) {
    const Scenario scenario = read_text("seconds = 10\nplayer = true\n[expect]\n" + expect);
    const RecordResult outcome = play_scenario(*game, scenario, [] {});
    return outcome.failures.empty() ? "" : outcome.failures.front();
  }

  /// The same in a game where, each second, walker 2 goes 1 m further from parked car 1, climbs
  /// 1 m and loses 10 health. At 1 s it shouts, and from then on it has a score; at 2 s car 1 goes.
  std::string failures_on_foot(const std::string& expect) {
    const Scenario scenario = read_text("seconds = 3\n[expect]\n" + expect);
    ExpectationChecker judge(scenario.expectations);
    for (const Tick second : {0, 1, 2, 3}) {
      const auto gone = static_cast<float>(second);
      const EntityId walker{2};
      Observation seen;
      if (second < 2) {
        seen.entities.push_back({.id = EntityId{1}, .position = {0.0F, -3.0F}});
      }
      seen.entities.push_back({.id = walker,
                               .form = Form::character,
                               .position = {0.0F, gone},
                               .y = gone,
                               .health = 100.0F - 10.0F * gone});
      if (second == 1) {
        seen.events.push_back({.type = "shout", .position = {0.0F, gone}});
      }
      if (second >= 1) {
        seen.counters.push_back({"score", walker, 5.0 * gone});
      }
      judge.observe(to_ticks(gone), seen);
    }
    const std::vector<std::string> failures = judge.failures({});
    return failures.empty() ? "" : failures.front();
  }

  std::unique_ptr<Game> game = make_toy_game();
};

TEST_F(ScenarioFile, AMistakeGetsItsFileLineAndCause) {
  write("levels/bad.toml", "# too slow\nlimit = -1");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"seconds = 1\ncarz = 2", "s.toml:2:1: unknown key 'carz'; did you mean 'cars'?"},
      {"secnds = 1", "s.toml:1:1: unknown key 'secnds'; did you mean 'seconds'?"},
      {"cars = 2", "s.toml:1:1: the key 'seconds' is missing"},
      {"\nseconds = 0", "s.toml:2:1: expected a length"},
      {"seconds = inf", "s.toml:1:1: expected a length"},
      {"seconds = 1\ncars = 'two'", "s.toml:2:1: expected a whole number"},
      {"seconds = 1\n[tuning", "s.toml:2:"},
      {"seconds = 1\n[tuning]\ndrive.acel = 1", "s.toml:3:7: unknown tuning key 'drive.acel'"},
      {"seconds = 1\n[tuning]\ndrive.accel = 99", "s.toml:3:7: 99 is out of range"},
      {"seconds = 1\nlevel = 'levels/bad.toml'", "levels/bad.toml:2:1: the limit must be above"},
      {"seconds = 1\nlevel = 'gone.toml'", "s.toml:2:1: gone.toml: cannot read"},
      {"seconds = 1\ninputs = 's.toml'", "s.toml:2:1: s.toml: is not a Lockstep recording"},
      {"seconds = 1\n[expect]\ntraffic.acel_p99.below = 1", "s.toml:3:9: unknown metric"},
      {"seconds = 1\n[expect]\ntraffic.accel_p99 = {}", "s.toml:3:9: give a bound"},
      {"seconds = 1\n[[expect.events]]\ntype = 'a'\nby = 2", "s.toml:4:1: this time is outside"},
      {"seconds = 1\n[[expect.entities]]\ndistance = 3", "s.toml:2:1: a distance needs"},
      {"seconds = 1\n[[expect.entities]]\nof = 1\nnear = [0, 0]", "s.toml:2:1: give 'near' or"},
      {"seconds = 1\n[[expect.entities]]\nof = 1\nid = 1",
       "s.toml:2:1: 'of' and 'id' must be different"},
      {"seconds = 1\n[[expect.events]]\ntype = 'a'\nwithin = 3", "s.toml:2:1: 'within' needs"},
      {"seconds = 1\n[[expect.counters]]\nvalue = 3", "s.toml:2:1: the key 'name' is missing"},
  };
  for (const auto& mistake : cases) {
    EXPECT_THAT(error_of([&] { read_text(mistake.first); }), StartsWith(mistake.second));
  }
}

TEST_F(ScenarioFile, ReadsTheSameHoweverItWasSaved) {
  const std::string plain = "description = \"a\"\r\nSeconds = 2.0\r\ncars = 5\r\n";
  std::string utf16 = "\xFF\xFE";
  for (const char letter : plain) {
    utf16 += {letter, '\0'};
  }
  for (const std::string& text : {plain, "\xEF\xBB\xBF" + plain, utf16}) {
    const Scenario scenario = read_text(text);
    EXPECT_EQ(scenario.ticks, 120);
    EXPECT_EQ(to_text(*decode(scenario.spec.setup).field("cars")), "5");
  }
}

TEST_F(ScenarioFile, ExpectationsHoldWhenTheyShould) {
  for (const char* expect : {
           "player.accel_max = { above = 0.99, below = 1.01 }",
           "traffic.bus.junction_crossings = 5",
           "events = [{ type = 'junction_crossing', kind = 'player', by = 4, count = 2 }]",
           "events = [{ type = 'junction_crossing', by = 1.5, never = true }]",
           "entities = [{ id = 1, at = 2, near = [1, 2], within = 0.1, speed.above = 1.9 }]",
           "entities = [{ kind = 'player', mode = 'wait', from = 1, never = true }]",
           "entities = [{ kind = 'player', speed.below = 3.1, always = true }]",
       }) {
    EXPECT_EQ(failures_of(expect), "") << expect;
  }
}

TEST_F(ScenarioFile, ExpectationsSayWhatHappenedInstead) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"traffic.junction_crossings.at_most = 9", "s.toml:4:9: expected traffic.junction_cross"},
      {"traffic.junction_crossings.at_least = 11", "but it is 10"},
      {"police.collisions = 0", "no such vehicle"},
      {"events = [{ type = 'collision' }]", "none occurred"},
      {"events = [{ type = 'junction_crossing', by = 1.9 }]", "in that time; one did at 1.98 s"},
      {"events = [{ type = 'junction_crossing', never = true }]", "15 occurred, the first at 1.98"},
      {"entities = [{ id = 1, by = 2, near = [1, 9] }]", "at 2.00 s player 1 was at [1.0, 2.0]"},
      {"entities = [{ id = 1, mode = 'drive', never = true }]", "at 0.02 s"},
      {"entities = [{ id = 1, speed.below = 1.49, always = true }]", "at 1.50 s"},
      {"entities = [{ kind = 'plyer', mode = 'wait', never = true }]", "no such entity"},
  };
  for (const auto& [expect, failure] : cases) {
    EXPECT_THAT(failures_of(expect), HasSubstr(failure));
  }
}

TEST_F(ScenarioFile, ExpectationsOnDistancesCountsAndCountersHoldWhenTheyShould) {
  for (const char* expect : {
           "entities = [{ form = 'character', health = 80, y = 2 }]",
           "entities = [{ form = 'vehicle', y.above = 0, never = true }]",
           "entities = [{ of = 1, distance = { at_least = 3, at_most = 4 }, always = true }]",
           "entities = [{ of = 1, within = 3.5 }, { of = 1, never = true }]",
           "entities = [{ id = 2, near = [0, -10], distance = 13 }]",
           "entities = [{ count = 2, by = 1, always = true }, { y.above = 0, count = 1, at = 1 }]",
           "entities = [{ id = 1, count = 0, at = 2 }, { kind = 'a', count = 0, always = true }]",
           "events = [{ type = 'shout', near = [0, 4], within = 3 }]",
           "counters = [{ name = 'score', owner = 2, value = 10, at = 2 }]",
           "counters = [{ name = 'score', value.at_least = 5, from = 1, always = true }]",
           "counters = [{ name = 'score', value = 0, never = true }]",
       }) {
    EXPECT_EQ(failures_on_foot(expect), "") << expect;
  }
}

TEST_F(ScenarioFile, ExpectationsOnDistancesCountsAndCountersSayWhatHappenedInstead) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"entities = [{ form = 'object' }]", "no such entity"},
      {"entities = [{ id = 2, health.above = 75, always = true }]", "with a health of 70"},
      {"entities = [{ y.above = 1, never = true }]", "at a height of 2.00 m"},
      {"entities = [{ of = 1, distance.below = 3 }]", "3.00 m away"},
      {"entities = [{ of = 9, never = true }]", "together with entity 9"},
      {"entities = [{ count = 2, always = true }]", "at 2.00 s the count was 1"},
      {"entities = [{ kind = 'a', count.at_most = 3, always = true }]", "no such entity"},
      {"events = [{ type = 'shout', near = [0, 4] }]", "none occurred"},
      {"counters = [{ name = 'score', value = 7 }]", "at 3.00 s it was 15"},
      {"counters = [{ name = 'score', owner = 1 }]", "no such counter"},
      {"counters = [{ name = 'score', value.below = 99, always = true }]", "0.00 s there was no"},
      {"counters = [{ name = 'score', value.above = 5, never = true }]", "at 2.00 s it was 10"},
  };
  for (const auto& [expect, failure] : cases) {
    EXPECT_THAT(failures_on_foot(expect), HasSubstr(failure));
  }
}

TEST_F(ScenarioFile, AHeadingIsBoundedAcrossNorth) {
  const auto rule = [](const std::string& bounds) {
    return "entities = [{ id = 2, always = true, heading = { " + bounds + " } }]";
  };
  EXPECT_EQ(failures_on_foot(rule("above = -5, below = 5")), "");
  EXPECT_EQ(failures_on_foot(rule("above = 355, at_most = 360")), "");
  EXPECT_THAT(failures_on_foot(rule("above = 170, below = 190")), HasSubstr("heading 0.0°"));
  for (const char* wrong : {"above = 340, below = 20", "above = 5", "above = -180, below = 180"}) {
    EXPECT_THAT(error_of([&] { failures_on_foot(rule(wrong)); }),
                HasSubstr("a lower and a higher"));
  }
}

}  // namespace
}  // namespace lockstep
