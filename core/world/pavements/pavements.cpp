#include "core/world/pavements/pavements.h"

#include <algorithm>
#include <tuple>

#include "core/base/trig.h"
#include "core/world/fixtures/furniture.h"
#include "core/world/pavements/pavement_builder.h"
#include "core/world/pavements/pavement_graph.h"

namespace lockstep {
namespace {

constexpr float access_clearance = 0.5F;   // m to either side of the way to a door or a spot
constexpr float min_facade_length = 2.0F;  // m
constexpr float same_storey = 2.0F;        // m
constexpr float stop_reach = 10.0F;        // m from a bus stop to its lane
constexpr float bus_door_back = 1.2F;      // m from a bus's front
constexpr std::size_t max_access_tries = 12;

/// A straight path to a node from one of several candidate points.
struct Access {
  float length = 0.0F;
  std::uint32_t place = 0;
  std::uint32_t node = 0;
};

/// Returns the shortest clear access. A point with a facing cannot use nodes behind it.
std::optional<Access> shortest_access(std::span<const Door> places, const Pavements& pavements,
                                      const WalkableSpace& walkable, float reach) {
  std::vector<Access> ways;
  for (std::uint32_t index = 0; index < places.size(); ++index) {
    const Door& from = places[index];
    pavements.node_index.query(bounds_around(from.place.at, reach), [&](std::uint32_t node) {
      const Point3 to = pavements.nodes[node].place;
      const float length = distance(from.place, to);
      if (length <= reach && std::abs(to.y - from.place.y) < same_storey &&
          dot(to.at - from.place.at, from.outward) > -access_clearance) {
        ways.push_back({length, index, node});
      }
    });
  }
  const auto tried =
      ways.begin() + static_cast<std::ptrdiff_t>(std::min(ways.size(), max_access_tries));
  std::partial_sort(ways.begin(), tried, ways.end(), [](const Access& a, const Access& b) {
    return std::tie(a.length, a.place, a.node) < std::tie(b.length, b.place, b.node);
  });
  const auto found = std::find_if(ways.begin(), tried, [&](const Access& way) {
    const Point3 from = places[way.place].place;
    return walkable.stand(from) && walkable.can_walk(from, pavements.nodes[way.node].place);
  });
  return found != tried ? std::optional(*found) : std::nullopt;
}

/// Returns a candidate door in front of the middle of each wall.
std::vector<Door> possible_doors(const LevelBuilding& building, float door_out) {
  const std::vector<Vec2>& outline = building.outline;
  float clockwise = 0.0F;
  for (std::size_t index = 2; index < outline.size(); ++index) {
    clockwise += cross(outline[index - 1] - outline[0], outline[index] - outline[0]);
  }
  std::vector<Door> doors;
  Vec2 before = outline.back();
  for (const Vec2 corner : outline) {
    if (!within(before, corner, min_facade_length)) {
      const Vec2 outward = right_of(normalized(corner - before)) * -sign(clockwise);
      doors.push_back({{lerp(before, corner, 0.5F) + outward * door_out}, outward});
    }
    before = corner;
  }
  return doors;
}

/// Returns the head of a bus stop's queue: beside the front door of a bus that waits there,
/// entirely within its lane's stretch.
std::optional<Spot> queue_of(const LevelBusStop& stop, const World& world, float stop_back) {
  const std::optional<TrackPosition> served = world.lane_serving(stop.at, stop_reach);
  if (!served) {
    return std::nullopt;
  }
  const Track& lane = world.tracks[served->track];
  const float front = clamp(served->along + bus_door_back,
                            lane.stretch.from + world.road_tuning.bus.length, lane.stretch.to);
  const LinePoint door = lane.line.at(front - bus_door_back);
  const Vec2 out = right_of(door.direction) * kerb_side(world.plan.drive_on);
  const float aside = 0.5F * world.plan.roads[lane.road].lane_width + stop_back;
  return Spot{SpotKind::bus_stop, {door.at + out * aside, lane.height_at(door.along)}, -out};
}

/// Returns the door of a building. It is chosen among the bare walls, so that furniture moves no
/// door, and then joined to a node past the furniture if it can be.
std::optional<Door> door_of(const LevelBuilding& building, const Pavements& pavements,
                            const WalkableSpace& bare, const WalkableSpace& furnished,
                            const PavementTuning& tuning) {
  const std::vector<Door> sides = possible_doors(building, tuning.door_out);
  const std::optional<Access> way = shortest_access(sides, pavements, bare, tuning.reach);
  if (!way) {
    return std::nullopt;
  }
  Door door = sides[way->place];
  door.node = shortest_access({&door, 1}, pavements, furnished, tuning.reach).value_or(*way).node;
  return door;
}

/// Returns where somebody stands to use a spot: in front of it, or else at a side or behind it.
/// A bench is used from its seat, and not from behind.
std::optional<Spot> spot_of(const LevelSpot& spot, const Pavements& pavements,
                            const WalkableSpace& walkable, float reach) {
  const Box box = solid_of(spot, walkable.world).box.grown(1.1F * access_clearance);
  for (const Vec2 side : {Vec2{0.0F, box.half_length},
                          {box.half_width, 0.0F},
                          {-box.half_width, 0.0F},
                          {0.0F, -box.half_length}}) {
    const Door place{{from_local(box, side), spot.y}};
    if (const std::optional<Access> way =
            shortest_access({&place, 1}, pavements, walkable, reach)) {
      if (spot.kind == SpotKind::bench) {
        return side.z < 0.0F
                   ? std::nullopt
                   : std::optional(Spot{spot.kind, {spot.at, spot.y}, box.forward, way->node});
      }
      return Spot{spot.kind, place.place, normalized(place.place.at - spot.at), way->node};
    }
  }
  return std::nullopt;
}

}  // namespace

Pavements::Pavements(const World& world, const PavementTuning& tuning)
    : carriageways(world, tuning.swing) {
  nodes = build_pavements(world, carriageways, tuning);
  node_index = build_position_index(nodes);
  DisjointSets components = connected_components(nodes);
  for (std::uint32_t node = 0; node < nodes.size(); ++node) {
    const std::uint32_t first = components.find(node);
    if (first == node) {
      nodes[node].component = static_cast<std::uint32_t>(component_sizes.size());
      component_sizes.push_back(0);
    }
    nodes[node].component = nodes[first].component;
    ++component_sizes[nodes[node].component];
  }

  const WalkableSpace walkable{world, carriageways, access_clearance};
  const Walls bare_walls(world.level.buildings, world.level.structures);
  const WalkableSpace bare{world, carriageways, access_clearance, bare_walls};
  for (const LevelBuilding& building : world.level.buildings) {
    if (const std::optional<Door> door = door_of(building, *this, bare, walkable, tuning)) {
      doors.push_back(*door);
    }
  }
  for (const LevelSpot& each : world.level.spots) {
    if (const std::optional<Spot> spot = spot_of(each, *this, walkable, tuning.reach)) {
      spots.push_back(*spot);
    }
  }
  for (const LevelBusStop& stop : world.level.bus_stops) {
    const std::optional<Spot> head = queue_of(stop, world, tuning.stop_back);
    const Door place{head.value_or(Spot{}).place};
    if (const std::optional<Access> way =
            head ? shortest_access({&place, 1}, *this, walkable, tuning.reach) : std::nullopt) {
      spots.push_back({head->kind, head->place, head->facing, way->node});
    }
  }
  door_index = build_position_index(doors);
  spot_index = build_position_index(spots);
}

std::optional<std::uint32_t> Pavements::nearest_node(Point3 place, float reach) const {
  constexpr float first_look = 12.0F;  // m; this usually finds one
  std::optional<std::uint32_t> nearest;
  for (const float radius : {min(reach, first_look), reach}) {
    float best_distance = square(radius);
    node_index.query(bounds_around(place.at, radius), [&](std::uint32_t node) {
      const float apart = length_squared(nodes[node].place.at - place.at);
      if (apart < best_distance && std::abs(nodes[node].place.y - place.y) < same_storey) {
        best_distance = apart;
        nearest = node;
      }
    });
    if (nearest) {
      break;
    }
  }
  return nearest;
}

}  // namespace lockstep
