#pragma once

// An obstacle course for tests of navigation.

#include "core/world/world.h"

namespace lockstep::course {

inline LevelBuilding house(Vec2 low, Vec2 high, float height = 6) {
  return {{low, {high.x, low.z}, high, {low.x, high.z}}, height};
}

/// A wall along x.
inline LevelStructure wall(float from_x, float to_x, float z, float height = 3) {
  return {StructureKind::block, {0.5F * (from_x + to_x), z}, 90, to_x - from_x, 0.5F, 0, height};
}

/// 3 m up, from [30, 102] to [50, 118], with stairs from [40, 96] and a ramp from [74, 110].
inline Level deck() {
  return {.structures = {{StructureKind::floor, {40, 110}, 0, 16, 20, 2.7F, 0.3F},
                         {StructureKind::stairs, {40, 99}, 0, 6, 4, 0, 3},
                         {StructureKind::ramp, {62, 110}, 270, 24, 8, 0, 3}}};
}

/// Two alleys 3 m wide that cross at [1, 1].
inline Level alleys() {
  return {
      .buildings = {house({-20.5F, -20.5F}, {-0.5F, -0.5F}), house({2.5F, -20.5F}, {22.5F, -0.5F}),
                    house({-20.5F, 2.5F}, {-0.5F, 22.5F}), house({2.5F, 2.5F}, {22.5F, 22.5F})}};
}

/// Two walls with gaps at [9, 11] and [-9, 25].
inline Level zigzag() {
  return {.structures = {wall(-40, 7, 11), wall(11, 40, 11), wall(-40, -11, 25), wall(-7, 40, 25)}};
}

/// A loop of road along x = -80 and 80 and z = -60 and 60 around one building, and a one-way spur
/// from [80, 0] to a dead end at [140, 0], between walls.
inline Level loop() {
  Level level{.nodes = {{"e", {80, 0}},
                        {"ne", {80, 60}},
                        {"se", {80, -60}},
                        {"sw", {-80, -60}},
                        {"nw", {-80, 60}},
                        {"end", {140, 0}}},
              .buildings = {house({-68, -48}, {68, 48})},
              .structures = {wall(110, 146, 7),
                             wall(110, 146, -7),
                             {StructureKind::block, {146, 0}, 0, 14, 0.5F, 0, 3}}};
  const std::array ring{"e", "se", "sw", "nw", "ne", "e"};
  for (std::size_t index = 1; index < ring.size(); ++index) {
    level.roads.push_back({.from = ring[index - 1], .to = ring[index], .lane_width = 4});
  }
  level.roads.push_back({.from = "e", .to = "end", .one_way = true, .lane_width = 5});
  return level;
}

inline World world_of(const Level& level) {
  check_level(level, "level");
  return {level, {}, {}};
}

}  // namespace lockstep::course
