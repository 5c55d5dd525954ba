#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <set>

#include "core/base/box.h"
#include "core/base/moving_grid.h"
#include "core/base/polyline.h"
#include "core/base/random.h"
#include "core/base/static_grid.h"
#include "core/base/text.h"
#include "core/base/trig.h"

namespace lockstep {
namespace {

TEST(Trigonometry, AgreesWithTheLibraryToAMillionth) {
  for (int step = -7000; step <= 7000; ++step) {
    const float angle = 0.001F * static_cast<float>(step);
    const double x = std::sin(double{angle});
    const double z = std::cos(double{angle});
    ASSERT_NEAR(sine(angle), x, 1e-6) << angle;
    ASSERT_NEAR(cosine(angle), z, 1e-6) << angle;
    ASSERT_NEAR(heading_of({static_cast<float>(x), static_cast<float>(z)}), std::atan2(x, z), 1e-6)
        << angle;
  }
}

TEST(Trigonometry, HeadingsTurnFromNorthTowardEast) {
  EXPECT_EQ(direction_of(0.0F), (Vec2{0.0F, 1.0F}));
  EXPECT_NEAR(direction_of(0.5F * pi).x, 1.0F, 1e-6F);
  EXPECT_EQ(right_of({0.0F, 1.0F}), (Vec2{1.0F, 0.0F}));
}

TEST(Random, IsSplitMix64) {
  Random random{1234567};
  EXPECT_EQ(random.next(), 6457827717110365317ULL);
  EXPECT_EQ(random.next(), 3203168211198807973ULL);
}

TEST(Random, EachSeedAndNameHasItsOwnStream) {
  const std::set<std::uint64_t> firsts{Random::stream(1, "traffic").next(),
                                       Random::stream(2, "traffic").next(),
                                       Random::stream(1, "crowd").next()};
  EXPECT_EQ(firsts.size(), 3U);
}

TEST(Random, DrawsInProportionAndNeverAZeroWeight) {
  Random random{1};
  const std::array weights{1.0F, 0.0F, 3.0F, 0.0F};
  std::array<int, 4> drawn{};
  for (int draw = 0; draw < 8000; ++draw) {
    ++drawn.at(random.weighted(weights));
  }
  EXPECT_NEAR(drawn[0], 2000, 150);
  EXPECT_EQ(drawn[1] + drawn[3], 0);
  EXPECT_EQ(random.weighted(std::array{0.0F, 0.0F}), 2U);
}

TEST(Box, TouchFindsTheAxisOfLeastPenetration) {
  const Box car{{0.0F, 0.0F}, {0.0F, 1.0F}, 2.0F, 1.0F};
  const Penetration rear_end =
      touch(car, {{0.5F, 3.9F}, {0.0F, 1.0F}, 2.0F, 1.0F}).value_or(Penetration{});
  EXPECT_EQ(rear_end.normal, (Vec2{0.0F, 1.0F}));
  EXPECT_NEAR(rear_end.depth, 0.1F, 1e-5F);
  EXPECT_NEAR(rear_end.point.x, 0.25F, 0.02F);
  EXPECT_FALSE(touch(car, {{2.4F, 3.4F}, direction_of(0.75F * pi), 2.0F, 1.0F}));
}

TEST(Polyline, MeasuresAlongAndGoesStraightOnPastItsEnds) {
  const Polyline line(std::vector<Vec2>{{0, 0}, {0, 10}, {0, 10}, {10, 10}});
  EXPECT_EQ(line.length(), 20.0F);
  EXPECT_EQ(line.at(15.0F).at, (Vec2{5, 10}));
  EXPECT_EQ(line.at(-2.0F).at, (Vec2{0, -2}));
  EXPECT_EQ(line.at(22.0F).at, (Vec2{12, 10}));
  EXPECT_EQ(line.nearest({7, 3}).along, 3.0F);
  EXPECT_NEAR(line.shifted(1.0F).length(), 18.0F, 1e-4F);
}

TEST(Grids, FindEachOverlappingItemExactlyOnce) {
  Random random{5};
  const auto any_bounds = [&] {
    const float x = random.between(-300.0F, 300.0F);
    const float z = random.between(-300.0F, 300.0F);
    return bounds_around({x, z}, random.between(0.0F, 60.0F));
  };
  std::vector<Bounds> items(200);
  MovingGrid moving;
  for (Bounds& item : items) {
    moving.add(item = any_bounds(), {});
  }
  const StaticGrid fixed(items);
  for (int query = 0; query < 100; ++query) {
    const Bounds area = any_bounds();
    std::vector<int> from_fixed(items.size());
    std::vector<int> from_moving(items.size());
    fixed.query(area, [&](std::uint32_t index) { ++from_fixed[index]; });
    moving.query(area, [&](std::uint32_t index) { ++from_moving[index]; });
    for (std::size_t index = 0; index < items.size(); ++index) {
      ASSERT_EQ(from_fixed[index], overlap(items[index], area) ? 1 : 0);
      ASSERT_EQ(from_moving[index], from_fixed[index]);
    }
  }
}

TEST(Grids, FindTheSameWithAnEmptyRegionCache) {
  Random random{6};
  std::vector<Bounds> items(60);
  for (Bounds& item : items) {
    const float x = std::floor(random.between(-100.0F, 100.0F));
    const float z = std::floor(random.between(-100.0F, 100.0F));
    item = bounds_around({x, z}, 3.0F);
  }
  const StaticGrid grid(items);
  EmptyRegionCache known;
  int spared = 0;
  int met = 0;
  // In whole metres, so that edges touch exactly.
  for (int step = 0; step < 40'000; ++step) {
    const int row = step / 200;
    const int column = row % 2 == 0 ? step % 200 : 199 - step % 200;
    const Bounds area =
        bounds_around({static_cast<float>(column - 100), static_cast<float>(row - 100)}, 1.0F);
    std::vector<std::uint32_t> plain;
    std::vector<std::uint32_t> quick;
    spared += known.holds(area) ? 1 : 0;
    grid.query(area, [&](std::uint32_t index) { plain.push_back(index); });
    grid.query(area, {row % 2 == 0 ? 1.0F : -1.0F, 0.0F}, known,
               [&](std::uint32_t index) { quick.push_back(index); });
    ASSERT_EQ(quick, plain) << step;
    met += plain.empty() ? 0 : 1;
  }
  EXPECT_GT(spared, 20'000);
  EXPECT_GT(met, 1000);
}

TEST(Text, SuggestsTheNearestNameOrListsThemAll) {
  const std::array<std::string_view, 2> keys{"traffic", "level"};
  EXPECT_EQ(unknown_name("key", "trafic", keys), "unknown key 'trafic'; did you mean 'traffic'?");
  EXPECT_EQ(unknown_name("key", "zebra", keys), "unknown key 'zebra'; use one of: traffic, level");
}

// If each were listed in every cell of the finest grid, the slot count would overflow 32 bits.
TEST(Grids, HoldManyItemsThatSpanTheirWholeExtent) {
  const StaticGrid grid(std::vector<Bounds>(20'000, bounds_around({}, 40'000.0F)));
  int found = 0;
  grid.query(bounds_around({500.0F, 500.0F}, 9000.0F), [&](std::uint32_t /*index*/) { ++found; });
  EXPECT_EQ(found, 20'000);
}

}  // namespace
}  // namespace lockstep
