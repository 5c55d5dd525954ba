// Validates an authored level: `check_level` and `check_place` of level.h.

#include <cmath>
#include <map>
#include <string_view>

#include "core/base/count_limit.h"
#include "core/base/text.h"
#include "core/world/level/level.h"
#include "core/world/level/level_limits.h"
#include "core/world/level/restriction_validation.h"

// GCOVR_EXCL_START: refuses an invalid level
namespace lockstep {
namespace {

constexpr float max_height = 500.0F;  // m
constexpr float max_grid_side = 100.0F;
constexpr float max_structure_length = 1000.0F;  // m
constexpr float max_role_weight = 1000.0F;
constexpr std::size_t max_lift_stops = 64;

using NodesById = std::map<std::string_view, const LevelNode*>;

void check_grid(const Level& level, float side, const std::string& path) {
  check_range(side, 2.0F, max_grid_side, path + ".grid");
  check_range(level.lanes, 1.0F, max_lanes, path + ".lanes");
  check_range(level.block, 20.0F + 10.0F * static_cast<float>(level.lanes),
              std::floor(2.0F * level_extent / side), path + ".block");
  if (!level.nodes.empty() || !level.roads.empty()) {
    throw FieldError(path + ".grid",
                     "a grid generates its own nodes and roads; give one or the other");
  }
}

const LevelNode& node_named(const NodesById& nodes, const std::string& id,
                            const std::string& path) {
  const auto found = nodes.find(id);
  if (found == nodes.end()) {
    std::vector<std::string_view> ids;
    for (const auto& entry : nodes) {
      ids.push_back(entry.first);
    }
    throw FieldError(path, unknown_name("node", id, ids));
  }
  return *found->second;
}

void check_road(const LevelRoad& road, const NodesById& nodes, const std::string& path) {
  const Vec2 from = node_named(nodes, road.from, path + ".from").at;
  const Vec2 to = node_named(nodes, road.to, path + ".to").at;
  bool has_length = !within(from, to, 0.1F);
  for (std::size_t index = 0; index < road.via.size(); ++index) {
    check_place(road.via[index], item_path(path + ".via", index));
    has_length = has_length || !within(from, road.via[index], 0.1F);
  }
  if (!has_length) {
    throw FieldError(path, "the road ends where it begins; move a node, or give it 'via' points");
  }
  check_range(road.lanes, 1.0F, max_lanes, path + ".lanes");
  check_range(road.lanes_back.value_or(1), road.one_way ? 0.0F : 1.0F, max_lanes,
              path + ".lanes_back");
  if (road.one_way && road.lanes_back.value_or(0) > 0) {
    throw FieldError(path + ".lanes_back", "a one-way road has no lanes back");
  }
  if (road.one_way && road.sign_back) {
    throw FieldError(path + ".sign_back", "nobody drives back along a one-way road; use 'sign'");
  }
  check_turn_lanes(road.turn_lanes, road.lanes, path + ".turn_lanes");
  check_turn_lanes(road.turn_lanes_back, road.one_way ? 0 : road.lanes_back.value_or(road.lanes),
                   path + ".turn_lanes_back");
  check_range(road.lane_width, 2.75F, 8.0F, path + ".lane_width");
  check_range(road.limit, 5.0F, 200.0F, path + ".limit");
  check_range(road.y.value_or(0.0F), -max_height, max_height, path + ".y");
}

void check_outline(const std::vector<Vec2>& outline, const std::string& of,
                   const std::string& path) {
  if (outline.size() < 3) {
    throw FieldError(path + ".outline", of + " needs at least three corners");
  }
  for (std::size_t index = 0; index < outline.size(); ++index) {
    check_place(outline[index], item_path(path + ".outline", index));
  }
}

void check_building(const LevelBuilding& building, const std::string& path) {
  check_outline(building.outline, "a building", path);
  check_range(building.height, 0.1F, 2.0F * max_height, path + ".height");
}

void check_point(Point3 point, const std::string& path) {
  check_place(point.at, path + ".at");
  check_range(point.y, -max_height, 2.0F * max_height, path + ".y");
}

void check_entry(const LevelStructure& structure, const std::string& path) {
  check_point({structure.at, structure.y}, path);
  check_range(structure.heading, -360.0F, 360.0F, path + ".heading");
  check_range(structure.length, 0.05F, max_structure_length, path + ".length");
  check_range(structure.width, 0.05F, max_structure_length, path + ".width");
  check_range(structure.height, 0.05F, max_height, path + ".height");
  if (structure.is_slope() && structure.height > structure.length) {
    throw FieldError(path + ".height",
                     "a slope can be at most 45 degrees; make it longer or lower");
  }
}

void check_entry(const LevelLadder& ladder, const std::string& path) {
  check_point(ladder.foot, path + ".foot");
  check_point(ladder.top, path + ".top");
  if (ladder.top.y <= ladder.foot.y) {
    throw FieldError(path + ".top", "a ladder's top must be above its foot; give it a greater 'y'");
  }
}

void check_entry(const LevelLift& lift, const std::string& path) {
  check_place(lift.at, path + ".at");
  if (lift.stops.size() < 2 || lift.stops.size() > max_lift_stops) {
    throw FieldError(path + ".stops",
                     "a lift has from 2 to " + std::to_string(max_lift_stops) + " stops");
  }
  for (std::size_t index = 0; index < lift.stops.size(); ++index) {
    check_range(lift.stops[index], -max_height, 2.0F * max_height,
                item_path(path + ".stops", index));
  }
}

void check_entry(const LevelProp& prop, const std::string& path) {
  check_point({prop.at, prop.y}, path);
  check_range(prop.heading, -360.0F, 360.0F, path + ".heading");
}

void check_entry(const LevelSpawnPoint& point, const std::string& path) {
  check_point({point.at, point.y}, path);
  check_range(point.heading, -360.0F, 360.0F, path + ".heading");
}

void check_entry(const LevelSpawnArea& area, const std::string& path) {
  check_place(area.at, path + ".at");
  check_range(area.radius, 1.0F, level_extent, path + ".radius");
}

void check_entry(const TrespassZone& zone, const std::string& path) {
  check_place(zone.at, path + ".at");
  check_range(zone.radius, 0.5F, level_extent, path + ".radius");
}

template <class Zone>
requires std::same_as<Zone, NoGoZone> || std::same_as<Zone, SafeZone>
void check_entry(const Zone& zone, const std::string& path) {
  check_place(zone.at, path + ".at");
  check_range(zone.radius, 0.5F, level_extent, path + ".radius");
}

void check_entry(const CoverPoint& point, const std::string& path) {
  check_point({point.at, point.y}, path);
  check_range(point.heading, -360.0F, 360.0F, path + ".heading");
}

void check_entry(const LevelGarage& garage, const std::string& path) {
  check_place(garage.at, path + ".at");
  check_range(garage.radius, 1.0F, 50.0F, path + ".radius");
}

void check_entry(const LevelSpot& spot, const std::string& path) {
  if (spot.kind == SpotKind::bus_stop) {
    throw FieldError(path + ".kind", "list a bus stop under 'bus_stops', so that buses serve it");
  }
  check_point({spot.at, spot.y}, path);
  check_range(spot.heading.value_or(0.0F), -360.0F, 360.0F, path + ".heading");
}

void check_entry(const LevelDistrict& district, const std::string& path) {
  const bool is_circle = district.radius != 0.0F || district.centre != Vec2{};
  if (is_circle != district.outline.empty()) {
    throw FieldError(path, "a district has either an 'outline', or a 'centre' and a 'radius'");
  }
  if (is_circle) {
    check_place(district.centre, path + ".centre");
    check_range(district.radius, 1.0F, level_extent, path + ".radius");
  } else {
    check_outline(district.outline, "a district", path);
  }
  for_each_field(district.pedestrians, [&](std::string_view role, float weight) {
    check_range(weight, 0.0F, max_role_weight, path + ".pedestrians." + std::string(role));
  });
}

void check_entry(const LevelGround& ground, const std::string& path) {
  check_outline(ground.outline, "a patch of ground", path);
}

template <class Entry>
void check_entries(const std::vector<Entry>& entries, const std::string& path) {
  check_count(entries.size(), max_list_size, path);
  for (std::size_t index = 0; index < entries.size(); ++index) {
    check_entry(entries[index], item_path(path, index));
  }
}

}  // namespace

void check_place(Vec2 place, const std::string& path) {
  check_range(place.x, -level_extent, level_extent, path);
  check_range(place.z, -level_extent, level_extent, path);
}

void check_level(const Level& level, const std::string& path) {
  if (level.town && (level.grid || !level.nodes.empty() || !level.roads.empty())) {
    throw FieldError(path + ".town",
                     "a town generates its own nodes and roads; give one or the other");
  }
  if (level.grid) {
    check_grid(level, *level.grid, path);
  } else if (level.block != Level{}.block || level.lanes != Level{}.lanes) {
    throw FieldError(path, "'block' and 'lanes' describe a grid; give 'grid' too");
  }
  check_level_counts(level, path);
  NodesById nodes;
  for (std::size_t index = 0; index < level.nodes.size(); ++index) {
    const LevelNode& node = level.nodes[index];
    const std::string node_path = item_path(path + ".nodes", index);
    check_place(node.at, node_path + ".at");
    check_range(node.y, -max_height, max_height, node_path + ".y");
    if (!nodes.emplace(node.id, &node).second) {
      throw FieldError(node_path + ".id", "another node is called '" + node.id + "' already");
    }
  }
  for (std::size_t index = 0; index < level.roads.size(); ++index) {
    check_road(level.roads[index], nodes, item_path(path + ".roads", index));
  }
  check_restrictions(level, path + ".restrictions");
  for (std::size_t index = 0; index < level.lights.size(); ++index) {
    check_place(level.lights[index], item_path(path + ".lights", index));
  }
  for (std::size_t index = 0; index < level.buildings.size(); ++index) {
    check_building(level.buildings[index], item_path(path + ".buildings", index));
  }
  for (std::size_t index = 0; index < level.bus_stops.size(); ++index) {
    check_place(level.bus_stops[index].at, item_path(path + ".bus_stops", index) + ".at");
  }
  check_entries(level.structures, path + ".structures");
  check_entries(level.ladders, path + ".ladders");
  check_entries(level.lifts, path + ".lifts");
  check_entries(level.pieces, path + ".pieces");
  check_entries(level.spawn_points, path + ".spawn_points");
  check_entries(level.spawn_areas, path + ".spawn_areas");
  check_entries(level.spots, path + ".spots");
  check_entries(level.districts, path + ".districts");
  check_entries(level.grounds, path + ".grounds");
  check_entries(level.zones, path + ".zones");
  check_entries(level.garages, path + ".garages");
  check_entries(level.safe_zones, path + ".safe_zones");
  check_entries(level.no_go, path + ".no_go");
  check_entries(level.cover, path + ".cover");
  check_range(level.nav_cell, 0.5F, 3.0F, path + ".nav_cell");
  check_level_geometry(level, path);
}

}  // namespace lockstep
// GCOVR_EXCL_STOP
