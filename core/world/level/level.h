#pragma once

// A level as authored. These structs are the file format: their fields are its keys, and recordings
// store them. Everything derived from them is in `World`.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/fields.h"
#include "core/base/name.h"
#include "core/base/point3.h"
#include "core/base/vec2.h"

namespace lockstep {

LOCKSTEP_ENUM(Side, right, left)

/// Returns 1 if the kerb is on the driver's right, and -1 if it is on the left.
constexpr float kerb_side(Side drive_on) { return drive_on == Side::right ? 1.0F : -1.0F; }

/// A country road gets the rural mix of traffic, on a dirt track no car spawns, and on a motorway
/// nothing makes a scheduled stop.
LOCKSTEP_ENUM(RoadKind, street, country, dirt, motorway)

LOCKSTEP_ENUM(RoadSign, give_way, stop)

/// An arrow painted on a lane.
LOCKSTEP_ENUM(LaneArrow, reverse, sharp_left, left, slight_left, through, slight_right, right,
              sharp_right)

/// The arrows of each lane that arrives at a junction, from the driver's left to right, whichever
/// side traffic drives on. A lane may have none.
using TurnLanes = std::vector<std::vector<LaneArrow>>;

/// A point where roads end or meet. Roads that cross elsewhere are not connected.
struct LevelNode {
  std::string id;
  Vec2 at;
  float y = 0.0F;  ///< m above the ground; below 0 in a tunnel
  /// The roads go on beyond the level from here, so traffic with no other way on may drive out.
  bool edge = false;
  LOCKSTEP_FIELDS(id, at, y, edge)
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
  /// Where roads meet, the higher has right of way. A road without it counts as 0 beside one that
  /// has it.
  std::optional<std::int32_t> priority;
  std::optional<RoadSign> sign;       ///< for those who arrive at `to`
  std::optional<RoadSign> sign_back;  ///< for those who arrive at `from`
  TurnLanes turn_lanes;               ///< for those who arrive at `to`
  TurnLanes turn_lanes_back;          ///< for those who arrive at `from`
  LOCKSTEP_FIELDS(name, from, to, via, lanes, one_way, lanes_back, lane_width, limit, kind,
                  roundabout, y, priority, sign, sign_back, turn_lanes, turn_lanes_back)
  LOCKSTEP_REQUIRED(from, to)
};

/// A turn restriction: traffic may not drive through these nodes one after another.
struct LevelRestriction {
  std::vector<std::string> path;  ///< three or more node ids, each joined to the next by one road
  bool only = false;  ///< instead, whoever drives the path's first road must follow it to its end
  bool long_vehicles = false;  ///< it binds only vehicles longer than a van
  LOCKSTEP_FIELDS(path, only, long_vehicles)
  LOCKSTEP_REQUIRED(path)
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

/// Connects two floors for people, who climb it straight up from its foot.
struct LevelLadder {
  Point3 foot;
  Point3 top;  ///< on the floor that it leads to
  LOCKSTEP_FIELDS(foot, top)
  LOCKSTEP_REQUIRED(foot, top)
};

/// Carries people between the floors at its stops.
struct LevelLift {
  Vec2 at;
  std::vector<float> stops;  ///< m
  LOCKSTEP_FIELDS(at, stops)
  LOCKSTEP_REQUIRED(at, stops)
};

LOCKSTEP_ENUM(PropKind, bin, cone, crate, sign, camera, drone)

/// A light object that can be knocked loose. A camera is on a mast, whose foot is at `y`.
struct LevelProp {
  PropKind kind = PropKind::bin;
  Vec2 at;
  float y = 0.0F;        ///< m
  float heading = 0.0F;  ///< degrees; the direction in which a camera looks
  Name name{};
  LOCKSTEP_FIELDS(kind, at, y, heading, name)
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

LOCKSTEP_ENUM(SpotKind, bench, kiosk, stall, bus_stop, lamp, tree, hydrant, bin, sign)

/// Street furniture that people use or dogs sniff at. It is solid unless it stands in the way of
/// traffic.
struct LevelSpot {
  SpotKind kind = SpotKind::bench;
  Vec2 at;
  std::optional<float> heading;  ///< degrees; without it, it faces the nearest road
  float y = 0.0F;                ///< m
  LOCKSTEP_FIELDS(kind, at, heading, y)
  LOCKSTEP_REQUIRED(kind, at)
};

/// The spawn weights of the pedestrian roles in a district.
struct DistrictMix {
  float civilian = 0.0F;
  float commuter = 0.0F;
  float jogger = 0.0F;
  float shopkeeper = 0.0F;
  float dog_walker = 0.0F;
  float street_sweeper = 0.0F;
  float foot_officer = 0.0F;
  float smoker = 0.0F;
  float vendor = 0.0F;
  float queuer = 0.0F;
  float sitter = 0.0F;
  LOCKSTEP_FIELDS(civilian, commuter, jogger, shopkeeper, dog_walker, street_sweeper, foot_officer,
                  smoker, vendor, queuer, sitter)
};

/// A named area of a level, given as an outline or else as a circle.
struct LevelDistrict {
  std::string name;
  std::vector<Vec2> outline;
  Vec2 centre;
  float radius = 0.0F;  ///< m
  DistrictMix pedestrians;
  LOCKSTEP_FIELDS(name, outline, centre, radius, pedestrians)
  LOCKSTEP_REQUIRED(name)
};

LOCKSTEP_ENUM(GroundKind, park, field, square, water)

/// A patch of ground that is drawn in its own colour. Only water has an effect: its banks stop
/// people and vehicles.
struct LevelGround {
  GroundKind kind = GroundKind::park;
  std::vector<Vec2> outline;
  LOCKSTEP_FIELDS(kind, outline)
  LOCKSTEP_REQUIRED(kind, outline)
};

LOCKSTEP_ENUM(ZoneAlarm, alert, heat)

/// An area forbidden to players. Entering it alerts the sentries, or counts as a crime.
struct TrespassZone {
  std::string name;
  Vec2 at;
  float radius = 0.0F;  ///< m
  ZoneAlarm raises = ZoneAlarm::alert;
  LOCKSTEP_FIELDS(name, at, radius, raises)
  LOCKSTEP_REQUIRED(at, radius)
};

/// An area that the police keep out of.
struct SafeZone {
  Vec2 at;
  float radius = 0.0F;  ///< m
  LOCKSTEP_FIELDS(at, radius)
  LOCKSTEP_REQUIRED(at, radius)
};

/// An area that soldiers and monsters avoid. A hazard also irradiates anyone in it.
struct NoGoZone {
  Vec2 at;
  float radius = 0.0F;  ///< m
  bool hazard = false;
  LOCKSTEP_FIELDS(at, radius, hazard)
  LOCKSTEP_REQUIRED(at, radius)
};

/// A position beside a wall where one soldier can take cover.
struct CoverPoint {
  Vec2 at;
  float heading = 0.0F;  ///< degrees, toward the wall: the side that it shelters from
  float y = 0.0F;        ///< m
  LOCKSTEP_FIELDS(at, heading, y)
  LOCKSTEP_REQUIRED(at, heading)
};

/// An area in which a stationary vehicle is repaired and resprayed.
struct LevelGarage {
  Vec2 at;
  float radius = 4.0F;  ///< m
  LOCKSTEP_FIELDS(at, radius)
  LOCKSTEP_REQUIRED(at)
};

struct Level {
  std::string name;
  std::string credit;
  Side drive_on = Side::right;

  /// The number of junctions per side of a generated grid, which replaces `nodes` and `roads`.
  std::optional<std::uint16_t> grid;
  float block = 100.0F;    ///< m between the grid's junctions
  std::uint8_t lanes = 1;  ///< each way, on the grid's roads

  /// The seed of a generated town, which replaces `nodes` and `roads` and adds to the other lists.
  std::optional<std::uint32_t> town;

  std::vector<LevelNode> nodes;
  std::vector<LevelRoad> roads;
  std::vector<LevelRestriction> restrictions;
  std::vector<Vec2> lights;  ///< each controls the nearest junction within 20 m
  std::vector<LevelBuilding> buildings;
  std::vector<LevelBusStop> bus_stops;
  std::vector<LevelStructure> structures;
  std::vector<LevelLadder> ladders;
  std::vector<LevelLift> lifts;
  std::vector<LevelProp> pieces;
  std::vector<LevelSpawnPoint> spawn_points;
  std::vector<LevelSpawnArea> spawn_areas;
  std::vector<LevelSpot> spots;
  std::vector<LevelDistrict> districts;
  std::vector<LevelGround> grounds;
  std::vector<TrespassZone> zones;
  std::vector<LevelGarage> garages;
  std::vector<NoGoZone> no_go;
  std::vector<CoverPoint> cover;
  std::vector<SafeZone> safe_zones;
  float nav_cell = 2.0F;  ///< m, the cell size of the nav grids
  LOCKSTEP_FIELDS(name, credit, drive_on, grid, block, lanes, town, nodes, roads, restrictions,
                  lights, buildings, bus_stops, structures, ladders, lifts, pieces, spawn_points,
                  spawn_areas, spots, districts, grounds, zones, garages, no_go, cover, safe_zones,
                  nav_cell)
};

/// The largest absolute coordinate, in metres. A float still resolves 4 mm there.
inline constexpr float level_extent = 50'000.0F;
inline constexpr std::uint8_t max_lanes = 6;
inline constexpr std::size_t max_restriction_nodes = 32;
inline constexpr std::size_t max_list_size = 20'000;  ///< of structures, spots and the like

/// Throws a `FieldError` for the first invalid field. `path` is the level's own path in errors.
void check_level(const Level& level, const std::string& path);
void check_place(Vec2 place, const std::string& path);

/// Returns whether `point` is inside a polygon, which need not be convex.
bool inside_outline(std::span<const Vec2> outline, Vec2 point);

/// Returns the first district that contains `place`, or null.
const LevelDistrict* district_at(const Level& level, Vec2 place);

}  // namespace lockstep
