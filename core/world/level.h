#pragma once

// A level as its author wrote it. These structs are the file format: their fields are its keys, and
// recordings carry them. All that derives from them is in `World`.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/fields.h"
#include "core/base/vec2.h"

namespace lockstep {

LOCKSTEP_ENUM(Side, right, left)

/// A country road gets the rural mix of traffic; on a dirt track no car spawns.
LOCKSTEP_ENUM(RoadKind, street, country, dirt)

/// Where roads end or meet. Roads that cross elsewhere are not joined.
struct LevelNode {
  std::string id;
  Vec2 at;
  float y = 0.0F;  ///< m above the ground; below 0 in a tunnel
  LOCKSTEP_FIELDS(id, at, y)
  LOCKSTEP_REQUIRED(id, at)
};

struct LevelRoad {
  std::string name;
  std::string from;
  std::string to;
  std::vector<Vec2> via;   ///< the centre line between the two nodes
  std::uint8_t lanes = 1;  ///< from `from` to `to`
  bool one_way = false;
  std::optional<std::uint8_t> lanes_back;  ///< as many as `lanes` when left out
  float lane_width = 3.5F;                 ///< m
  float limit = 50.0F;                     ///< km/h
  RoadKind kind = RoadKind::street;
  bool roundabout = false;
  /// m: the height of a bridge's deck or a tunnel's floor, which the road ramps to from its nodes.
  /// Without it the road runs evenly from one node's height to the other's.
  std::optional<float> y;
  LOCKSTEP_FIELDS(name, from, to, via, lanes, one_way, lanes_back, lane_width, limit, kind,
                  roundabout, y)
  LOCKSTEP_REQUIRED(from, to)
};

struct LevelBuilding {
  std::vector<Vec2> outline;  ///< its corners, either way round; it need not be convex
  float height = 10.0F;       ///< m
  LOCKSTEP_FIELDS(outline, height)
  LOCKSTEP_REQUIRED(outline)
};

struct LevelBusStop {
  std::string name;
  Vec2 at;
  LOCKSTEP_FIELDS(name, at)
  LOCKSTEP_REQUIRED(at)
};

struct Level {
  std::string name;
  std::string credit;
  Side drive_on = Side::right;

  /// Junctions a side of a generated grid, which then stands in for the nodes and roads.
  std::optional<std::uint16_t> grid;
  float block = 100.0F;    ///< m between the grid's junctions
  std::uint8_t lanes = 1;  ///< each way, on the grid's roads

  std::vector<LevelNode> nodes;
  std::vector<LevelRoad> roads;
  std::vector<Vec2> lights;  ///< each rules the nearest junction within 20 m
  std::vector<LevelBuilding> buildings;
  std::vector<LevelBusStop> bus_stops;
  LOCKSTEP_FIELDS(name, credit, drive_on, grid, block, lanes, nodes, roads, lights, buildings,
                  bus_stops)
};

/// m: no coordinate is farther from the origin. A float still resolves 4 mm out there.
inline constexpr float level_extent = 50'000.0F;
inline constexpr std::uint8_t most_lanes = 6;

/// Throws a `FieldError` for the first thing that is wrong. `path` is what it calls the level.
void check_level(const Level& level, const std::string& path);
void check_place(Vec2 place, const std::string& path);

}  // namespace lockstep
