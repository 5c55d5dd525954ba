#include <gtest/gtest.h>

#include <algorithm>

#include "core/base/moving_grid.h"
#include "core/base/random.h"
#include "core/base/static_grid.h"

namespace lockstep {
namespace {

TEST(MovingGrid, AQueryOfAPileStopsWhenItIsTold) {
  MovingGrid grid;
  for (std::uint32_t item = 0; item < 1000; ++item) {
    grid.add(bounds_around({}, 1.0F), {});
  }
  int visits = 0;
  grid.query_while(bounds_around({}, 1.0F), [&](std::uint32_t /*item*/) { return ++visits < 5; });
  EXPECT_EQ(visits, 5);
}

std::vector<std::uint32_t> found_in(const MovingGrid& grid, const Bounds& area) {
  std::vector<std::uint32_t> found;
  grid.query(area, [&](std::uint32_t item) { found.push_back(item); });
  return found;
}

// A restored run has a fresh grid, and must go on as the original does.
TEST(MovingGrid, AnswersAsAFreshOneHoweverItsItemsGotThere) {
  Random random{2};
  const auto any_vector = [&](float size) {
    const float x = random.between(-size, size);
    return Vec2{x, random.between(-size, size)};
  };
  std::vector<Vec2> places(60);
  std::vector<Vec2> velocities(places.size());
  std::ranges::generate(places, [&] { return any_vector(70.0F); });
  std::ranges::generate(velocities, [&] { return any_vector(12.0F); });
  MovingGrid grid;
  grid.resize(places.size());
  int alone = 0;
  for (int tick = 0; tick < 200; ++tick) {
    MovingGrid fresh;
    for (std::uint32_t item = 0; item < places.size(); ++item) {
      places[item] += velocities[item] * (1.0F / 60.0F);
      grid.move(item, bounds_around(places[item], 2.0F), velocities[item]);
      fresh.add(bounds_around(places[item], 2.0F), {});
    }
    grid.refresh();
    const Bounds area = bounds_around(any_vector(70.0F), 40.0F);
    ASSERT_EQ(found_in(grid, area), found_in(fresh, area));
    for (std::uint32_t item = 0; item < places.size(); ++item) {
      alone += grid.is_alone(item) ? 1 : 0;
      ASSERT_TRUE(!grid.is_alone(item) || found_in(fresh, grid.bounds(item)).size() == 1);
    }
  }
  EXPECT_GT(alone, 5000);
}

TEST(StaticGrid, FindAllGivesWhatAQueryVisitsInItsOrder) {
  Random random = Random::stream(1, "grid");
  const auto draw = [&] {
    const Vec2 centre{random.uniform() * 2000.0F, random.uniform() * 2000.0F};
    return bounds_around(centre, square(random.uniform()) * 300.0F);
  };
  std::vector<Bounds> items(200);
  std::ranges::generate(items, draw);
  const StaticGrid grid(items);
  for (int round = 0; round < 200; ++round) {
    const Bounds area = draw();
    std::vector<std::uint32_t> visited;
    grid.query(area, [&](std::uint32_t index) { visited.push_back(index); });
    EXPECT_EQ(grid.find_all(area), visited);
    EXPECT_EQ(grid.any_in(area), !visited.empty());
  }
}

}  // namespace
}  // namespace lockstep
