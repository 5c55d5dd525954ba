#pragma once

// A level as its author wrote it. These structs are the file format: their fields are its keys, and
// recordings carry them. All that derives from them is in `World`.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/fields.h"
#include "core/base/point3.h"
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

/// A block is a wall, a pillar or a table, and a floor is a deck or a storey: they differ only in
/// how they are drawn. Ramps and stairs are slopes, which rise evenly toward their heading.
LOCKSTEP_ENUM(StructureKind, block, floor, ramp, stairs)

/// A solid box at any heading and height.
struct LevelStructure {
  StructureKind kind = StructureKind::block;
  Vec2 at;               ///< its centre
  float heading = 0.0F;  ///< degrees, of its length
  float length = 0.0F;   ///< m
  float width = 0.0F;    ///< m
  float y = 0.0F;        ///< m, of its underside
  float height = 0.0F;   ///< m from there to its top
  LOCKSTEP_FIELDS(kind, at, heading, length, width, y, height)
  LOCKSTEP_REQUIRED(at, length, width, height)

  [[nodiscard]] bool is_slope() const {
    return kind == StructureKind::ramp || kind == StructureKind::stairs;
  }
};

/// Joins two floors for reach checks. Nobody climbs it.
struct LevelLadder {
  Point3 foot;
  Point3 top;  ///< on the floor that it leads to
  LOCKSTEP_FIELDS(foot, top)
  LOCKSTEP_REQUIRED(foot, top)
};

/// Joins the floors at its stops for reach checks. Nobody rides it.
struct LevelLift {
  Vec2 at;
  std::vector<float> stops;  ///< m
  LOCKSTEP_FIELDS(at, stops)
  LOCKSTEP_REQUIRED(at, stops)
};

LOCKSTEP_ENUM(PieceKind, bin, cone, crate, sign)

/// Something light that can be knocked loose.
struct LevelPiece {
  PieceKind kind = PieceKind::bin;
  Vec2 at;
  float y = 0.0F;  ///< m
  LOCKSTEP_FIELDS(kind, at, y)
  LOCKSTEP_REQUIRED(kind, at)
};

LOCKSTEP_ENUM(SpawnRole, player, traffic, police, guard)

struct LevelSpawnPoint {
  SpawnRole role = SpawnRole::player;
  Vec2 at;
  float heading = 0.0F;  ///< degrees
  float y = 0.0F;        ///< m
  LOCKSTEP_FIELDS(role, at, heading, y)
  LOCKSTEP_REQUIRED(role, at)
};

struct LevelSpawnArea {
  SpawnRole role = SpawnRole::player;
  Vec2 at;
  float radius = 0.0F;  ///< m
  LOCKSTEP_FIELDS(role, at, radius)
  LOCKSTEP_REQUIRED(role, at, radius)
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
  std::vector<LevelStructure> structures;
  std::vector<LevelLadder> ladders;
  std::vector<LevelLift> lifts;
  std::vector<LevelPiece> pieces;
  std::vector<LevelSpawnPoint> spawn_points;
  std::vector<LevelSpawnArea> spawn_areas;
  float nav_cell = 2.0F;  ///< m, a side of the navigation grids' cells
  LOCKSTEP_FIELDS(name, credit, drive_on, grid, block, lanes, nodes, roads, lights, buildings,
                  bus_stops, structures, ladders, lifts, pieces, spawn_points, spawn_areas,
                  nav_cell)
};

/// m: no coordinate is farther from the origin. A float still resolves 4 mm out there.
inline constexpr float level_extent = 50'000.0F;
inline constexpr std::uint8_t most_lanes = 6;

/// Throws a `FieldError` for the first thing that is wrong. `path` is what it calls the level.
void check_level(const Level& level, const std::string& path);
void check_place(Vec2 place, const std::string& path);

}  // namespace lockstep
