// Each limit of docs/reference/limits.md that a scenario can pass is refused by name.
// tools/dev/limits measures what that costs.

#include <fmt/format.h>

#include "core/city/city_game.h"
#include "tests/support/harness_test.h"
#include "tools/app/scenario/read_scenario.h"
#include "tools/city/import/import.h"

namespace lockstep {
namespace {

using testing::HasSubstr;

/// `pattern` that many times, with `{0}` counting from 0.
std::string numbered(int count, std::string_view pattern) {
  std::string text;
  for (int index = 0; index < count; ++index) {
    text += fmt::format(fmt::runtime(pattern), index);
  }
  return text;
}

class ScenarioLimits : public HarnessTest {
 protected:
  static std::string error_in(const std::string& text) {
    return error_of([&] { parse_scenario(CityGame(), "seconds = 1\n" + text, "a.toml"); });
  }

  static std::string error_in_level(const std::string& keys) {
    return error_in("[level]\n" + keys);
  }

  /// Roads that lie on each other.
  static std::string stacked(int count, int lanes = 1) {
    return "nodes = [{ id = 'a', at = [0, 0] }, { id = 'b', at = [0, 200] }]\nroads = [" +
           numbered(count, fmt::format("{{{{ from = 'a', to = 'b', lanes = {} }}}},", lanes)) + "]";
  }
};

TEST_F(ScenarioLimits, OfTheTextComeBeforeItIsParsed) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"a = " + std::string(65, '['), "a.toml:2: lists and tables are nested more than 64"},
           {numbered(100'000, "a.") + "a = 1", "a.toml:2: a key has more than 64 dots"},
           {"\n[" + numbered(100'000, "'a'.") + "a]", "a.toml:3: a key has more than 64 dots"},
           {"a = { " + numbered(65, "a.") + "a = 1 }", "a key has more than 64 dots"},
           {std::string(1001, 'a') + " = 1", "a key is longer than 1000 bytes"},
           {numbered(100'001, "a{}.b = 1\n"), "more than 100,000 dots in all"},
           {"a = [" + numbered(100'001, "[0, 0],"), "a list has more than 100,000 entries"},
           {numbered(1'000'000, "[[a]]\nb=1\n"), "more than 4 million keys and values"}}) {
    EXPECT_THAT(error_in(text), HasSubstr(cause));
  }
}

TEST_F(ScenarioLimits, DoNotCountWhatIsInStringsCommentsOrNumbers) {
  const std::string noise = numbered(600, "[.");
  for (const char* pattern : {"# {0}", "name = '{0}\\'\ncredit = '{0}'", R"(name = "\"{0}")",
                              "name = '''\n'{0}''''\ncredit = '{0}'", "name = \"\"\"\n{0}\"\"\""}) {
    EXPECT_EQ(error_in_level(fmt::format(fmt::runtime(pattern), noise)), "") << pattern;
  }
  const std::string ground =
      "{{ kind = 'park', outline = [\n[0.5, 0.5],\n[9.5, 0.5], [0.5, 9.5]] }},";
  EXPECT_EQ(error_in_level("grounds = [" + numbered(20'000, ground) + "]"), "");
}

TEST_F(ScenarioLimits, AFileOfMoreThan64MegabytesIsNotRead) {
  write("a.toml", "seconds = 1\n");
  std::filesystem::resize_file("a.toml", (64U << 20U) + 1);
  EXPECT_THAT(error_of([] { read_scenario(CityGame(), "a.toml"); }), HasSubstr("than 64 MB"));
}

TEST_F(ScenarioLimits, OfALevelNameTheirKey) {
  const std::string line = "{{ kind = 'park', outline = [" + numbered(10'000, "[0,0],") + "] }},";
  for (const auto& [keys, cause] : std::vector<std::pair<std::string, std::string>>{
           {stacked(50'001), "a.toml:4:1: there are 50001 in 'roads', and the limit is 50000"},
           {stacked(101), "more than 100 ends of roads lie in a square of 32 m near [0, 0]"},
           {stacked(40, 6), "more than 1000 turns"},
           {"lights = [" + numbered(20'001, "[0,0],") + "]", "20001 in 'lights'"},
           {"buildings = [{ outline = [" + numbered(10'001, "[0,0],") + "] }]", "in 'outline'"},
           {"grounds = [" + numbered(51, line) + "]", "have 510000 points"},
           {"buildings = [" + numbered(200, "{{ outline = [[0,0],[4e4,0],[0,3e4]] }},") + "]",
            "the walls are 24000 km long together"}}) {
    EXPECT_THAT(error_in_level(keys), HasSubstr(cause));
  }
}

TEST_F(ScenarioLimits, OfItsListsNameTheirKey) {
  const auto error_with = [](const std::string& key, int count, std::string_view item) {
    return error_in("level = {}\n" + key + " = [" + numbered(count, item) + "]");
  };
  EXPECT_EQ(error_with("viewers", 1000, "[{}, 0],"), "");
  EXPECT_THAT(error_with("viewers", 1001, "[{}, 0],"), HasSubstr("1001 in 'viewers'"));
  EXPECT_THAT(error_with("vehicles", 20'001, "{{ at = [{}, 0] }},"), HasSubstr("in 'vehicles'"));
  EXPECT_THAT(error_with("expect.events", 10'001, "{{ type = 'hit' }},"), HasSubstr("in 'events'"));
}

TEST_F(ScenarioLimits, AMapIsMeasuredBeforeItIsParsed) {
  const auto error_of_map = [](const char* file) {
    return error_of([&] { osm::import_map(file, Side::right); });
  };
  write("long.osm", "<osm version='0.6'><node user='" + std::string(3U << 20U, 'a'));
  EXPECT_THAT(error_of_map("long.osm"), HasSubstr("long.osm: a tag or a text is longer than 1 MB"));
  std::filesystem::resize_file("long.osm", (1U << 30U) + 1);
  EXPECT_THAT(error_of_map("long.osm"), HasSubstr("larger than 1 GB"));
  write("bomb.osm", "<osm version='0.6'>" + numbered(1'000'000, "<node id='1'/>"));
  ASSERT_EQ(run_program("gzip", "bomb.osm").status, 0);
  EXPECT_THAT(error_of_map("bomb.osm.gz"), HasSubstr("more than 400 times its size"));
}

TEST_F(ScenarioLimits, CountTheLanesOfAGridAndOfRoads) {
  EXPECT_THAT(
      error_in_level("grid = 100\nblock = 1000\nlanes = 3"),
      HasSubstr("a.toml:3:1: the lanes are 118800 km long together, and the limit is 20000"));
  EXPECT_NO_THROW(check_level({.grid = 100, .block = 150.0F, .lanes = 3}, "level"));
  EXPECT_THAT(
      error_in_level(
          "nodes = [" +
          numbered(
              20,
              "{{ id = 'a{0}', at = [-45e3, {0}e2] }}, {{ id = 'b{0}', at = [45e3, {0}e2] }},") +
          "]\nroads = [" + numbered(20, "{{ from = 'a{0}', to = 'b{0}', lanes = 6 }},") + "]"),
      HasSubstr("the lanes are 21600 km"));
}

TEST_F(ScenarioLimits, CountWhatIsPiledInOneSquare) {
  const std::string ends =
      "{{ id = 'a{0}', at = [-9e3, {0}e1] }}, {{ id = 'b{0}', at = [9e3, -{0}e1] }},";
  const std::string block = "{{ at = [5, 5], length = 1, width = 1, height = 1 }},";
  for (const auto& [keys, cause] : std::vector<std::pair<std::string, std::string>>{
           {"nodes = [" + numbered(300, ends) + "]\nroads = [" +
                numbered(300, "{{ from = 'a{0}', to = 'b{0}' }},") + "]",
            "more than 200 stretches of road"},
           {"buildings = [" + numbered(1334, "{{ outline = [[1,1],[9,1],[1,9]] }},") + "]",
            "more than 4000 walls"},
           {"structures = [" + numbered(4001, block) + "]", "more than 4000 structures"}}) {
    EXPECT_THAT(error_in_level(keys), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace lockstep
