#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

#include "core/ai/toolkit/schedule/schedule.h"
#include "tests/support/city_run.h"
#include "tools/city/import/import.h"

namespace lockstep {
namespace {

using Appearance = std::tuple<std::string, float, float>;

/// The role and the place of each person of the first fill, and how many dogs came with them.
std::pair<std::vector<Appearance>, int> first_fill(bool dogs, std::uint64_t seed) {
  TestSetup setup{.level = {.grid = 4}, .crowd = {.people = 40, .dogs = dogs}, .viewers = {{}}};
  CityRun run(setup, seed);
  std::vector<Appearance> people;
  int dogs_out = 0;
  run.run(2, [&] {
    for (const Event& event : run.seen.events) {
      if (event.type == event_type::spawn && event.kind == "pedestrian") {
        const auto entity =
            std::ranges::find(run.seen.entities, event.subject, &ObservedEntity::id);
        people.emplace_back(entity->role.view(), event.position.x, event.position.z);
      }
      dogs_out += event.type == event_type::spawn && event.kind == "dog" ? 1 : 0;
    }
  });
  return {people, dogs_out};
}

TEST(Crowd, TheFirstFillIsTheSameWithDogsAsWithout) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const auto [with, dogs] = first_fill(true, seed);
    const auto [without, none] = first_fill(false, seed);
    EXPECT_EQ(with.size(), 40);
    EXPECT_EQ(with, without) << "seed " << seed;
    EXPECT_GE(dogs, 3);
    EXPECT_EQ(none, 0);
  }
}

TEST(CrowdSoak, TenMinutesInTheTownAreSmoothAndNobodyIsHit) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    SCOPED_TRACE(seed);
    CityRun run({.level = {.town = 1}, .traffic = {40}, .crowd = {40}, .viewers = {{}}}, seed);
    run.run(600);
    EXPECT_GT(run.traffic().samples, 39 * 600 * 20);
    EXPECT_LT(run.traffic().accel_over5_share, 0.005);
    EXPECT_EQ(run.traffic().hard_flips, 0);
    EXPECT_THAT(run.events("hit"), testing::IsEmpty());
  }
}

/// Whether a place is on a crossing, or as far beside it as the way round a car that stands on it.
bool is_at_a_crossing(Point3 place, const Pavements& pavements) {
  return std::ranges::any_of(pavements.nodes, [&](const PavementNode& node) {
    return std::ranges::any_of(node.links, [&](const PavementLink& link) {
      return link.crossing &&
             contains(box_along(node.place.at, pavements.nodes[link.to].place.at, 5.0F), place.at);
    });
  });
}

TEST(CrowdSoak, OnRealMapsPeopleKeepOutOfBuildingsAndOffTheRoadsButToCross) {
  const char* data = std::getenv("LOCKSTEP_TEST_DATA");  // NOLINT(concurrency-mt-unsafe)
  if (data == nullptr) {
    GTEST_SKIP() << "set LOCKSTEP_TEST_DATA to a folder with maps in osm/";
  }
  int samples = 0;
  for (const auto& map : std::filesystem::directory_iterator(std::string(data) + "/osm")) {
    SCOPED_TRACE(map.path());
    CityRun run({.level = osm::import_map(map.path(), Side::right).level,
                 .traffic = {40, true},
                 .crowd = {40, true}});
    const World& world = run.city.sim().world();
    const Pavements pavements(world, {});
    int astray = 0;
    for (int second = 0; second < 300; ++second) {
      run.run(1);
      for (const ObservedEntity& each : run.seen.entities) {
        const Point3 feet{each.position, each.y};
        if (each.kind == "pedestrian") {
          ++samples;
          ASSERT_FALSE(world.walls.enclose(feet.at, {feet.y + 0.5F, feet.y + 1.8F}));
          astray +=
              pavements.carriageways.cover(feet) && !is_at_a_crossing(feet, pavements) ? 1 : 0;
        }
      }
    }
    EXPECT_EQ(astray, 0);
  }
  EXPECT_GT(samples, 10'000);
}

std::string activity_at(std::string_view schedule, int hour, int minute) {
  const std::vector<ScheduleEntry> hours = read_schedule(schedule, {}, "actor");
  const std::optional<std::size_t> index = active_entry(hours, hour * 60 + minute);
  return index ? std::string(name_of(hours[*index].activity)) : "none";
}

TEST(Schedules, TimedHoursInterruptAShiftAndEndWithIt) {
  constexpr std::string_view day = "06:00 post 9 -12; 06:50/60+15 break 4 -10; 18:00 home 45 -35";
  EXPECT_EQ(activity_at(day, 3, 0), "home");
  EXPECT_EQ(activity_at(day, 6, 49), "post");
  EXPECT_EQ(activity_at(day, 6, 50), "break");
  EXPECT_EQ(activity_at(day, 7, 5), "post");
  EXPECT_EQ(activity_at(day, 17, 59), "break");
  EXPECT_EQ(activity_at(day, 18, 0), "home");
  EXPECT_EQ(activity_at(day, 18, 55), "home");
  EXPECT_EQ(activity_at(day, 6, 2), "post");
  EXPECT_EQ(activity_at("23:50+20 SIT 0 0\r\n", 0, 5), "sit");
  EXPECT_EQ(activity_at("23:50+20 sit 0 0;", 0, 10), "none");
}

TEST(Schedules, AMalformedOneNamesTheEntryAtFault) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"25:00 post 1 2", "'25:00' is not a time of day"},
      {"07:00 pots 1 2", "did you mean 'post'"},
      {"07:00 post 1", "two numbers"},
      {"07:00 home", "takes one place"},
      {"07:00 post 1 nan", "'nan' is not a number"},
      {"07:00/10+15 break 1 2", "a longer period"},
      {"07:00/60 break 1 2", "needs a length"},
      {"07:00/0+15 break 1 2", "more than 0 minutes"},
      {"06:00 sit 1 2", "another untimed entry"},
      {"07:00", "expected a time"},
  };
  for (const auto& [entry, cause] : faults) {
    const std::string text =
        std::string("06:00 post 0 0; ").append(entry).append("; 18:00 home 0 0");
    EXPECT_THAT([&] { read_schedule(text, {}, "actors[0]"); },
                testing::ThrowsMessage<FieldError>(testing::AllOf(
                    testing::HasSubstr(std::string("actors[0].schedule: entry 2, '").append(entry)),
                    testing::HasSubstr(cause))));
  }
}

}  // namespace
}  // namespace lockstep
