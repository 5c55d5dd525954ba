#include "core/sim/vehicles/impact_limits.h"

#include "core/sim/vehicles/vehicle_collisions.h"

namespace lockstep {
namespace {

bool is_in_a_wall(const Sim& sim, Point3 place) {
  return sim.world().walls.enclose(place.at, sim.height_range_at(place.y));
}

/// Stops a vehicle at `from` if its centre has since passed into or through a wall. One wall can
/// push a long vehicle through another, and a slope can rise faster than wheels follow.
void keep_out_of_walls(const Sim& sim, Vehicle& vehicle, Point3 from) {
  if (is_in_a_wall(sim, {vehicle.position, vehicle.y})) {
    // It may only have been pushed up a slope that its wheels can follow.
    vehicle.y =
        max(vehicle.y, sim.world().walls.top_at(vehicle.position, vehicle.y + sim.physics().step));
  }
  const float y = underside_at(sim, max(from.y, vehicle.y));
  const bool has_entered = is_in_a_wall(sim, {vehicle.position, vehicle.y}) ||
                           sim.world().walls.trace({from.at, y}, {vehicle.position, y}) < 1.0F;
  if (!has_entered || is_in_a_wall(sim, from)) {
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

}  // namespace

void limit_impacts(Sim& sim, std::span<const FreeMove> moves) {
  for (const Contact& contact : sim.state().contacts) {
    for (const EntityId id : {contact.first, contact.second}) {
      if (Vehicle* hit = contact.touched == sim.tick() ? sim.vehicle(id) : nullptr) {
        limit_impacts_on(sim, *hit, moves[hit - sim.state().vehicles.data()]);
      }
    }
  }
}

}  // namespace lockstep
