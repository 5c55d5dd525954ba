#pragma once

// What pedals, steering and tyres do to the velocity of vehicles on the ground, four at a time.

#include "core/base/tick.h"
#include "core/base/trig.h"
#include "core/sim/input.h"
#include "core/sim/vehicles/drivetrain.h"
#include "core/sim/vehicles/vehicle_batch.h"

namespace lockstep {

/// The inputs of four vehicles. A wreck has no engine, and its handbrake is on.
struct ControlBatch {
  ControlBatch(const std::array<const Input*, 4>& inputs, const std::array<const Vehicle*, 4>& cars)
      : wrecked(gather(cars, &Vehicle::health) <= 0.0F),
        throttle(select(wrecked, 0.0F, from_axes(gather(inputs, &Input::throttle)))),
        steer(from_axes(gather(inputs, &Input::steer))),
        handbrake(wrecked || gather(inputs, &Input::handbrake)),
        boost(gather(inputs, &Input::boost)) {}

  Mask4 wrecked;
  Float4 throttle;
  Float4 steer;
  Mask4 handbrake;
  Mask4 boost;
};

/// A vehicle's motion in its own frame. Its mass is taken as two halves, one on each axle, which
/// is within a tenth of a uniform box's inertia and lets each axle's tyres be solved alone.
struct AxleMotion {
  Float4 ahead;  ///< m/s
  Float4 front;  ///< m/s of the front axle, to the right
  Float4 rear;   ///< m/s of the rear axle, to the right
};

inline Float4 after_pedals(Float4 speed, const ControlBatch& controls, const SpecBatch& spec,
                           const PhysicsTuning& physics) {
  const Float4 throttle = controls.throttle;
  const Mask4 brakes = abs(speed) > rest_speed && throttle * speed < 0.0F;
  const Mask4 reverses = throttle < 0.0F;
  const Mask4 boosts = controls.boost && !reverses;
  const Float4 launch = spec.launch * select(boosts, physics.boost_force, 1.0F);
  const Float4 top = select(reverses, physics.reverse_speed,
                            spec.top_speed * select(boosts, physics.boost_speed, 1.0F));
  const Float4 driven =
      speed + throttle * engine_accel(abs(speed), launch, top, physics) * tick_seconds;
  const Float4 slowing = resistance(abs(speed), physics) +
                         select(controls.handbrake, physics.handbrake, 0.0F) +
                         select(brakes, abs(throttle) * spec.brake, 0.0F);
  return approach(select(brakes, speed, driven), 0.0F, slowing * tick_seconds);
}

/// Each axle's tyres cancel as much of its sideways slip as their grip allows.
inline void apply_tyres(AxleMotion& motion, Vec2x4 wheel, Float4 front_grip, Float4 rear_grip) {
  motion.rear = approach(motion.rear, 0.0F, rear_grip * tick_seconds);

  const Float4 slip = motion.front * wheel.z - motion.ahead * wheel.x;
  // Sideways the impulse moves the front half alone; lengthways it moves both halves.
  const Float4 needed = -slip / (square(wheel.z) + 0.5F * square(wheel.x));
  const Float4 impulse = approach(0.0F, needed, front_grip * tick_seconds);
  motion.front = motion.front + impulse * wheel.z;
  motion.ahead = motion.ahead - 0.5F * impulse * wheel.x;
}

/// Turns the front wheels, and sets the velocity and the spin after one tick.
inline void apply_controls(VehicleBatch& cars, const ControlBatch& controls, const SpecBatch& spec,
                           const PhysicsTuning& physics) {
  const Float4 wanted = controls.steer * steering_lock(cars.speed(), spec, physics);
  cars.steer = approach(cars.steer, wanted, physics.steer_rate * tick_seconds);

  const Vec2x4 right = right_of(cars.forward);
  const Float4 aside = dot(cars.velocity, right);
  const Float4 swing = cars.spin * 0.5F * spec.wheelbase;
  AxleMotion motion{after_pedals(cars.speed(), controls, spec, physics), aside + swing,
                    aside - swing};
  apply_tyres(motion, direction_of(cars.steer), spec.grip,
              spec.grip * select(controls.handbrake, physics.handbrake_grip, 1.0F));
  const Mask4 rests = abs(controls.throttle) <= 0.0F &&
                      abs(motion.ahead) + abs(motion.front) + abs(motion.rear) < rest_speed;
  motion = {select(rests, 0.0F, motion.ahead), select(rests, 0.0F, motion.front),
            select(rests, 0.0F, motion.rear)};
  cars.velocity = cars.forward * motion.ahead + right * (0.5F * (motion.front + motion.rear));
  cars.spin = (motion.front - motion.rear) / spec.wheelbase;
}

}  // namespace lockstep
