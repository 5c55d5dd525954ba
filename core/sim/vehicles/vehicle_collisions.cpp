#include "core/sim/vehicles/vehicle_collisions.h"

#include <algorithm>

#include "core/sim/combat/damage.h"
#include "core/sim/vehicles/impact.h"
#include "core/sim/vehicles/vehicle_step.h"

namespace lockstep {
namespace {

constexpr float wall_stop_fraction =
    0.9F;  // of the way to a wall: still touching, on the near side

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

/// How to separate two vehicles.
struct Separation {
  float max_depth = 0.0F;           ///< m
  bool as_equals = false;           ///< whether to ignore which is heavier
  const Vehicle* pinned = nullptr;  ///< one that does not move
};

/// Separates two vehicles, and returns whether they overlapped.
bool separate_vehicles(Sim& sim, Vehicle& first, Vehicle& second, const Separation& how) {
  std::optional<Penetration> touching = touch(sim.box_of(first), sim.box_of(second));
  if (!touching) {
    return false;
  }
  touching->depth = min(touching->depth, how.max_depth);
  const auto side = [&](Vehicle& each) {
    const VehicleSpec& spec = sim.spec(how.as_equals ? first.class_ : each.class_);
    return ImpactBody{&each, &each == how.pinned ? nullptr : &spec};
  };
  const std::array from{first.position, second.position};
  const std::array before{first.velocity, second.velocity};
  const float closing = resolve_impact(side(first), side(second), *touching, sim.physics());
  prevent_tunnelling(sim, first, from[0]);
  prevent_tunnelling(sim, second, from[1]);
  record_contact(sim, first.id, second.id, touching->point, closing);
  apply_crash_damage(sim, first, before[0], second.driver);
  apply_crash_damage(sim, second, before[1], first.driver);
  return true;
}

void part_pair(Sim& sim, Vehicle& first, Vehicle& second, const Separation& how) {
  if (!separate_vehicles(sim, first, second, how)) {
    return;
  }
  // A vehicle that is pressed against a wall acts as a wall to the other.
  for (Vehicle* pressed : {&first, &second}) {
    const Vec2 shoved_to = pressed->position;
    sim.world().walls.query(bounds_of(sim.box_of(*pressed)), sim.height_range_at(pressed->y),
                            [&](const Box& wall) { collide_with_wall(sim, *pressed, wall); });
    if (pressed->position != shoved_to) {
      separate_vehicles(sim, first, second,
                        {.max_depth = distance(shoved_to, pressed->position), .pinned = pressed});
    }
  }
}

/// Returns whether two vehicles touched in this tick, one still has its centre in the other, and a
/// third presses on them.
bool is_squeezed(const Sim& sim, const Contact& pair) {
  const auto is_fresh = [&](const Contact& each) {
    return each.touched == sim.tick() && each.second != EntityId::none;
  };
  if (!is_fresh(pair)) {
    return false;
  }
  const Box first = sim.box_of(*sim.vehicle(pair.first));
  const Box second = sim.box_of(*sim.vehicle(pair.second));
  const auto is_of_pair = [&](EntityId id) { return id == pair.first || id == pair.second; };
  return (contains(first, second.centre) || contains(second, first.centre)) &&
         std::ranges::any_of(sim.state().contacts, [&](const Contact& each) {
           return is_fresh(each) && is_of_pair(each.first) != is_of_pair(each.second);
         });
}

}  // namespace

float underside_at(const Sim& sim, float y) {
  constexpr float min_lift = 0.05F;  // m
  return y + max(sim.physics().clearance, min_lift);
}

void prevent_tunnelling(const Sim& sim, Vehicle& vehicle, Vec2 from) {
  const float y = underside_at(sim, vehicle.y);
  if (const float share = sim.world().walls.trace({from, y}, {vehicle.position, y}); share < 1.0F) {
    vehicle.position = lerp(from, vehicle.position, wall_stop_fraction * share);
  }
}

void expire_contacts(Sim& sim) {
  const Tick memory = to_ticks(sim.physics().same_collision);
  std::erase_if(sim.state().contacts,
                [&](const Contact& each) { return sim.tick() - each.touched > memory; });
}

void collide_pair(Sim& sim, Vehicle& first, Vehicle& second) {
  // A vehicle that lands on another overlaps it deeply at once, so separation may take several
  // ticks.
  if (std::abs(first.y - second.y) < sim.physics().height) {
    part_pair(sim, first, second, {.max_depth = sim.physics().parting});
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

void part_squeezed_vehicles(Sim& sim) {
  // Parting a pair can add contacts with walls, so the list may grow meanwhile.
  const std::size_t count = sim.state().contacts.size();
  for (std::size_t index = 0; index < count; ++index) {
    if (const Contact contact = sim.state().contacts[index]; is_squeezed(sim, contact)) {
      part_pair(sim, *sim.vehicle(contact.first), *sim.vehicle(contact.second),
                {.max_depth = max_depenetration, .as_equals = true});
    }
  }
}

}  // namespace lockstep
