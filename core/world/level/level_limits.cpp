#include "core/world/level/level_limits.h"

#include <cmath>
#include <map>
#include <string_view>
#include <utility>

#include "core/base/count_limit.h"
#include "core/base/text.h"

namespace lockstep {
namespace {

constexpr std::size_t max_level_nodes = 100'000;
constexpr std::size_t max_level_roads = 50'000;
constexpr std::size_t max_level_buildings = 100'000;
constexpr std::size_t max_points_per_line = 10'000;
constexpr std::size_t max_points_per_level = 500'000;
constexpr double max_kilometres = 20'000.0;  // of roads, and of walls
constexpr float density_square = 32.0F;      // m
constexpr std::size_t max_road_ends_per_square = 100;
constexpr std::size_t max_turns_per_square = 1000;

/// Counts items per grid square, and throws when a square holds too many.
class DensityLimit {
 public:
  DensityLimit(std::string what, std::size_t limit, std::string path)
      : what_(std::move(what)), limit_(limit), path_(std::move(path)) {}

  void add(Vec2 place) {
    const std::pair square{std::floor(place.x / density_square),
                           std::floor(place.z / density_square)};
    if (++counts_[square] > limit_) {
      throw FieldError(path_, "more than " + std::to_string(limit_) + " " + what_ +
                                  " lie in a square of 32 m near [" + to_text(std::floor(place.x)) +
                                  ", " + to_text(std::floor(place.z)) +
                                  "], which is the limit; use fewer roads or lanes there");
    }
  }

 private:
  std::string what_;
  std::size_t limit_;
  std::string path_;
  std::map<std::pair<float, float>, std::size_t> counts_;
};

double kilometres_along(Vec2 from, std::span<const Vec2> via, Vec2 to) {
  double metres = 0.0;
  for (const Vec2 point : via) {
    metres += distance(std::exchange(from, point), point);
  }
  return (metres + distance(from, to)) / 1000.0;
}

void check_kilometres(double kilometres, const std::string& what, const std::string& path) {
  if (kilometres > max_kilometres) {
    throw FieldError(path, "the " + what + " are " + to_text(std::ceil(kilometres)) +
                               " km long together, and the limit is " + to_text(max_kilometres));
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
  std::map<std::string_view, Vec2> places;
  for (const LevelNode& node : level.nodes) {
    places.emplace(node.id, node.at);
  }
  DensityLimit ends("ends of roads", max_road_ends_per_square, path + ".roads");
  double roads = 0.0;
  for (const LevelRoad& road : level.roads) {
    const Vec2 from = places.at(road.from);
    const Vec2 to = places.at(road.to);
    ends.add(from);
    ends.add(to);
    roads += kilometres_along(from, road.via, to);
  }
  check_kilometres(roads, "roads", path + ".roads");
  double walls = 0.0;
  for (const LevelBuilding& building : level.buildings) {
    walls += kilometres_along(building.outline.back(), building.outline, building.outline.back());
  }
  check_kilometres(walls, "walls", path + ".buildings");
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
