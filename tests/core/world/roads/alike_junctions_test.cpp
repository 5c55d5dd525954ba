#include "core/world/roads/alike_junctions.h"

#include <gtest/gtest.h>

#include <set>

#include "core/world/roads/sweep.h"
#include "core/world/world.h"

namespace lockstep {
namespace {

World grid_world(std::uint16_t size) {
  Level level;
  level.grid = size;
  level.lanes = 2;
  return {level, {}, {}};
}

TEST(AlikeJunctions, AGridHasAsManyShapesWhateverItsSize) {
  const auto shapes_of = [](const World& world) {
    const AlikeJunctions alike(world.tracks, {});
    std::set<std::uint32_t> models;
    for (const Track& turn : world.tracks.turns()) {
      models.insert(alike.model_of(turn.junction));
    }
    return models.size();
  };
  EXPECT_EQ(shapes_of(grid_world(12)), shapes_of(grid_world(7)));
  EXPECT_LE(shapes_of(grid_world(7)), 25U);
}

TEST(AlikeJunctions, ATwinHasTheSweepOfItsModelAndConflictsOfItsOwn) {
  const World world = grid_world(7);
  const AlikeJunctions alike(world.tracks, {});
  int twins = 0;
  for (const Track& turn : world.tracks.turns()) {
    const std::uint32_t model = alike.model_of(turn.junction);
    twins += model != turn.junction ? 1 : 0;
    const TrackId id = world.tracks.id_of(turn);
    Sweep shifted =
        sweep_along(world.tracks, alike.twin_of(id, turn.junction, model), VehicleSize::car, {});
    shift(shifted, alike.shift_of(turn.junction));
    const Sweep own = sweep_along(world.tracks, id, VehicleSize::car, {});
    ASSERT_TRUE(within(shifted.bounds.low, own.bounds.low, 0.02F));
    ASSERT_TRUE(within(shifted.bounds.high, own.bounds.high, 0.02F));
    for (const Conflict& conflict : turn.conflicts.car) {
      ASSERT_EQ(world.tracks[conflict.other].junction, turn.junction);
    }
  }
  EXPECT_GT(twins, 300);
}

TEST(AlikeJunctions, ALaneThatPassesNearMakesAJunctionUnlikeTheRest) {
  World world = grid_world(7);
  const Track& turn = world.tracks.turns()[world.tracks.turns().size() / 2];
  const auto fellows = [&] {
    const AlikeJunctions alike(world.tracks, {});
    return std::ranges::count_if(world.tracks.turns(), [&](const Track& other) {
      return other.junction != turn.junction &&
             alike.model_of(other.junction) == alike.model_of(turn.junction);
    });
  };
  ASSERT_GT(fellows(), 0);
  const Vec2 corner = turn.line.front().at + Vec2{12.0F, 12.0F};
  world.tracks.all[0].line = Polyline(std::array{corner, corner + Vec2{5.0F, 0.0F}});
  EXPECT_EQ(fellows(), 0);
}

}  // namespace
}  // namespace lockstep
