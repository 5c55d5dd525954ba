#include "core/ai/police/spawn_places.h"

#include "core/ai/chasers/spawn_places.h"
#include "core/ai/toolkit/driving/stopping_path.h"
#include "core/ai/toolkit/spawn_places.h"
#include "core/sim/combat/raycast.h"
#include "core/world/nav/road_search.h"

namespace lockstep::police {
namespace {

constexpr float sample_step = 8.0F;  // m between the places tried along a lane
constexpr std::size_t max_routes_tried = 48;

bool is_clear(const Placement& place, const PoliceContext& context) {
  const Sim& sim = context.sim();
  const float clear = context.tuning.police.spawn_clear;
  const VehicleSpec& spec = sim.spec(VehicleClass::police);
  Box room = sim.box_of(VehicleClass::police, place);
  room.half_length += clear;
  bool has_people = false;
  sim.on_foot_near(bounds_of(room), [&](const Character& each) {
    has_people = has_people || touch(room, sim.disc_of(each)).has_value();
  });
  return !has_people && sim.vehicle_touching(room, place.y, {}) == nullptr &&
         !is_spawn_queued_near(place.position, spec.length + clear, context.tick.commands) &&
         can_put_car(place, context);
}

/// Calls `visit(place)` for places along the open lanes within a circle.
template <class Visit>
void for_places_on_lanes(const World& world, Vec2 centre, float radius, Visit&& visit) {
  std::vector<TrackId> lanes;
  world.track_index.query(bounds_around(centre, radius), [&](const TrackSegment& segment) {
    if (!world.tracks[segment.track].is_turn && world.tracks[segment.track].open.car) {
      lanes.push_back(segment.track);
    }
  });
  std::ranges::sort(lanes);
  lanes.erase(std::unique(lanes.begin(), lanes.end()), lanes.end());
  for (const TrackId id : lanes) {
    const Track& lane = world.tracks[id];
    for (int step = 0; lane.stretch.from + sample_step * static_cast<float>(step) < lane.stretch.to;
         ++step) {
      const Placement place =
          place_on(lane, lane.stretch.from + sample_step * static_cast<float>(step));
      if (within(place.position, centre, radius)) {
        visit(place);
      }
    }
  }
}

/// Returns how unsuitable a place on the roads is, in metres. Lower is better.
float spawn_penalty(const Placement& place, const Suspect& suspect, const PoliceContext& context) {
  const Sim& sim = context.sim();
  const PoliceTuning& tuning = context.tuning.police;
  const Point3 eyes = eye_position(sim, *sim.character(suspect.id));
  const Point3 roof{place.position, place.y + sim.tuning().damage.roof};
  float penalty = std::abs(distance(place.position, eyes.at) - tuning.spawn_best);
  penalty += sim.world().walls.trace(eyes, roof) >= 1.0F ? 2.0F * tuning.spawn_max : 0.0F;
  const float half_length = 0.5F * sim.spec(VehicleClass::police).length;
  if (is_in_plain_view(sim, context.tick, place.feet(), half_length)) {
    penalty += 4.0F * tuning.spawn_max;
  }
  for (const PoliceUnit& other : context.state.units) {
    const std::optional<Pose> there = sim.pose_of(other.car);
    if (there && other.suspect == suspect.id &&
        within(there->position, place.position, tuning.spawn_apart)) {
      penalty += tuning.spawn_max;
    }
  }
  return penalty;
}

struct SpawnOption {
  Placement place;
  float penalty;  ///< m
};

/// Returns the clear option with the least penalty, counting the detour that the roads force on the
/// way to `goal`.
std::optional<Placement> best_by_road(std::vector<SpawnOption> options, Point3 goal,
                                      const PoliceContext& context) {
  const World& world = context.sim().world();
  const PoliceTuning& tuning = context.tuning.police;
  if (const auto lane = world.nearest_lane(goal.at, {}, tuning.spawn_max)) {
    goal = place_on(world.tracks[lane->track], lane->along).feet();
  }
  std::ranges::stable_sort(options, {}, &SpawnOption::penalty);
  AStar astar(static_cast<std::uint32_t>(4 * context.nav.tuning.nav.expansions));
  NavPath route;
  std::optional<Placement> best;
  float best_so_far = float_max;
  for (std::size_t tried = 0; const auto& [place, penalty] : options) {
    if (penalty >= best_so_far || tried == max_routes_tried) {
      break;
    }
    if (!is_clear(place, context)) {
      continue;
    }
    ++tried;
    const RoadQuery query{place.feet(), direction_of(place.heading), goal, context.safe_zones};
    find_road_path(world, astar, context.nav.tuning.nav, query, route);
    const bool starts_ahead = route.points.size() > 1 &&
                              dot(route.points[1].at - route.points[0].at, query.forward) > 0.0F;
    const float detour = route.outcome == SearchOutcome::complete && starts_ahead
                             ? route.length_from(place.position) - distance(place.position, goal.at)
                             : 2.0F * tuning.spawn_max;
    if (const float total = penalty + tuning.spawn_detour * detour; total < best_so_far) {
      best_so_far = total;
      best = place;
    }
  }
  return best;
}

}  // namespace

bool can_put_car(const Placement& place, const PoliceContext& context) {
  const Sim& sim = context.sim();
  const float half_length = 0.5F * sim.spec(VehicleClass::police).length;
  const auto is_on = [&](const SpikeStrip& strip) {
    return touch(box_along(strip.from, strip.to, 0.0F), Disc{place.position, 2.0F * half_length})
        .has_value();
  };
  return !is_in_any(context.safe_zones, place.position, 2.0F * half_length) &&
         std::ranges::none_of(sim.state().strips, is_on) &&
         sim.check(VehicleClass::police, place, {}) == Refusal::none &&
         !is_in_stopping_path(sim, place.feet(), half_length);
}

std::optional<Placement> find_unit_spawn(const Suspect& suspect, const PoliceContext& context) {
  const Sim& sim = context.sim();
  const World& world = sim.world();
  const PoliceTuning& tuning = context.tuning.police;
  const Pose player = *sim.pose_of(suspect.id);
  std::optional<Placement> best;
  for (const Placement& point : spawn_points_of(sim, SpawnRole::police)) {
    if ((!best ||
         distance(point.position, player.position) < distance(best->position, player.position)) &&
        is_clear(point, context)) {
      best = point;
    }
  }
  std::vector<SpawnOption> options;
  for (const LevelSpawnArea& area : world.level.spawn_areas) {
    if (area.role == SpawnRole::police && !best) {
      for_places_on_lanes(world, area.at, area.radius, [&](const Placement& place) {
        options.push_back({place, spawn_penalty(place, suspect, context)});
      });
    }
  }
  if (!options.empty()) {
    best = best_by_road(std::exchange(options, {}), player.feet(), context);
  }
  if (!best) {
    for_places_on_lanes(world, player.position, tuning.spawn_max, [&](const Placement& place) {
      const Vec2 toward = player.position - place.position;
      if (!within(toward, {}, tuning.spawn_min) &&
          dot(direction_of(place.heading), toward) > 0.0F) {
        options.push_back({place, spawn_penalty(place, suspect, context)});
      }
    });
    best = best_by_road(std::move(options), player.feet(), context);
  }
  if (!best) {
    best = chasers::spawn_place_for_car(sim, player, tuning.spawn_best, VehicleClass::police,
                                        context.tick.commands);
  }
  return best && can_put_car(*best, context) ? best : std::nullopt;
}

}  // namespace lockstep::police
