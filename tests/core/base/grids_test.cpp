#include <gtest/gtest.h>

#include <algorithm>

#include "core/base/moving_grid.h"
#include "core/base/random.h"
#include "core/base/static_grid.h"

namespace lockstep {
namespace {

TEST(MovingGrid, AQueryOfAPileStopsWhenItIsTold) {
  MovingGrid grid;
  grid.reset(1000);
  for (std::uint32_t item = 0; item < 1000; ++item) {
    grid.insert(item, bounds_around({}, 1.0F));
  }
  int visits = 0;
  grid.query_while(bounds_around({}, 1.0F), [&](std::uint32_t /*item*/) { return ++visits < 5; });
  EXPECT_EQ(visits, 5);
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
  }
}

}  // namespace
}  // namespace lockstep
