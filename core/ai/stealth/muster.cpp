// How sentries come to be.

#include "core/ai/stealth/stealth.h"
#include "core/ai/toolkit/places.h"

namespace lockstep {
namespace {

/// Why `count` more cannot join, or no name at all.
template <class Order>
Name refusal_to_muster(const Order& order, std::size_t count,
                       const std::optional<StealthState>& state) {
  try {
    check_sentries(order, {});
  } catch (const Error&) {
    return label_of(Refusal::out_of_range);
  }
  return (state ? state->sentries.size() : 0) + count > most_sentries ? "too_many_sentries"
                                                                      : Name{};
}

}  // namespace

Sentry& Stealth::enlist(const Placement& place, SentryRole role, Item weapon, const Turn& turn) {
  const EntityId id = turn.commands.spawn(SpawnCharacter{.place = place});
  const Item carried = role == SentryRole::guard ? weapon : Item::fists;
  if (carried != Item::fists) {
    turn.commands.push(Give{id, carried});
  }
  return open_book().sentries.emplace_back(Sentry{.id = id, .role = role, .weapon = carried});
}

Name Stealth::carry_out(const SpawnSentry& order, const Turn& turn) {
  if (const Name refusal = refusal_to_muster(order, 1, state); refusal != Name{}) {
    return refusal;
  }
  const Placement place{order.at, order.y, from_degrees(order.heading)};
  const Rounds rounds{place, order.route, read_schedule(order.schedule, order.hours, {})};
  if (const Name refusal = refusal_of(rounds, {}, ways_.sim); refusal != Name{}) {
    return refusal;
  }
  enlist(place, order.role, order.weapon, turn).rounds = rounds;
  return {};
}

Name Stealth::carry_out(const SpawnGuards& order, const Turn& turn) {
  if (const Name refusal = refusal_to_muster(order, order.count, state); refusal != Name{}) {
    return refusal;
  }
  const Sim& sim = ways_.sim;
  std::vector<Placement> doors;
  for (const LevelSpawnPoint& point : sim.world().level.spawn_points) {
    if (point.role == SpawnRole::guard &&
        within(point.at, order.at, tuning_.stealth.spawn_within)) {
      doors.push_back({point.at, point.y, from_degrees(point.heading)});
    }
  }
  const auto made_free = [&](const Placement& wish) {
    const Point3 feet{wish.position, wish.y};
    const Point3 found = free_place_near(sim, Species::person, feet).value_or(feet);
    return Placement{found.at, found.y, wish.heading};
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
    Sentry& guard = enlist(made_free(start), SentryRole::guard, order.weapon, turn);
    guard.rounds.post = post;
    guard.awareness.phase = {AlertPhase::caution, sim.tick()};
  }
  return {};
}

}  // namespace lockstep
