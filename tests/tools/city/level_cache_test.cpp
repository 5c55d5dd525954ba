#include "tools/city/level_cache.h"

#include <gtest/gtest.h>

#include <future>

#include "tests/support/levels.h"

namespace lockstep {
namespace {

TEST(LevelCache, ThreadsShareOneLevelAndItsPavements) {
  LevelCache cache;
  const auto build = [&] {
    const std::unique_ptr<BuiltLevel> level = cache.get(levels::cross(true), {});
    return std::pair(&level->world(), &level->pavements());
  };
  auto other = std::async(std::launch::async, build);
  const auto own = build();
  EXPECT_EQ(own, other.get());
}

TEST(LevelCache, AnotherLevelOrAnyTuningOfItIsBuiltAfresh) {
  LevelCache cache;
  const std::unique_ptr<BuiltLevel> first = cache.get(levels::cross(true), {});
  const auto is_shared = [&](const auto& edit) {
    SharedTuning tuning;
    edit(tuning);
    return &cache.get(levels::cross(true), tuning)->world() == &first->world();
  };
  EXPECT_TRUE(is_shared([](SharedTuning& tuning) { tuning.nav.step.value = 0.3F; }));
  EXPECT_FALSE(is_shared([](SharedTuning& tuning) { tuning.roads.bus.width.value = 2.4F; }));
  EXPECT_FALSE(is_shared([](SharedTuning& tuning) { tuning.signals.green.value = 9.0F; }));
  EXPECT_FALSE(is_shared([](SharedTuning& tuning) { tuning.pavements.swing.value = 0.01F; }));
  EXPECT_NE(&cache.get(levels::cross(false), {})->world(), &first->world());
  // By now the cache has let go of the first, which its run still holds.
  EXPECT_FALSE(first->world().tracks.all.empty());
}

}  // namespace
}  // namespace lockstep
