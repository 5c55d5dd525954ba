#include <gmock/gmock.h>

#include <algorithm>

#include "core/base/error.h"
#include "tests/tools/city/import/sketch.h"
#include "tools/city/import/level_toml.h"

namespace lockstep::osm {
namespace {

using testing::HasSubstr;

float area_of(const std::vector<LevelBuilding>& buildings) {
  float sum = 0.0F;
  for (const LevelBuilding& building : buildings) {
    Vec2 last = building.outline.back();
    for (const Vec2 corner : building.outline) {
      sum += 0.5F * cross(corner, std::exchange(last, corner));
    }
  }
  return std::abs(sum);
}

std::vector<Vec2> box(Vec2 low, Vec2 high) {
  return {low, {high.x, low.z}, high, {low.x, high.z}, low};
}

Sketch high_street() {
  Sketch map;
  map.street({{0, 0}, {400, 0}}, "name=&quot;High&quot; \\ Straße&#10;");
  return map;
}

std::string error_of(const std::string& text) {
  try {
    import_map(write_map(text), Side::right);
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

TEST(ImportBuildings, AreCutBackToAMetreFromTheRoad) {
  Sketch map = high_street();
  map.way(box({100, 2}, {120, 22}), "building=yes,building:levels=5");
  const auto [level, report] = map.import();
  EXPECT_NEAR(area_of(level.buildings), 20.0F * (22.0F - 3.25F - 1.0F), 2.0F);
  EXPECT_EQ(level.buildings.at(0).height, 15.0F);
  EXPECT_EQ(report.repaired.buildings_cut_back, 1U);
}

TEST(ImportBuildings, LeaveRoomForATurningCircle) {
  Sketch map = high_street();
  map.way(box({380, 5}, {420, 40}), "building=yes");
  EXPECT_EQ(map.import().report.repaired.buildings_cut_back, 1U);
}

TEST(ImportBuildings, StandWholeOverATunnel) {
  Sketch map;
  map.street({{0, 0}, {400, 0}}, "tunnel=yes");
  map.way(box({190, -10}, {210, 10}), "building=yes");
  EXPECT_NEAR(area_of(map.import().level.buildings), 400.0F, 1.0F);
}

TEST(ImportBuildings, ThatDoNotStandOnTheGroundAreDropped) {
  Sketch map = high_street();
  map.way(box({0, 50}, {10, 60}), "building=roof");
  map.way(box({20, 50}, {30, 60}), "building=yes,location=underground");
  map.way(box({40, 50}, {50, 60}), "building=yes,min_height=5");
  const auto [level, report] = map.import();
  EXPECT_TRUE(level.buildings.empty());
  EXPECT_EQ(report.dropped.buildings_off_the_ground, 3U);
}

TEST(ImportBuildings, AMultipolygonKeepsItsCourtyard) {
  Sketch map = high_street();
  const auto member = [&](const std::string& role, const std::vector<Vec2>& places) {
    return "<member type='way' role='" + role + "' ref='" + std::to_string(map.way(places, "")) +
           "'/>";
  };
  std::string members = member("outer", {{0, 50}, {40, 50}, {40, 90}});
  members += member("outer", {{0, 50}, {0, 90}, {40, 90}});
  members += member("inner", box({10, 60}, {30, 80}));
  map.objects.push_back("<relation id='1'>" + members +
                        Sketch::xml_of("type=multipolygon,building=yes") + "</relation>");
  EXPECT_NEAR(area_of(map.import().level.buildings), 1600.0F - 400.0F, 2.0F);
}

TEST(ImportFiles, TheOrderOfObjectsDoesNotMatter) {
  Sketch map = high_street();
  map.street({{400, 0}, {400, 100}, {0, 100}, {0, 0}, {-100, 0}}, "oneway=yes");
  map.way(box({100, 2}, {120, 22}), "building=yes");
  map.way(box({200, 2}, {220, 22}), "building=yes");
  const std::string sorted = to_toml(map.import().level);
  std::ranges::reverse(map.objects);
  EXPECT_EQ(to_toml(map.import().level), sorted);
}

TEST(ImportFiles, NamesStayText) {
  EXPECT_THAT(to_toml(high_street().import().level),
              HasSubstr(R"({ name = "\"High\" \\ Straße\n", from = "1", to = "2",)"));
}

TEST(ImportFiles, ABadMapGetsItsFileLineAndCause) {
  EXPECT_THAT(error_of("<osm version='0.6'>\n<node id='1'>\n</osm>"),
              HasSubstr("sketch.osm:3:3: broken XML: mismatched tag"));
  EXPECT_THAT(error_of("<osm version='0.6'>\n\n<node id='1' lat='north' lon='0'/></osm>"),
              testing::ContainsRegex("sketch.osm:3: .*'north'"));
  EXPECT_THAT(error_of("<osm version='0.6'><node id='7' lat='95' lon='0'/></osm>"),
              HasSubstr("node 7 is not on Earth"));
  EXPECT_THAT(error_of("<html></html>"), HasSubstr("not OpenStreetMap XML"));
  EXPECT_THAT(error_of("<osm version='0.6'/>"), HasSubstr("sketch.osm: the map has no public"));
  EXPECT_THAT(error_of("\x1f\x8b broken"), HasSubstr("sketch.osm"));
  EXPECT_THAT(error_of(""), HasSubstr("the file is empty"));
}

}  // namespace
}  // namespace lockstep::osm
