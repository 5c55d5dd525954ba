#include "core/sim/vehicles/vehicle_step.h"

#include "core/base/disc.h"
#include "core/base/tick.h"
#include "core/base/trig.h"
#include "core/sim/combat/damage.h"
#include "core/sim/vehicles/drivetrain.h"

namespace lockstep {
namespace {

/// A vehicle's motion in its own frame. Its mass is taken as two halves, one on each axle, which
/// is within a tenth of a uniform box's inertia and lets each axle's tyres be solved alone.
struct Motion {
  float ahead;  ///< m/s
  float front;  ///< m/s of the front axle, to the right
  float rear;   ///< m/s of the rear axle, to the right
};

float after_pedals(float speed, const Input& input, const VehicleSpec& spec,
                   const PhysicsTuning& physics) {
  const float throttle = from_axis(input.throttle);
  const float abs_speed = std::abs(speed);
  float slowing =
      resistance(abs_speed, physics) + (input.handbrake ? physics.handbrake.value : 0.0F);
  if (abs_speed > rest_speed && throttle * speed < 0.0F) {
    slowing += std::abs(throttle) * spec.brake;
  } else if (throttle < 0.0F) {
    speed += throttle * engine_accel(abs_speed, spec.launch, physics.reverse_speed, physics) *
             tick_seconds;
  } else {
    const float launch = spec.launch * (input.boost ? physics.boost_force.value : 1.0F);
    const float top = spec.top_speed * (input.boost ? physics.boost_speed.value : 1.0F);
    speed += throttle * engine_accel(abs_speed, launch, top, physics) * tick_seconds;
  }
  return approach(speed, 0.0F, slowing * tick_seconds);
}

/// Each axle's tyres cancel as much of its sideways slip as their grip allows.
void apply_tyres(Motion& motion, Vec2 wheel, float front_grip, float rear_grip) {
  motion.rear = approach(motion.rear, 0.0F, rear_grip * tick_seconds);

  const float slip = motion.front * wheel.z - motion.ahead * wheel.x;
  // Sideways the impulse moves the front half alone; lengthways it moves both halves.
  const float needed = -slip / (square(wheel.z) + 0.5F * square(wheel.x));
  const float impulse = approach(0.0F, needed, front_grip * tick_seconds);
  motion.front += impulse * wheel.z;
  motion.ahead -= 0.5F * impulse * wheel.x;
}

void drive(Vehicle& vehicle, Vec2 wheel, const Input& input, const VehicleSpec& spec,
           const PhysicsTuning& physics) {
  const Vec2 right = right_of(vehicle.forward);
  const float aside = dot(vehicle.velocity, right);
  const float swing = vehicle.spin * 0.5F * spec.wheelbase;
  Motion motion{after_pedals(vehicle.speed(), input, spec, physics), aside + swing, aside - swing};
  apply_tyres(motion, wheel, spec.grip,
              spec.grip * (input.handbrake ? physics.handbrake_grip.value : 1.0F));
  if (input.throttle == 0 &&
      std::abs(motion.ahead) + std::abs(motion.front) + std::abs(motion.rear) < rest_speed) {
    motion = {};
  }
  vehicle.velocity = vehicle.forward * motion.ahead + right * (0.5F * (motion.front + motion.rear));
  vehicle.spin = (motion.front - motion.rear) / spec.wheelbase;
}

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

/// Turns the front wheels, and returns their direction in the vehicle's frame.
Vec2 turn_wheels(Vehicle& vehicle, const Input& input, const VehicleSpec& spec,
                 const PhysicsTuning& physics) {
  const float wanted = from_axis(input.steer) * steering_lock(vehicle.speed(), spec, physics);
  vehicle.steer = approach(vehicle.steer, wanted, physics.steer_rate * tick_seconds);
  return direction_of(vehicle.steer);
}

void change_velocity(Vehicle& vehicle, Vec2 wheel, const Input& input, const VehicleSpec& spec,
                     const PhysicsTuning& physics) {
  static constexpr Input dead_engine{.handbrake = true};
  if (vehicle.flipped > 0) {
    const float slowing = vehicle.airborne ? 0.0F : physics.on_its_side * tick_seconds;
    vehicle.velocity = approach(vehicle.velocity, {}, slowing);
    vehicle.spin = approach(vehicle.spin, 0.0F, slowing);
  } else if (!vehicle.airborne) {
    drive(vehicle, wheel, vehicle.is_wrecked() ? dead_engine : input, spec, physics);
  }
}

void move_vehicle(Vehicle& vehicle, const PhysicsTuning& physics, const World& world) {
  const Vec2 moved = vehicle.position + vehicle.velocity * tick_seconds;
  vehicle.position = {clamp(moved.x, -level_extent, level_extent),
                      clamp(moved.z, -level_extent, level_extent)};
  if (vehicle.spin != 0.0F) {
    vehicle.heading = wrap_angle(vehicle.heading + vehicle.spin * tick_seconds);
    vehicle.forward = direction_of(vehicle.heading);
  }
  follow_surface(vehicle, physics, world);
}

void step_vehicle(Vehicle& vehicle, const Input& input, const VehicleSpec& spec, const Sim& sim) {
  const Vec2 wheel = turn_wheels(vehicle, input, spec, sim.physics());
  const Vec2 before = vehicle.velocity;
  change_velocity(vehicle, wheel, input, spec, sim.physics());
  // The engine sees only the forward speed, so in a slide it would go on adding to the whole.
  if (!within(vehicle.velocity, {}, spec.top_speed)) [[unlikely]] {
    limit_own_speed(sim, vehicle, length(before));
  }
  move_vehicle(vehicle, sim.physics(), sim.world());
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

}  // namespace

void limit_own_speed(const Sim& sim, Vehicle& vehicle, float speed_before) {
  const float kept = min(speed_before, max_imparted_speed);
  vehicle.velocity = limit_length(vehicle.velocity, max(sim.max_speed_of(vehicle), kept));
}

[[gnu::flatten]] void step_vehicles(Sim& sim, std::span<const Input> controls) {
  const std::span<Vehicle> vehicles = sim.state().vehicles;
  for (std::size_t index = 0; index < vehicles.size(); ++index) {
    Vehicle& each = vehicles[index];
    const float y_before = each.y;
    // `spec_of` copies the spec, so it is kept for the few vehicles that differ from their class.
    if (each.tune || each.flat_tyres != 0) [[unlikely]] {
      step_vehicle(each, controls[index], sim.spec_of(each), sim);
    } else {
      step_vehicle(each, controls[index], sim.spec(each.class_), sim);
    }
    if (each.y != y_before && !each.airborne && sim.world().is_in_water({each.position, each.y}))
        [[unlikely]] {
      sink(sim, each);
    }
  }
}

}  // namespace lockstep
