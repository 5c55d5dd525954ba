#include "core/sim/vehicles/vehicle_collisions.h"

#include <algorithm>

#include "core/sim/combat/damage.h"
#include "core/sim/vehicles/impact.h"
#include "core/sim/vehicles/vehicle_step.h"

namespace lockstep {
namespace {

constexpr float wall_stop_fraction =
    0.9F;                             // of the way to a wall: still touching, on the near side
constexpr float min_wall_gap = 0.1F;  // m from a vehicle's centre

void record_contact(Sim& sim, EntityId first, EntityId second, Vec2 point, float closing) {
  std::vector<Contact>& contacts = sim.state().contacts;
  const auto known = std::find_if(contacts.begin(), contacts.end(), [&](const Contact& each) {
    return each.first == first && each.second == second;
  });
  if (known != contacts.end()) {
    known->touched = sim.tick();
    return;
  }
  contacts.push_back({first, second, sim.tick()});
  sim.emit({SimEventType::collision, first, point, second, closing});
}

/// Damages, and may flip, a vehicle according to its change of velocity in an impact.
void apply_crash_damage(Sim& sim, Vehicle& vehicle, Vec2 velocity_before, EntityId by) {
  const DamageTuning& damage = sim.tuning().damage;
  const Vec2 change = vehicle.velocity - velocity_before;
  if (const float excess = length(change) - damage.safe_crash; excess > 0.0F) {
    apply_damage(sim, vehicle, {excess * damage.crash, Cause::crash, by});
  }
  if (std::abs(cross(vehicle.forward, change)) > damage.flips_at && vehicle.flipped == 0) {
    vehicle.flipped = to_ticks(damage.flipped);
    sim.emit({SimEventType::flip, vehicle.id, vehicle.position, by});
  }
}

/// Separates two vehicles by at most `max_depth` metres; `pinned` does not move. If they
/// overlapped, returns the metres of each one's move that a wall cut off.
std::optional<std::array<float, 2>> separate_vehicles(Sim& sim, Vehicle& first, Vehicle& second,
                                                      float max_depth,
                                                      const Vehicle* pinned = nullptr) {
  std::optional<Penetration> touching = touch(sim.box_of(first), sim.box_of(second));
  if (!touching) {
    return std::nullopt;
  }
  touching->depth = min(touching->depth, max_depth);
  const auto side = [&](Vehicle& each) {
    return ImpactBody{&each, &each == pinned ? nullptr : &sim.spec(each.class_)};
  };
  const std::array from{Point3{first.position, first.y}, Point3{second.position, second.y}};
  const std::array before{first.velocity, second.velocity};
  const float closing = resolve_impact(side(first), side(second), *touching, sim.physics());
  const std::array shoved_to{first.position, second.position};
  prevent_tunnelling(sim, first, from[0]);
  prevent_tunnelling(sim, second, from[1]);
  record_contact(sim, first.id, second.id, touching->point, closing);
  apply_crash_damage(sim, first, before[0], second.driver);
  apply_crash_damage(sim, second, before[1], first.driver);
  return std::array{distance(shoved_to[0], first.position),
                    distance(shoved_to[1], second.position)};
}

}  // namespace

float trace_path(const Sim& sim, Point3 from, Point3 to) {
  // With no clearance the ray would graze the surface that the vehicle stands on.
  constexpr float min_lift = 0.05F;  // m
  const float y = max(from.y, to.y) + max(sim.physics().clearance, min_lift);
  return sim.world().walls.trace_movement({from.at, y}, {to.at, y});
}

void prevent_tunnelling(const Sim& sim, Vehicle& vehicle, Point3 from) {
  if (const float share = trace_path(sim, from, {vehicle.position, vehicle.y}); share < 1.0F) {
    // Repeated stops must not creep onto the wall's surface, from where no path is clear.
    const bool is_at_wall = share * distance(from.at, vehicle.position) < min_wall_gap;
    vehicle.position =
        is_at_wall ? from.at : lerp(from.at, vehicle.position, wall_stop_fraction * share);
  }
}

void expire_contacts(Sim& sim) {
  const Tick memory = to_ticks(sim.physics().same_collision);
  std::erase_if(sim.state().contacts,
                [&](const Contact& each) { return sim.tick() - each.touched > memory; });
}

void collide_pair(Sim& sim, Vehicle& first, Vehicle& second) {
  if (std::abs(first.y - second.y) >= sim.physics().height) {
    return;
  }
  // A vehicle that lands on another overlaps it deeply at once, so separation may take several
  // ticks.
  const auto cut_off = separate_vehicles(sim, first, second, sim.physics().parting);
  if (!cut_off) {
    return;
  }
  // A vehicle that is pressed against a wall acts as a wall to the other.
  for (Vehicle* pressed : {&first, &second}) {
    const Vec2 shoved_to = pressed->position;
    sim.world().walls.query(
        bounds_of(sim.box_of(*pressed)), sim.height_range_of(sim.box_of(*pressed), pressed->y),
        [&](const Box& wall) { collide_with_wall(sim, *pressed, wall); },
        sim.last_solid_for(*pressed));
    const float held_back =
        (*cut_off)[pressed == &first ? 0 : 1] + distance(shoved_to, pressed->position);
    if (held_back > 0.0F) {
      separate_vehicles(sim, first, second, held_back, pressed);
    }
  }
}

void collide_with_wall(Sim& sim, Vehicle& vehicle, const Box& wall) {
  if (const std::optional<Penetration> touching = touch(sim.box_of(vehicle), wall)) {
    const Vec2 before = vehicle.velocity;
    const float closing =
        resolve_impact({&vehicle, &sim.spec(vehicle.class_)}, {}, *touching, sim.physics());
    // A wall turns spin into speed, as tyres do.
    if (!within(vehicle.velocity, {}, sim.spec(vehicle.class_).top_speed)) {
      limit_own_speed(sim, vehicle, length(before));
    }
    record_contact(sim, vehicle.id, EntityId::none, touching->point, closing);
    apply_crash_damage(sim, vehicle, before, EntityId::none);
  }
}

}  // namespace lockstep
