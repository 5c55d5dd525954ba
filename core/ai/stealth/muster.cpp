// How sentries come to be.

#include "core/ai/stealth/stealth.h"
#include "core/ai/toolkit/spawn_places.h"

namespace lockstep {
namespace {

constexpr Name too_many_sentries = "too_many_sentries";

bool has_room_for(std::size_t count, const std::optional<StealthState>& state) {
  return (state ? state->sentries.size() : 0) + count <= most_sentries;
}

}  // namespace

Sentry& Stealth::enlist(const Placement& place, SentryRole role, Item weapon,
                        const TickContext& context) {
  const EntityId id = context.commands.spawn(SpawnCharacter{.place = place});
  const Item carried = role == SentryRole::guard ? weapon : Item::fists;
  if (carried != Item::fists) {
    context.commands.push(Give{id, carried});
  }
  return ensure_state().sentries.emplace_back(Sentry{.id = id, .role = role, .weapon = carried});
}

Name Stealth::execute(const SpawnSentry& order, const TickContext& context) {
  if (!has_room_for(1, state)) {
    return too_many_sentries;
  }
  const Placement place{order.at, order.y, from_degrees(order.heading)};
  const Routine rounds{place, order.route, read_schedule(order.schedule, order.hours, {})};
  if (const Name refusal = validate_routine(rounds, {}, nav_.sim); refusal != Name{}) {
    return refusal;
  }
  enlist(place, order.role, order.weapon, context).rounds = rounds;
  return {};
}

Name Stealth::execute(const SpawnGuards& order, const TickContext& context) {
  if (!has_room_for(order.count, state)) {
    return too_many_sentries;
  }
  const Sim& sim = nav_.sim;
  std::vector<Placement> doors = spawn_points_of(sim, SpawnRole::guard);
  std::erase_if(doors, [&](const Placement& door) {
    return !within(door.position, order.at, tuning_.stealth.spawn_within);
  });
  const auto made_free = [&](const Placement& wish) {
    return free_placement_near(sim, wish).value_or(wish);
  };
  for (std::size_t index = 0; index < order.count; ++index) {
    const float outward =
        wrap_angle(2.0F * pi * static_cast<float>(index) / static_cast<float>(order.count));
    const Placement post = made_free(
        {order.at + direction_of(outward) * tuning_.stealth.group_ring, order.y, outward});
    Placement start = post;
    if (!doors.empty()) {
      const std::size_t ahead = index / doors.size();  // of it at the same door, a metre each
      start = doors[index % doors.size()];
      start.position += direction_of(start.heading) * static_cast<float>(ahead);
    }
    Sentry& guard = enlist(made_free(start), SentryRole::guard, order.weapon, context);
    guard.rounds.post = post;
    guard.awareness.phase = {AlertPhase::caution, sim.tick()};
  }
  return {};
}

}  // namespace lockstep
