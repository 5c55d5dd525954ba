#include "core/world/level/level_limits.h"

#include <array>
#include <cmath>
#include <map>
#include <string_view>
#include <utility>

#include "core/base/count_limit.h"
#include "core/base/text.h"

// GCOVR_EXCL_START: refuses a level that is too large or too dense
namespace lockstep {
namespace {

constexpr std::size_t max_level_nodes = 100'000;
constexpr std::size_t max_level_roads = 50'000;
constexpr std::size_t max_level_buildings = 100'000;
constexpr std::size_t max_points_per_line = 10'000;
constexpr std::size_t max_points_per_level = 500'000;
constexpr double max_kilometres = 20'000.0;  // of lanes, and of walls
constexpr float density_square = 32.0F;      // m
constexpr std::size_t max_road_ends_per_square = 100;
constexpr std::size_t max_roads_per_square = 200;
constexpr std::size_t max_solids_per_square = 4000;
constexpr std::size_t max_turns_per_square = 1000;

/// Counts items per grid square, and throws when a square holds too many.
class DensityLimit {
 public:
  DensityLimit(std::string what, std::size_t limit, std::string path)
      : what_(std::move(what)), limit_(limit), path_(std::move(path)) {}

  void add(Vec2 place) {
    if (++counts_[square_of(place)] > limit_) {
      throw FieldError(path_, "more than " + std::to_string(limit_) + " " + what_ +
                                  " lie in a square of 32 m near [" + to_text(std::floor(place.x)) +
                                  ", " + to_text(std::floor(place.z)) +
                                  "], which is the limit; use fewer there");
    }
  }

  /// Counts a line once each time that it enters a square. It may miss a corner that the line cuts.
  void add_line(std::span<const Vec2> points) {
    Vec2 last = points.front();
    add(last);
    for (std::size_t index = 1; index < points.size(); ++index) {
      const Vec2 from = points[index - 1];
      const int steps =
          1 + static_cast<int>(distance(from, points[index]) / (0.5F * density_square));
      for (int step = 1; step <= steps; ++step) {
        const Vec2 place =
            lerp(from, points[index], static_cast<float>(step) / static_cast<float>(steps));
        if (square_of(place) != square_of(last)) {
          add(place);
        }
        last = place;
      }
    }
  }

 private:
  static std::pair<float, float> square_of(Vec2 place) {
    return {std::floor(place.x / density_square), std::floor(place.z / density_square)};
  }

  std::string what_;
  std::size_t limit_;
  std::string path_;
  std::map<std::pair<float, float>, std::size_t> counts_;
};

double kilometres_along(std::span<const Vec2> points) {
  double metres = 0.0;
  for (std::size_t index = 1; index < points.size(); ++index) {
    metres += distance(points[index - 1], points[index]);
  }
  return metres / 1000.0;
}

void check_kilometres(double kilometres, const std::string& what, const std::string& path) {
  if (kilometres > max_kilometres) {
    throw FieldError(path, "the " + what + " are " + to_text(std::ceil(kilometres)) +
                               " km long together, and the limit is " + to_text(max_kilometres) +
                               " km; use fewer or shorter ones");
  }
}

void check_grid_geometry(const Level& level, double side, const std::string& path) {
  const double roads = 2.0 * side * (side - 1.0);
  check_kilometres(roads * 2.0 * level.lanes * level.block / 1000.0, "lanes", path);
}

void check_road_geometry(const Level& level, const std::string& path) {
  std::map<std::string_view, Vec2> places;
  for (const LevelNode& node : level.nodes) {
    places.emplace(node.id, node.at);
  }
  DensityLimit ends("ends of roads", max_road_ends_per_square, path);
  std::vector<std::vector<Vec2>> lines;
  double lanes = 0.0;
  for (const LevelRoad& road : level.roads) {
    std::vector<Vec2>& line = lines.emplace_back(1, places.at(road.from));
    line.insert(line.end(), road.via.begin(), road.via.end());
    line.push_back(places.at(road.to));
    ends.add(line.front());
    ends.add(line.back());
    const int lanes_back = road.one_way ? 0 : road.lanes_back.value_or(road.lanes);
    lanes += kilometres_along(line) * (road.lanes + lanes_back);
  }
  check_kilometres(lanes, "lanes", path);
  DensityLimit stretches("stretches of road", max_roads_per_square, path);
  for (const std::vector<Vec2>& line : lines) {
    stretches.add_line(line);
  }
}

void check_wall_geometry(std::span<const LevelBuilding> buildings, const std::string& path) {
  std::vector<std::array<Vec2, 2>> walls;
  double kilometres = 0.0;
  for (const LevelBuilding& building : buildings) {
    Vec2 before = building.outline.back();
    for (const Vec2 corner : building.outline) {
      walls.push_back({std::exchange(before, corner), corner});
      kilometres += kilometres_along(walls.back());
    }
  }
  check_kilometres(kilometres, "walls", path);
  DensityLimit density("walls", max_solids_per_square, path);
  for (const std::array<Vec2, 2>& wall : walls) {
    density.add_line(wall);
  }
}

}  // namespace

void check_level_counts(const Level& level, const std::string& path) {
  check_count(level.roads.size(), max_level_roads, path + ".roads");
  check_count(level.nodes.size(), max_level_nodes, path + ".nodes");
  check_count(level.buildings.size(), max_level_buildings, path + ".buildings");
  check_count(level.lights.size(), max_list_size, path + ".lights");
  check_count(level.bus_stops.size(), max_list_size, path + ".bus_stops");
  std::size_t points = 0;
  const auto count_points = [&](const auto& entries, auto line, const char* list, const char* key) {
    for (std::size_t index = 0; index < entries.size(); ++index) {
      const std::size_t size = (entries[index].*line).size();
      check_count(size, max_points_per_line,
                  field_path(item_path(field_path(path, list), index), key));
      points += size;
    }
  };
  count_points(level.roads, &LevelRoad::via, "roads", "via");
  count_points(level.buildings, &LevelBuilding::outline, "buildings", "outline");
  count_points(level.districts, &LevelDistrict::outline, "districts", "outline");
  count_points(level.grounds, &LevelGround::outline, "grounds", "outline");
  if (points > max_points_per_level) {
    throw FieldError(path, "its roads and outlines have " + std::to_string(points) +
                               " points, and the limit is " + std::to_string(max_points_per_level));
  }
}

void check_level_geometry(const Level& level, const std::string& path) {
  if (level.grid) {
    check_grid_geometry(level, *level.grid, path + ".grid");
  }
  check_road_geometry(level, path + ".roads");
  check_wall_geometry(level.buildings, path + ".buildings");
  DensityLimit structures("structures", max_solids_per_square, path + ".structures");
  for (const LevelStructure& structure : level.structures) {
    structures.add(structure.at);
  }
}

void check_turn_density(const Tracks& tracks) {
  DensityLimit turns("turns", max_turns_per_square, "level");
  for (const Track& track : tracks.all) {
    if (track.is_turn) {
      turns.add(track.line.at(0.5F * track.length()).at);
    }
  }
}

}  // namespace lockstep
// GCOVR_EXCL_STOP
