#include "core/sim/vehicles/vehicle_step.h"

#include "core/base/disc.h"
#include "core/base/tick.h"
#include "core/base/trig.h"
#include "core/sim/combat/damage.h"
#include "core/sim/vehicles/tyres.h"

namespace lockstep {
namespace {

/// Returns the height at which a falling vehicle rests on a top that its underside has cleared but
/// its wheels cannot reach, or `-float_max`. That takes a clearance above the wheels' step.
float belly_rest(const Vehicle& vehicle, const PhysicsTuning& physics, const World& world) {
  constexpr float gap = 0.001F;  // m, against rounding
  if (physics.clearance <= physics.step) {
    return -float_max;
  }
  return world.walls.top_at(vehicle.position, vehicle.y + physics.clearance) - physics.clearance +
         gap;
}

/// Takes what a vehicle gains on a ramp in height and in upward speed out of its speed, so that a
/// ramp gives it no energy.
void pay_for_climb(Vehicle& vehicle, float climb_before, const PhysicsTuning& physics) {
  const float level = length_squared(vehicle.velocity);
  const float had =
      level + square(climb_before) - 2.0F * physics.gravity * vehicle.climb * tick_seconds;
  const float share = std::sqrt(clamp(had / (level + square(vehicle.climb)), 0.0F, 1.0F));
  vehicle.velocity = vehicle.velocity * share;
  vehicle.climb *= share;
}

/// Wheels stay on a surface that rises or drops by less than a step; off an edge the vehicle flies.
void follow_surface(Vehicle& vehicle, const PhysicsTuning& physics, const World& world) {
  if (!vehicle.airborne && world.is_flat_at(vehicle.y, physics.step)) [[likely]] {
    vehicle.y = vehicle.climb = 0.0F;
    return;
  }
  const float surface = world.surface_at(vehicle.position, vehicle.y, physics.step);
  if (!vehicle.airborne && surface >= vehicle.y - physics.step) {
    const float rise = surface - vehicle.y;
    const float climb_before = vehicle.climb;
    vehicle.climb = rise <= physics.step ? rise * ticks_per_second : 0.0F;
    if (vehicle.climb > 0.0F && world.walls.grade_at({vehicle.position, surface}) > 0.0F) {
      pay_for_climb(vehicle, climb_before, physics);
    }
    vehicle.y = surface;
    return;
  }
  vehicle.climb -= physics.gravity * tick_seconds;
  const float ground = max(surface, belly_rest(vehicle, physics, world));
  vehicle.y += vehicle.climb * tick_seconds;
  vehicle.airborne = vehicle.y > ground;
  if (!vehicle.airborne) {
    vehicle.y = ground;
    vehicle.climb = 0.0F;
  }
}

/// Gives a vehicle the velocity that its tyres make, if they are on the ground.
void change_velocity(Vehicle& vehicle, Vec2 driven, float driven_spin,
                     const PhysicsTuning& physics) {
  if (vehicle.flipped > 0) [[unlikely]] {
    const float slowing = vehicle.airborne ? 0.0F : physics.on_its_side * tick_seconds;
    vehicle.velocity = approach(vehicle.velocity, {}, slowing);
    vehicle.spin = approach(vehicle.spin, 0.0F, slowing);
  } else if (!vehicle.airborne) {
    vehicle.velocity = driven;
    vehicle.spin = driven_spin;
  }
}

void move_vehicle(Vehicle& vehicle, const PhysicsTuning& physics, const World& world) {
  const Vec2 moved = vehicle.position + vehicle.velocity * tick_seconds;
  vehicle.position = {clamp(moved.x, -level_extent, level_extent),
                      clamp(moved.z, -level_extent, level_extent)};
  follow_surface(vehicle, physics, world);
}

/// The banks keep vehicles out of water, so only one that comes down from above gets here.
void sink(Sim& sim, Vehicle& vehicle) {
  vehicle.velocity = {};
  vehicle.spin = 0.0F;
  apply_damage(sim, vehicle, {vehicle.health, Cause::water});
  for (Character& body : sim.state().characters) {
    if (body.vehicle == vehicle.id) {
      apply_damage(sim, body, {body.health, Cause::water});
    }
  }
}

void drive_vehicles(Sim& sim, std::span<const Input> controls) {
  const std::span<Vehicle> vehicles = sim.state().vehicles;
  // `spec_of` copies the spec, so it is kept for the few vehicles that differ from their class.
  std::array<std::optional<VehicleSpec>, 4> own_specs;
  for (std::size_t first = 0; first < vehicles.size(); first += 4) {
    const std::array<std::size_t, 4> indices = batch_from(first, vehicles.size());
    std::array<const Vehicle*, 4> cars{};
    std::array<const VehicleSpec*, 4> specs{};
    std::array<const Input*, 4> inputs{};
    for (std::size_t lane = 0; lane < 4; ++lane) {
      const Vehicle& car = vehicles[indices[lane]];
      cars[lane] = &car;
      inputs[lane] = &controls[indices[lane]];
      specs[lane] = &sim.spec(car.class_);
      if (car.tune || car.flat_tyres != 0) [[unlikely]] {
        specs[lane] = &own_specs[lane].emplace(sim.spec_of(car));
      }
    }
    VehicleBatch batch(cars);
    apply_controls(batch, ControlBatch(inputs, cars), SpecBatch(specs), sim.physics());
    for (std::size_t lane = 0; lane < 4 && first + lane < vehicles.size(); ++lane) {
      Vehicle& car = vehicles[first + lane];
      const Vec2 before = car.velocity;
      car.steer = batch.steer[lane];
      change_velocity(car, batch.velocity[lane], batch.spin[lane], sim.physics());
      // The engine sees only the forward speed, so in a slide it would go on adding to the whole.
      if (!within(car.velocity, {}, specs[lane]->top_speed)) [[unlikely]] {
        limit_own_speed(sim, car, length(before));
      }
    }
  }
}

void turn_vehicles(std::span<Vehicle> vehicles) {
  for (std::size_t first = 0; first < vehicles.size(); first += 4) {
    const auto [a, b, c, d] = batch_from(first, vehicles.size());
    const std::array<const Vehicle*, 4> cars{&vehicles[a], &vehicles[b], &vehicles[c],
                                             &vehicles[d]};
    const Float4 heading =
        wrap_angle(gather(cars, &Vehicle::heading) + gather(cars, &Vehicle::spin) * tick_seconds);
    const Vec2x4 forward = direction_of(heading);
    for (std::size_t lane = 0; lane < 4 && first + lane < vehicles.size(); ++lane) {
      if (Vehicle& car = vehicles[first + lane]; car.spin != 0.0F) {
        car.heading = heading[lane];
        car.forward = forward[lane];
      }
    }
  }
}

}  // namespace

void limit_own_speed(const Sim& sim, Vehicle& vehicle, float speed_before) {
  const float kept = min(speed_before, max_imparted_speed);
  vehicle.velocity = limit_length(vehicle.velocity, max(sim.max_speed_of(vehicle), kept));
}

void step_vehicles(Sim& sim, std::span<const Input> controls) {
  run_vectorised([&] {
    drive_vehicles(sim, controls);
    turn_vehicles(sim.state().vehicles);
  });
  for (Vehicle& each : sim.state().vehicles) {
    const float y_before = each.y;
    move_vehicle(each, sim.physics(), sim.world());
    if (each.y != y_before && !each.airborne && sim.world().is_in_water({each.position, each.y}))
        [[unlikely]] {
      sink(sim, each);
    }
  }
}

}  // namespace lockstep
