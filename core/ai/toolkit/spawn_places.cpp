#include "core/ai/toolkit/spawn_places.h"

#include <algorithm>

namespace lockstep {
namespace {

bool is_vacant(const Sim& sim, Species species, Point3 feet) {
  const float radius = sim.spec(species).radius;
  bool taken = false;
  sim.on_foot_near(bounds_around(feet.at, radius), [&](const Character& other) {
    taken = taken || (other.is_up() && distance(other.foot->feet(), feet) < 2.0F * radius);
  });
  return !taken && sim.check(species, feet) == Refusal::none;
}

/// Returns whether the middle or an edge of something at `place` shows from a player's eyes, or
/// from the camera above them.
bool shows_from(const Walls& walls, Point3 feet, Point3 place, float radius) {
  constexpr float eye_height = 1.6F;     // m
  constexpr float camera_height = 3.0F;  // m
  constexpr float margin = 1.0F;         // m that either may move before the next frame shows it
  const Vec2 edge = right_of(normalized(place.at - feet.at)) * (radius + margin);
  for (const float height : {camera_height, eye_height}) {
    for (const Vec2 part : {place.at, place.at + edge, place.at - edge}) {
      if (walls.trace_past_furniture(feet.raised(height), {part, place.y + eye_height}) >= 1.0F) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

std::optional<Point3> free_place_near(const Sim& sim, Species species, Point3 wish) {
  constexpr int rings = 8;  // a metre apart
  for (int ring = 0; ring <= rings; ++ring) {
    const int spokes = std::max(6 * ring, 1);
    for (int spoke = 0; spoke < spokes; ++spoke) {
      const float angle = 2.0F * pi * static_cast<float>(spoke) / static_cast<float>(spokes);
      const Vec2 place = wish.at + direction_of(angle) * static_cast<float>(ring);
      const Point3 feet{place, sim.world().surface_at(place, wish.y, sim.tuning().foot.step)};
      if (is_vacant(sim, species, feet)) {
        return feet;
      }
    }
  }
  return std::nullopt;
}

std::optional<Placement> free_placement_near(const Sim& sim, const Placement& wish) {
  const std::optional<Point3> feet = free_place_near(sim, Species::person, wish.feet());
  return feet ? std::optional(Placement{feet->at, feet->y, wish.heading}) : std::nullopt;
}

Placement place_on(const Track& track, float along) {
  const LinePoint point = track.line.at(along);
  return {point.at, track.height_at(along), heading_of(point.direction)};
}

std::vector<Placement> spawn_points_of(const Sim& sim, SpawnRole role) {
  std::vector<Placement> points;
  for (const LevelSpawnPoint& point : sim.world().level.spawn_points) {
    if (point.role == role) {
      points.push_back({point.at, point.y, from_degrees(point.heading)});
    }
  }
  return points;
}

std::optional<Placement> free_spawn_point(const Sim& sim, SpawnRole role, Vec2 near) {
  std::optional<Placement> best;
  for (const Placement& point : spawn_points_of(sim, role)) {
    if ((!best || distance(point.position, near) < distance(best->position, near)) &&
        is_vacant(sim, Species::person, point.feet())) {
      best = point;
    }
  }
  return best;
}

float nearest_distance(std::span<const Vec2> watchers, Vec2 place) {
  float nearest = float_max;
  for (const Vec2 watcher : watchers) {
    nearest = min(nearest, distance(watcher, place));
  }
  return nearest;
}

bool is_in_plain_view(const Sim& sim, const TickContext& tick, Point3 place, float radius) {
  // A small level with nothing to hide behind could otherwise stay empty.
  if (sim.tick() < to_ticks(tick.view.first_fill) && sim.world().level.buildings.empty()) {
    return false;
  }
  return std::ranges::any_of(tick.players, [&](const PlayerBody& player) {
    const Pose pose = *sim.pose_of(player.body);
    const auto is_ahead = [&](float heading) {
      return std::abs(angle_between(direction_of(heading), place.at - pose.position)) <=
             0.5F * from_degrees(tick.view.angle);
    };
    return within(pose.position, place.at, tick.view.range) &&
           (is_ahead(pose.heading) || (player.aim && is_ahead(*player.aim))) &&
           shows_from(sim.world().walls, pose.feet(), place, radius);
  });
}

bool is_spawn_queued_near(Vec2 place, float reach, const CommandQueue& queued) {
  return std::ranges::any_of(queued.commands(), [&](const SimCommand& command) {
    const auto* vehicle = std::get_if<SpawnVehicle>(&command);
    const auto* body = std::get_if<SpawnCharacter>(&command);
    return (vehicle != nullptr && within(vehicle->place.position, place, reach)) ||
           (body != nullptr && body->vehicle == EntityId::none &&
            within(body->place.position, place, reach));
  });
}

}  // namespace lockstep
