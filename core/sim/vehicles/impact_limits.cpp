#include "core/sim/vehicles/impact_limits.h"

#include <algorithm>

#include "core/sim/vehicles/vehicle_collisions.h"

namespace lockstep {
namespace {

bool is_in_a_wall(const Sim& sim, Point3 place) {
  return sim.world().walls.enclose(place.at, sim.height_range_at(place.y));
}

bool can_reach(const Sim& sim, Point3 from, Point3 to) {
  return !is_in_a_wall(sim, to) && trace_path(sim, from, to) >= 1.0F;
}

/// Stops a vehicle at `from` if its centre has since passed into or through a wall. One wall can
/// push a long vehicle through another, and a slope can rise faster than wheels follow.
void keep_out_of_walls(const Sim& sim, Vehicle& vehicle, Point3 from) {
  if (is_in_a_wall(sim, {vehicle.position, vehicle.y})) {
    // It may only have been pushed up a slope that its wheels can follow.
    vehicle.y =
        max(vehicle.y, sim.world().walls.top_at(vehicle.position, vehicle.y + sim.physics().step));
  }
  if (can_reach(sim, from, {vehicle.position, vehicle.y}) || is_in_a_wall(sim, from)) {
    return;
  }
  vehicle.position = from.at;
  vehicle.velocity = {};
  if (vehicle.y > from.y || is_in_a_wall(sim, {from.at, vehicle.y})) {
    vehicle.y = from.y;
    vehicle.climb = 0.0F;
  }
}

void limit_impacts_on(const Sim& sim, Vehicle& vehicle, const FreeMove& move) {
  limit_to_reach(vehicle.position, move);
  keep_out_of_walls(sim, vehicle, move.from);
  vehicle.velocity =
      limit_length(vehicle.velocity, max(max_imparted_speed, sim.max_speed_of(vehicle)));
  vehicle.spin = clamp(vehicle.spin, -max_imparted_spin, max_imparted_spin);
}

/// Returns whether one of two vehicles still has its centre in the other, and is likely to stay
/// there: something else presses on them, or `physics.parting` is too slow for that depth.
bool is_jammed(const Sim& sim, const Contact& pair, float depth) {
  constexpr float patience = 15.0F;  // ticks
  const Box first = sim.box_of(*sim.vehicle(pair.first));
  const Box second = sim.box_of(*sim.vehicle(pair.second));
  const auto is_of_pair = [&](EntityId id) { return id == pair.first || id == pair.second; };
  const auto presses = [&](const Contact& each) {
    return each.touched == sim.tick() && is_of_pair(each.first) != is_of_pair(each.second);
  };
  return (contains(first, second.centre) || contains(second, first.centre)) &&
         (depth > patience * sim.physics().parting ||
          std::ranges::any_of(sim.state().contacts, presses));
}

/// Shifts a vehicle if its centre stays outside the walls, and within the reach of its move.
void shift_if_free(const Sim& sim, Vehicle& vehicle, Vec2 offset, const FreeMove& move) {
  Vec2 place = vehicle.position + offset;
  limit_to_reach(place, move);
  if (can_reach(sim, {vehicle.position, vehicle.y}, {place, vehicle.y})) {
    vehicle.position = place;
  }
}

const FreeMove& move_of(const Sim& sim, const Vehicle& vehicle, std::span<const FreeMove> moves) {
  return moves[&vehicle - sim.state().vehicles.data()];
}

/// Shifts a jammed pair apart whatever their masses, or a light vehicle could never make room
/// between two heavy ones.
void part_if_jammed(Sim& sim, const Contact& pair, std::span<const FreeMove> moves) {
  Vehicle& first = *sim.vehicle(pair.first);
  Vehicle& second = *sim.vehicle(pair.second);
  const std::optional<Penetration> touching = touch(sim.box_of(first), sim.box_of(second));
  if (touching && is_jammed(sim, pair, touching->depth)) {
    const Vec2 apart = touching->normal * min(touching->depth, max_depenetration);
    shift_if_free(sim, first, -apart, move_of(sim, first, moves));
    shift_if_free(sim, second, apart, move_of(sim, second, moves));
  }
}

}  // namespace

void limit_impacts(Sim& sim, std::span<const FreeMove> moves) {
  for (const Contact& contact : sim.state().contacts) {
    for (const EntityId id : {contact.first, contact.second}) {
      if (Vehicle* hit = contact.touched == sim.tick() ? sim.vehicle(id) : nullptr) {
        limit_impacts_on(sim, *hit, move_of(sim, *hit, moves));
      }
    }
  }
  for (const Contact& contact : sim.state().contacts) {
    if (contact.touched == sim.tick() && contact.second != EntityId::none) {
      part_if_jammed(sim, contact, moves);
    }
  }
}

}  // namespace lockstep
