#include "core/ai/toolkit/schedule/routine.h"

#include "core/ai/toolkit/combat/aiming.h"
#include "core/ai/toolkit/combat/contact.h"
#include "core/ai/toolkit/spawn_places.h"

namespace lockstep {
namespace {

/// Returns the unoccupied bench nearest to `near`, or null.
const LevelSpot* free_bench(Vec2 near, const Character& body, const RoutineTuning& tuning,
                            const Sim& sim) {
  const LevelSpot* nearest = nullptr;
  float best_distance = tuning.seat_within;
  for (const LevelSpot& spot : sim.world().level.spots) {
    if (spot.kind != SpotKind::bench || !within(spot.at, near, best_distance)) {
      continue;
    }
    const float own = min(distance(body.foot->position, spot.at), 2.0F * tuning.arrived);
    bool taken = false;
    sim.on_foot_near(bounds_around(spot.at, own), [&](const Character& other) {
      taken = taken || (other.id != body.id && distance(other.foot->position, spot.at) < own &&
                        other.foot->velocity == Vec2{});
    });
    if (!taken) {
      best_distance = distance(spot.at, near);
      nearest = &spot;
    }
  }
  return nearest;
}

}  // namespace

Name validate_routine(const Routine& routine, std::optional<Vec2> refuge, const Sim& sim) {
  const Walls& walls = sim.world().walls;
  // A point inside a structure is allowed, since the NPC may be able to walk up onto it.
  const auto is_walled_in = [&](Vec2 place) {
    return walls.enclose(place, sim.height_range_at(routine.post.y)) &&
           !walls.any_structure_in({place, place});
  };
  const bool is_stuck = (refuge && is_walled_in(*refuge)) ||
                        std::ranges::any_of(routine.patrol, is_walled_in) ||
                        std::ranges::any_of(routine.schedule, [&](const ScheduleEntry& hour) {
                          return std::ranges::any_of(hour.places, is_walled_in);
                        });
  return is_stuck ? "a_goal_is_in_a_building" : Name{};
}

void update_schedule(Routine& routine, const Character& body, bool calm, double minute_of_day,
                     const Sim& sim, CommandQueue& commands) {
  const std::optional<std::size_t> index = active_entry(routine.schedule, minute_of_day);
  const std::optional<std::uint8_t> hour =
      index ? std::optional(static_cast<std::uint8_t>(*index)) : std::nullopt;
  const bool is_at_home = routine.activity() == Activity::home && routine.there;
  if (hour != routine.hour && is_at_home && body.is_indoors()) {
    const auto feet = free_place_near(sim, body.species,
                                      {routine.schedule[*routine.hour].places[0], routine.post.y});
    if (!feet) {
      return;
    }
    commands.push(Place{body.id, {feet->at, feet->y, routine.post.heading}});
    routine.there = false;  // the next entry may be another home
  }
  if (std::exchange(routine.hour, hour) != hour || !calm || !body.is_up()) {
    routine.there = routine.there && body.is_indoors() && routine.activity() == Activity::home;
  } else if (is_at_home && body.foot) {
    commands.push(SetIndoors{body.id});
  }
}

Input follow_routine(Routine& routine, WalkState& walk, const Character& body,
                     const RoutineTuning& tuning, const NavContext& nav,
                     std::span<const Disc> shunned) {
  const Sim& sim = nav.sim;
  const Activity activity = routine.activity();
  const std::vector<Vec2>& places = routine.places();
  Placement goal = routine.post;
  goal.position = places.empty() ? goal.position : places[routine.reached % places.size()];
  if (const LevelSpot* bench =
          activity == Activity::sit ? free_bench(goal.position, body, tuning, sim) : nullptr) {
    goal = {bench->at, bench->y, from_degrees(bench->heading.value_or(0.0F))};
  }
  // Hysteresis: once it has arrived, a small nudge does not make it walk back.
  routine.there =
      within(body.foot->position, goal.position, tuning.arrived * (routine.there ? 2.0F : 1.0F));
  if (activity == Activity::patrol && routine.there && places.size() > 1) {
    ++routine.reached;
    routine.there = false;
    routine.pauses_until = sim.tick() + to_ticks(tuning.pause);
  }
  Input input;
  if (routine.there && (activity == Activity::post || activity == Activity::sit)) {
    face(input, direction_of(goal.heading));
  } else if (!routine.there && sim.tick() >= routine.pauses_until) {
    WalkStyle style = style_for_speed(sim, body, tuning.pace);
    style.shunned = shunned;
    input = without_shoving(walk_to(walk, body, {goal.position, goal.y}, style, nav), sim, body);
  }
  return input;
}

Input drive_routine(Routine& routine, DriveState& drive, const Vehicle& car,
                    const RoutineTuning& tuning, const NavContext& nav) {
  const std::vector<Vec2>& places = routine.places();
  const Vec2 goal =
      places.empty() ? routine.post.position : places[routine.reached % places.size()];
  if (!within(car.position, goal, tuning.parked_within)) {
    return drive_to(drive, car, {{goal, routine.post.y}}, {.speed_share = tuning.drive_share}, nav);
  }
  routine.reached += places.size() > 1 ? 1 : 0;
  return brake_to_stop(car, nav.sim);
}

void add_hour_counter(const Routine& routine, EntityId owner, std::vector<HudCounter>& counters) {
  if (routine.hour) {
    counters.push_back({"hour", owner, *routine.hour + 1.0});
  }
}

}  // namespace lockstep
