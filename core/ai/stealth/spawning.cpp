// Executes the commands that spawn sentries.

#include "core/ai/stealth/stealth.h"
#include "core/ai/toolkit/spawn_places.h"

namespace lockstep::stealth {
namespace {

constexpr Name too_many_sentries = "too_many_sentries";

bool has_room_for(std::size_t count, const std::optional<StealthState>& state) {
  return (state ? state->sentries.size() : 0) + count <= max_sentries;
}

}  // namespace

Sentry& StealthDirector::spawn_sentry(const Placement& place, SentryRole role, Item weapon,
                                      const TickContext& tick) {
  const EntityId id = tick.commands.spawn(SpawnCharacter{.place = place});
  const Item carried = role == SentryRole::guard ? weapon : Item::fists;
  if (carried != Item::fists) {
    tick.commands.push(Give{id, carried});
  }
  return ensure_state().sentries.emplace_back(Sentry{.id = id, .role = role, .weapon = carried});
}

Name StealthDirector::execute(const SpawnSentry& command, const TickContext& tick) {
  if (!has_room_for(1, state)) {
    return too_many_sentries;
  }
  const Placement place{command.at, command.y, from_degrees(command.heading)};
  const Routine routine{place, command.route, read_schedule(command.schedule, command.hours, {})};
  if (const Name refusal = validate_routine(routine, {}, nav_.sim); refusal != Name{}) {
    return refusal;
  }
  spawn_sentry(place, command.role, command.weapon, tick).rounds = routine;
  return {};
}

Name StealthDirector::execute(const SpawnGuards& command, const TickContext& tick) {
  if (!has_room_for(command.count, state)) {
    return too_many_sentries;
  }
  const Sim& sim = nav_.sim;
  std::vector<Placement> doors = spawn_points_of(sim, SpawnRole::guard);
  std::erase_if(doors, [&](const Placement& door) {
    return !within(door.position, command.at, tuning_.stealth.spawn_within);
  });
  const auto nearest_free = [&](const Placement& wish) {
    return free_placement_near(sim, wish).value_or(wish);
  };
  for (std::size_t index = 0; index < command.count; ++index) {
    const float outward =
        wrap_angle(2.0F * pi * static_cast<float>(index) / static_cast<float>(command.count));
    const Placement post = nearest_free(
        {command.at + direction_of(outward) * tuning_.stealth.group_ring, command.y, outward});
    Placement start = post;
    if (!doors.empty()) {
      // Guards before it at this door, a metre each.
      const std::size_t ahead = index / doors.size();
      start = doors[index % doors.size()];
      start.position += direction_of(start.heading) * static_cast<float>(ahead);
    }
    Sentry& guard = spawn_sentry(nearest_free(start), SentryRole::guard, command.weapon, tick);
    guard.rounds.post = post;
    guard.awareness.phase = {AlertPhase::caution, sim.tick()};
  }
  return {};
}

}  // namespace lockstep::stealth
