// The traffic as a whole: where cars come and go, and how smoothly they all flow.

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <map>

#include "core/city/city_game.h"
#include "core/contract/hasher.h"
#include "core/contract/snapshot.h"
#include "tests/support/city_run.h"
#include "tests/support/levels.h"
#include "tools/app/scenario/read_scenario.h"
#include "tools/city/import/import.h"

namespace lockstep {
namespace {

Level junction_level() {
  const Scenario scenario =
      read_scenario(CityGame(), LOCKSTEP_SOURCE_DIR "/scenarios/traffic/junction-16.toml");
  return from_value<CitySetup>(decode(scenario.spec.setup)).level;
}

void expect_sixteen_cars_flow(const Level& level) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    SCOPED_TRACE(seed);
    CityRun run({.level = level, .traffic = {16, true}}, seed);
    run.run(120);
    const DefaultFigures figures = run.traffic();
    EXPECT_EQ(run.seen.entities.size(), 16U);
    EXPECT_LT(figures.accel_p99, 4.0);
    EXPECT_LT(figures.accel_over5_share, 0.001);
    EXPECT_EQ(figures.hard_flips, 0U);
    EXPECT_EQ(figures.collisions, 0U);
    EXPECT_EQ(figures.stuck_removed, 0U);
    EXPECT_GE(figures.mean_speed, 5.0);
  }
}

TEST(Flow, SixteenCarsAreSmoothOnTheJunctionLevel) { expect_sixteen_cars_flow(junction_level()); }

TEST(Flow, SixteenCarsAreSmoothOnTheSmallGrid) { expect_sixteen_cars_flow({.grid = 3}); }

TEST(Flow, SixteenCarsAreSmoothDrivingOnTheLeft) {
  expect_sixteen_cars_flow({.drive_on = Side::left, .grid = 3});
}

// Fault 15. At 10 m the two junctions share a box; at 20 m a car can wait between them, but no bus.
TEST(Flow, BusesDoNotLockJunctionsThatLieCloseTogether) {
  for (const float apart : {10.0F, 20.0F}) {
    for (const bool signalled : {false, true}) {
      SCOPED_TRACE(testing::Message() << apart << " m, signalled " << signalled);
      CityRun run(
          {.level = levels::divided_avenue(apart, signalled),
           .traffic = {12, true, {VehicleClass::bus, VehicleClass::bus, VehicleClass::sedan}}});
      run.run(240);
      const std::size_t crossed = run.events(event_type::junction_crossing).size();
      int buses_on_the_avenue = 0;
      run.run(60, [&] {
        for (const ObservedEntity& car : run.seen.entities) {
          buses_on_the_avenue +=
              car.class_ == Name("bus") && std::abs(car.position.z) < apart && car.speed > 2.0F ? 1
                                                                                                : 0;
        }
      });
      EXPECT_GT(buses_on_the_avenue, 0);
      EXPECT_GT(run.events(event_type::junction_crossing).size(), crossed + 12);
      EXPECT_GT(run.traffic().mean_speed, 3.0);
      EXPECT_EQ(run.traffic().collisions, 0U);
      EXPECT_EQ(run.traffic().stuck_removed, 0U);
    }
  }
}

TEST(Flow, NoCarClaimsAWholeWarrenOfCloseJunctions) {
  CityRun run({.level = {.grid = 5, .block = 30}, .traffic = {20, true, {VehicleClass::sedan}}});
  run.run(300);
  EXPECT_GT(run.events(event_type::junction_crossing).size(), 400U);
  EXPECT_EQ(run.traffic().collisions, 0U);
  EXPECT_LE(run.traffic().stuck_removed.value_or(99), 1U);  // one a car-hour
}

TEST(Flow, NobodyIsStarvedOnACrowdedGrid) {
  for (std::uint64_t seed = 1; seed <= 2; ++seed) {
    CityRun run({.level = {.grid = 3, .block = 60, .lanes = 2}, .traffic = {40, true}}, seed);
    run.run(600);
    EXPECT_LE(run.traffic().stuck_removed, 6U) << "one for each car-hour";
    EXPECT_EQ(run.traffic().collisions, 0U);
  }
}

TEST(FlowSoak, AHundredCarsDriveEachRealTownForTenMinutes) {
  const char* data = std::getenv("LOCKSTEP_TEST_DATA");  // NOLINT(concurrency-mt-unsafe)
  if (data == nullptr) {
    GTEST_SKIP() << "set LOCKSTEP_TEST_DATA to a folder with maps in osm/";
  }
  int towns = 0;
  for (const auto& map : std::filesystem::directory_iterator(std::string(data) + "/osm")) {
    SCOPED_TRACE(map.path());
    const Side side =
        map.path().filename().string().find("_gb") != std::string::npos ? Side::left : Side::right;
    CityRun run({.level = osm::import_map(map.path(), side).level, .traffic = {100, true}});
    run.run(600);
    const DefaultFigures figures = run.traffic();
    const double car_hours = static_cast<double>(figures.samples) / 20.0 / 3600.0;
    EXPECT_GT(car_hours, 16.0);
    EXPECT_LT(figures.accel_over5_share, 0.005);
    EXPECT_GE(figures.mean_speed, 3.0);
    EXPECT_LE(
        static_cast<double>(figures.collisions.value_or(99) + figures.stuck_removed.value_or(99)),
        0.2 * car_hours);
    EXPECT_LT(figures.longest_wait, 300.0);
    ++towns;
  }
  EXPECT_GT(towns, 0);
}

TEST(Population, CarsAppearOneATickInARingAndGoWhenFar) {
  CityRun run({.level = {.grid = 9}, .traffic = {30}, .viewers = {{40, 0}}});
  run.run(90, [&] {
    int spawned = 0;
    for (const Event& event : run.seen.events) {
      const float away = distance(event.position, {40, 0});
      if (event.type == event_type::spawn) {
        ASSERT_EQ(++spawned, 1);
        ASSERT_TRUE(away >= 59.9F && away <= 220.1F) << away;
        for (const ObservedEntity& other : run.seen.entities) {
          ASSERT_TRUE(other.id == event.subject ||
                      distance(other.position, event.position) > 13.7F);
        }
      } else if (event.type == event_type::despawn) {
        ASSERT_NEAR(away, 260.0F, 0.3F);
      }
    }
  });
  EXPECT_GE(run.seen.entities.size(), 29U);
  EXPECT_GT(run.events(event_type::despawn).size(), 10U);
}

TEST(Population, WithNobodyThereThereAreNoCars) {
  CityRun run({.level = {.grid = 5}, .traffic = {10}, .players = {{}}});
  run.run(2);
  EXPECT_EQ(run.seen.entities.size(), 11U);
  run.step({roster::Leave{1}});
  run.run(1);
  EXPECT_TRUE(run.seen.entities.empty());
}

TEST(Population, CarsLeaveWhereAOneWayRoadEnds) {
  Level level = levels::straight();
  level.roads[0].one_way = true;
  CityRun run({.level = level, .traffic = {5, true}});
  run.run(120);
  EXPECT_GT(run.events(event_type::despawn).size(), 10U);
  EXPECT_EQ(run.traffic().stuck_removed, 0U);
  EXPECT_GT(run.traffic().mean_speed, 5.0);
}

TEST(Population, TrafficWithNoLaneToDriveOnIsRefused) {
  Level level = levels::straight();
  level.buildings = {{{{-9, 300}, {9, 300}, {9, 310}, {-9, 310}}}};
  EXPECT_THROW(CityRun({.level = level, .traffic = {4, true}}), FieldError);
}

TEST(Population, TheMixIsMostlyCarsAndNeverThePolice) {
  CityRun run({.level = {.grid = 12, .block = 150}, .traffic = {600, true}});
  run.run(12);
  std::map<std::string_view, int> counts;
  for (const ObservedEntity& car : run.seen.entities) {
    ++counts[car.class_.view()];
  }
  EXPECT_GT(counts["compact"] + counts["sedan"], 280);
  EXPECT_GT(counts["bus"], 8);
  EXPECT_EQ(counts["police"] + counts["tractor"], 0);
}

TEST(Population, CountryRoadsHaveTheirOwnMixAndDirtTracksNoSpawns) {
  Level level = levels::cross(false);
  level.roads[0].kind = level.roads[2].kind = RoadKind::country;
  level.roads[1].kind = level.roads[3].kind = RoadKind::dirt;
  CityRun run({.level = level, .traffic = {12, true}});
  run.run(1);
  ASSERT_EQ(run.seen.entities.size(), 12U);
  for (const ObservedEntity& car : run.seen.entities) {
    EXPECT_LT(std::abs(car.position.x), 2.0F);
    EXPECT_NE(std::string_view("pickup tractor suv sedan").find(car.class_.view()),
              std::string_view::npos);
  }
}

TEST(City, ARestoredRunGoesOnTheSame) {
  const TestSetup setup{.level = {.grid = 3}, .traffic = {24, true}};
  City unbroken(setup.build(), {}, 3);
  Hasher expected(unbroken);
  for (int restart = 0; restart < 20; ++restart) {
    City resumed(setup.build(), {}, 3);
    restore(resumed, take_snapshot(unbroken));
    Hasher actual(resumed);
    for (int tick = 0; tick < 131; ++tick) {
      unbroken.step(TickInput{});
      resumed.step(TickInput{});
      ASSERT_EQ(actual.update(), expected.update());
    }
  }
}

TEST(City, TrafficThatDoesNotFitTheSimulationIsRefusedOnRestore) {
  const std::vector<std::function<void(traffic::TrafficState&)>> faults{
      [](traffic::TrafficState& state) { state.drivers[0].body = EntityId{99}; },
      [](traffic::TrafficState& state) { state.ex_drivers.push_back({EntityId{99}}); },
      [](traffic::TrafficState& state) { state.left_cars.push_back({EntityId{99}}); },
  };
  for (const auto& spoil : faults) {
    City city(TestSetup{.level = levels::straight(), .vehicles = {driven({1.75F, 50}, 0)}}.build(),
              {}, 1);
    traffic::TrafficDirector restored = city.traffic();
    restored.check_restored();
    spoil(restored.state.value());
    EXPECT_THROW(restored.check_restored(), Error);
  }
}

TEST(City, PlayersFindAPlaceWhereEveryLaneIsShort) {
  const CityRun run({.level = {.grid = 2, .block = 30}, .players = {{}, {}}});
  ASSERT_EQ(run.seen.entities.size(), 2U);
  for (const ObservedEntity& car : run.seen.entities) {
    EXPECT_NEAR(max(std::abs(car.position.x), std::abs(car.position.z)), 15.0F, 1.8F);
  }
}

TEST(City, AScriptedPlayerLapsItsRouteAndStopsForWhatIsInFront) {
  const roster::ScriptStep lap{
      .route = {{-48.25F, 48.25F}, {48.25F, 48.25F}, {48.25F, -48.25F}, {-48.25F, -48.25F}},
      .loop = true};
  CityRun run({.level = {.grid = 2}, .players = {{.at = Vec2{-48.25F, 0}, .script = {lap}}}});
  run.run(200, [&] {
    ASSERT_NEAR(max(std::abs(run.car().position.x), std::abs(run.car().position.z)), 47.5F, 2.5F);
  });
  EXPECT_GT(run.car().speed, 3.0F);
  run.step({traffic::SpawnCar{.at = {0, 48.25F}, .heading = 90},
            traffic::SpawnCar{.at = {0, -48.25F}, .heading = 270}});
  run.run(40);
  EXPECT_EQ(run.car().speed, 0.0F);
  EXPECT_NEAR(std::abs(run.car().position.x), 4.6F + 2.5F, 0.5F);
}

}  // namespace
}  // namespace lockstep
