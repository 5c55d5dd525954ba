#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>

#include "core/base/disc.h"
#include "core/world/pavements/pavements.h"
#include "core/world/roads/sweep.h"
#include "core/world/town/town_level.h"
#include "tests/support/levels.h"
#include "tools/city/import/import.h"

namespace lockstep {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

struct PavedWorld {
  explicit PavedWorld(const Level& level) : world(level, {}, {}), pavements(world, {}) {}

  [[nodiscard]] std::uint32_t node(Vec2 place, float y = 0.0F) const {
    const std::optional<std::uint32_t> found = pavements.nearest_node({place, y}, 4.0F);
    EXPECT_TRUE(found) << place.x << ", " << place.z;
    return found.value_or(0);
  }

  [[nodiscard]] Vec2 at(std::uint32_t index) const { return pavements.nodes[index].place.at; }

  template <class Visit>
  void for_each_link(Visit&& visit) const {
    for (std::uint32_t from = 0; from < pavements.nodes.size(); ++from) {
      for (const PavementLink& link : pavements.nodes[from].links) {
        if (from < link.to) {
          visit(pavements.nodes[from].place, pavements.nodes[link.to].place, link.crossing);
        }
      }
    }
  }

  [[nodiscard]] int crossings() const {
    int count = 0;
    for_each_link(
        [&](Point3 /*from*/, Point3 /*to*/, bool crossing) { count += crossing ? 1 : 0; });
    return count;
  }

  [[nodiscard]] float share_in_walks_of(std::size_t least) const {
    std::uint32_t count = 0;
    for (const std::uint32_t size : pavements.component_sizes) {
      count += size >= least ? size : 0;
    }
    return static_cast<float>(count) / static_cast<float>(pavements.nodes.size());
  }

  World world;
  Pavements pavements;
};

LevelBuilding house(Vec2 low, Vec2 high) { return {{low, {high.x, low.z}, high, {low.x, high.z}}}; }

/// Checks every link against the walls, and against the design vehicles driven along every track.
/// A bus on a wide turn waits for people instead, as the scenario `bus-over-a-corner` checks.
void expect_clear_links(const PavedWorld& paved) {
  const World& world = paved.world;
  std::vector<SweptPose> poses;
  std::vector<Bounds> bounds;
  for (const Track& track : world.tracks.all) {
    for (const VehicleSize size : {VehicleSize::car, VehicleSize::bus}) {
      for (const SweptPose& pose :
           sweep_along(world.tracks, world.tracks.id_of(track), size, {}).poses) {
        if (track.open[size] && !is_wide_sweep(track, size) &&
            (track.is_turn || pose.along.from >= 0.0F)) {
          poses.push_back(pose);
          bounds.push_back(pose.bounds);
        }
      }
    }
  }
  const StaticGrid traffic(bounds);
  paved.for_each_link([&](Point3 from, Point3 to, bool crossing) {
    const Box way = box_along(from.at, to.at, 0.85F);
    const Interval levels{min(from.y, to.y) + 0.5F, max(from.y, to.y) + 1.8F};
    bool clear = !world.walls.touch(way, levels) && !world.walls.enclose(from.at, levels);
    traffic.query(bounds_of(way), [&](std::uint32_t index) {
      const SweptPose& pose = poses[index];
      clear = clear && (crossing || std::abs(pose.y - from.y) > 2.0F || !overlap(pose.body, way));
    });
    EXPECT_TRUE(clear) << world.level.name << " at " << from.at.x << ", " << from.at.z;
  });
  for (const Door& door : paved.pavements.doors) {
    EXPECT_EQ(
        world.walls.trace(door.place.raised(1), paved.pavements.nodes[door.node].place.raised(1)),
        1.0F);
    EXPECT_FALSE(paved.pavements.on_carriageway(door.place.at));
  }
}

TEST(Pavements, RunOnBothSidesWithANodeEverySixMetres) {
  const PavedWorld paved(levels::cross(false));
  for (const float side : {-1.0F, 1.0F}) {
    const PavementNode& node = paved.pavements.nodes[paved.node({side * 5.7F, 100})];
    EXPECT_NEAR(node.place.at.x, side * (3.5F + 2.2F), 1e-3F);
    ASSERT_EQ(node.links.size(), 2U);
    EXPECT_NEAR(node.links[0].length, 5.9F, 0.1F);
  }
  EXPECT_EQ(paved.pavements.component_sizes.size(), 1U);
  expect_clear_links(paved);
}

TEST(Pavements, EachArmHasACrossingTwoMetresFromTheBox) {
  const PavedWorld paved(levels::cross(true));
  EXPECT_EQ(paved.crossings(), 4);
  paved.for_each_link([&](Point3 from, Point3 to, bool crossing) {
    const Vec2 middle = lerp(from.at, to.at, 0.5F);
    EXPECT_EQ(paved.pavements.on_carriageway(middle), crossing);
    if (crossing) {
      EXPECT_NEAR(length(middle), 3.5F + 1.5F + 2.0F, 1e-3F);
    }
  });
}

TEST(Pavements, GoRoundADeadEndWithoutCrossing) {
  const PavedWorld paved(levels::straight());
  EXPECT_EQ(paved.crossings(), 0);
  EXPECT_EQ(paved.pavements.component_sizes.size(), 1U);
  expect_clear_links(paved);
}

TEST(Pavements, StepRoundAPillarAndALamp) {
  Level level = levels::straight();
  const PavedWorld plain(level);
  const Vec2 pillar = plain.at(plain.node({5.7F, 100}));
  const Vec2 lamp = plain.at(plain.node({5.7F, 200}));
  level.structures = {{.at = pillar, .length = 1, .width = 1, .height = 3}};
  level.spots = {{SpotKind::lamp, lamp}};
  const PavedWorld paved(level);
  EXPECT_NEAR(distance(paved.at(paved.node(pillar)), pillar), 1.65F, 0.16F);
  EXPECT_GT(distance(paved.at(paved.node(lamp)), lamp), 0.6F);
  EXPECT_EQ(paved.pavements.component_sizes.size(), 1U);
  expect_clear_links(paved);
}

TEST(Pavements, CrossABridgeOnItsDeck) {
  const PavedWorld paved(levels::flyover(6));
  const PavementNode& above = paved.pavements.nodes[paved.node({0, 5.5F}, 6)];
  EXPECT_FLOAT_EQ(above.place.y, 6.0F);
  EXPECT_EQ(above.component, paved.pavements.nodes[paved.node({-134, 5.7F})].component);
  EXPECT_NE(above.component, paved.pavements.nodes[paved.node({5.7F, 0})].component);
}

TEST(Pavements, CrossBothHalvesOfADividedRoadAtOnce) {
  const PavedWorld paved(levels::divided_avenue(4.5F, false));
  EXPECT_EQ(paved.pavements.component_sizes.size(), 1U);
  expect_clear_links(paved);
}

TEST(Pavements, ADirtTrackHasNone) {
  Level level = levels::straight();
  level.roads[0].kind = RoadKind::dirt;
  EXPECT_TRUE(PavedWorld(level).pavements.nodes.empty());
}

TEST(Pavements, ADoorIsOnTheSideThatFacesThePavement) {
  Level level = levels::straight();
  level.buildings = {house({10, 100}, {30, 110}), house({-10, 100}, {-30, 110}),
                     house({60, 0}, {70, 10})};
  const PavedWorld paved(level);
  ASSERT_EQ(paved.pavements.doors.size(), 2U) << "the third is too far off";
  EXPECT_LT(distance(paved.pavements.doors[0].place.at, {8.8F, 105}), 1e-3F);
  EXPECT_LT(distance(paved.pavements.doors[1].place.at, {-8.8F, 105}), 1e-3F);
  EXPECT_EQ(paved.pavements.doors[1].outward, (Vec2{1, 0}));
}

TEST(Pavements, SpotsAndBusStopsFaceTheRoad) {
  Level level = levels::straight();
  level.spots = {{SpotKind::bench, {-9, 50}}, {SpotKind::tree, {1, 70}}};
  level.bus_stops = {{"", {2.5F, 300}}};
  const PavedWorld paved(level);
  const std::vector<Spot>& spots = paved.pavements.spots;
  ASSERT_EQ(spots.size(), 2U) << "nobody walks to a tree in the road";
  EXPECT_NEAR(spots[0].facing.x, 1.0F, 1e-3F);
  EXPECT_EQ(spots[1].kind, SpotKind::bus_stop);
  EXPECT_LT(distance(spots[1].place.at, {4.5F, 300}), 1e-3F);
  EXPECT_NEAR(spots[1].facing.x, -1.0F, 1e-3F);
}

TEST(Pavements, RoutesAreShortAndDoNotDependOnEarlierQueries) {
  const PavedWorld paved({.grid = 4});
  const std::uint32_t goal = paved.node({100, 144.3F});
  PavementRoutes used(paved.pavements);
  float walked = 0.0F;
  std::uint32_t node = paved.node({-100, -144.3F});
  for (const PavementLink* link = nullptr; walked < 1000 && node != goal; node = link->to) {
    link = used.next_toward(node, goal);
    ASSERT_NE(link, nullptr);
    EXPECT_EQ(link, PavementRoutes(paved.pavements).next_toward(node, goal));
    walked += link->length;
  }
  EXPECT_NEAR(walked, 485.0F, 10.0F);
  EXPECT_EQ(used.next_toward(goal, goal), nullptr);
}

TEST(Districts, TheFirstThatContainsAPointWins) {
  const Level level{.districts = {{.name = "round", .centre = {10, 0}, .radius = 5},
                                  {.name = "square", .outline = house({0, -9}, {40, 9}).outline}}};
  EXPECT_EQ(district_at(level, {12, 0})->name, "round");
  EXPECT_EQ(district_at(level, {20, 0})->name, "square");
  EXPECT_EQ(district_at(level, {50, 0}), nullptr);
}

TEST(Districts, MistakesInALevelAreNamed) {
  const auto refused = [](const Level& level, const char* words) {
    EXPECT_THAT([&] { check_level(level, "level"); }, ThrowsMessage<FieldError>(HasSubstr(words)));
  };
  refused({.grid = 3, .town = 1}, "one or the other");
  refused({.spots = {{SpotKind::bus_stop}}}, "'bus_stops'");
  refused({.districts = {{"nowhere"}}}, "either an 'outline'");
  refused({.districts = {{.radius = 9, .pedestrians = {.jogger = -1}}}}, "pedestrians.jogger");
}

TEST(Town, HasAllThatACrowdNeedsInOneConnectedComponent) {
  for (const std::uint32_t seed : {1U, 2U, 3U}) {
    const PavedWorld paved({.town = seed});
    Level level = paved.world.level;
    level.town.reset();
    check_level(level, level.name);
    EXPECT_NEAR(static_cast<int>(level.buildings.size()), 900, 50);
    EXPECT_GT(paved.pavements.doors.size(), level.buildings.size() * 95 / 100);
    EXPECT_GT(paved.share_in_walks_of(paved.pavements.nodes.size() / 2), 0.99F);
    EXPECT_EQ(district_at(level, {})->name, "Downtown");
    EXPECT_LE(level.pieces.size(), 40U);
    EXPECT_EQ(std::ranges::count(level.spawn_points, SpawnRole::traffic, &LevelSpawnPoint::role),
              0);
    EXPECT_EQ(std::ranges::count_if(level.roads, [](const auto& road) { return road.y > 0; }), 3);
    for (const SpotKind kind :
         {SpotKind::bench, SpotKind::kiosk, SpotKind::stall, SpotKind::bus_stop, SpotKind::lamp,
          SpotKind::tree, SpotKind::hydrant}) {
      EXPECT_GE(std::ranges::count(paved.pavements.spots, kind, &Spot::kind), 10) << name_of(kind);
    }
    expect_clear_links(paved);
  }
}

TEST(Town, EveryLaneOfEverySeedIsOpenToCars) {
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    const World world({.drive_on = seed % 2 == 0 ? Side::left : Side::right, .town = seed}, {}, {});
    EXPECT_NEAR(static_cast<int>(world.level.buildings.size()), 900, 100) << seed;
    for (const Track& lane : world.tracks.lanes()) {
      EXPECT_TRUE(lane.open.car) << seed << ": " << lane.line.front().at.x << ", "
                                 << lane.line.front().at.z;
    }
  }
}

TEST(Town, HasGaragesAndOnlySolidFurnitureThatBlocksNoDoor) {
  for (const std::uint32_t seed : {4U, 77U, 901U}) {
    const PavedWorld paved({.town = seed});
    const World& world = paved.world;
    EXPECT_EQ(world.level.garages.size(), 6U) << seed;
    for (const LevelGarage& garage : world.level.garages) {
      EXPECT_FALSE(world.walls.touch(Box{garage.at}.grown(3.0F), {0.1F, 3.0F})) << seed;
    }
    for (const LevelSpot& spot : world.level.spots) {
      EXPECT_TRUE(world.walls.touch(Box{spot.at}.grown(0.05F), {0.1F, 0.4F})) << seed;
    }
    for (const Door& door : paved.pavements.doors) {
      EXPECT_FALSE(
          world.walls.touch(box_along(door.place.at, paved.at(door.node), 0.35F), {0.3F, 1.8F}))
          << seed << ": " << door.place.at.x << ", " << door.place.at.z;
    }
  }
}

TEST(Town, IsTheSameForASeedAndDiffersBetweenSeeds) {
  const auto corners = [](std::uint32_t seed) {
    std::vector<Vec2> all;
    for (const LevelBuilding& building : expand_town({.town = seed}).buildings) {
      all.push_back(building.outline[0]);
    }
    return all;
  };
  EXPECT_EQ(corners(1), corners(1));
  EXPECT_NE(corners(1), corners(2));
}

TEST(Pavements, KeepClearOnEveryImportedMap) {
  const char* folder = std::getenv("LOCKSTEP_TEST_DATA");  // NOLINT(concurrency-mt-unsafe)
  if (folder == nullptr) {
    GTEST_SKIP() << "set LOCKSTEP_TEST_DATA to a folder with maps in osm/";
  }
  for (const auto& map : std::filesystem::directory_iterator(std::string(folder) + "/osm")) {
    const PavedWorld paved(osm::import_map(map.path(), Side::right).level);
    expect_clear_links(paved);
    EXPECT_GT(paved.share_in_walks_of(100), 0.75F) << map.path();
  }
}

}  // namespace
}  // namespace lockstep
