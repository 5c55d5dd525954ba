#include "core/ai/traffic/driver/think.h"

#include <bit>

#include "core/ai/toolkit/driving/car_controls.h"
#include "core/ai/traffic/driver/halting.h"
#include "core/sim/vehicles/vehicle_batch.h"

namespace lockstep::traffic {
namespace {

/// Four drivers, who think at once. Where fewer are left, the last is repeated.
struct DriverBatch {
  std::array<const Driver*, 4> drivers;
  std::array<const MotionPlan*, 4> plans;
  std::array<const Vehicle*, 4> cars;
  std::array<const VehicleSpec*, 4> specs;
};

DriverBatch batch_of(const std::array<const Driver*, 4>& drivers,
                     const std::array<const Vehicle*, 4>& cars, const Sim& sim) {
  const auto [a, b, c, d] = drivers;
  const auto spec = [&](std::size_t lane) { return &sim.spec(cars[lane]->class_); };
  return {drivers,
          {&a->plan, &b->plan, &c->plan, &d->plan},
          cars,
          {spec(0), spec(1), spec(2), spec(3)}};
}

void advance_plan(MotionPlan& plan, const Vehicle& car, const Sim& sim) {
  if (const Vehicle* leader = sim.vehicle(plan.leader)) {
    plan.leader_speed = leader->speed();
  }
  const float driven = car.speed() * tick_seconds;
  plan.gap += plan.leader_speed * tick_seconds - driven;
  plan.room -= driven;
  plan.aim += plan.aim_drift * driven;
}

/// Returns the lowest acceleration that the ceiling, the open road, the leader and the halt allow.
Float4 accel_by_plan(const DriverBatch& batch, Float4 speed, const DriverTuning& drive) {
  const BasicFollower<Float4> follower = follower_of(
      SpecBatch(batch.specs), speed, gather(batch.plans, &MotionPlan::free_speed), drive);
  Float4 accel = min(gather(batch.plans, &MotionPlan::ceiling), free_accel(follower));
  const Float4 gap = gather(batch.plans, &MotionPlan::gap);
  const Float4 behind = accel_behind(follower, gap, gather(batch.plans, &MotionPlan::leader_speed));
  accel = select(gap < MotionPlan::out_of_sight, min(accel, behind), accel);
  if (const Float4 room = gather(batch.plans, &MotionPlan::room);
      in_any_lane(room < MotionPlan::out_of_sight)) {
    const Float4 halting =
        accel_to_halt(follower, room, gather(batch.drivers, &Driver::accel_command), drive);
    accel = select(room < MotionPlan::out_of_sight, min(accel, halting), accel);
  }
  return select(accel >= -drive.comfort_brake, eased(accel, follower.speed, drive), accel);
}

Mask4 are_backing(const DriverBatch& batch) {
  return gather(batch.plans, &MotionPlan::backing) && !gather(batch.drivers, &Driver::leaving);
}

Float4 wished_accel(const DriverBatch& batch, Float4 speed, const DriverTuning& drive) {
  Float4 accel = accel_by_plan(batch, speed, drive);
  accel = select(gather(batch.drivers, &Driver::leaving), -drive.emergency_brake, accel);
  // A car that rolls backwards brakes to a stop first.
  accel = select(speed < -rest_speed, 0.5F * drive.comfort_brake, accel);
  return select(are_backing(batch), gather(batch.plans, &MotionPlan::ceiling), accel);
}

/// Returns the next acceleration command: toward `wished`, within the braking and jerk limits.
Float4 limit_command(Float4 command, Float4 wished, Mask4 manoeuvring, const DriverTuning& drive) {
  const Mask4 emergency = wished < -drive.comfort_brake && wished < command;
  const Mask4 is_overdue = wished < -0.5F * drive.comfort_brake && command - wished > drive.overdue;
  const Float4 jerk =
      select(emergency, max(drive.emergency_jerk, drive.max_jerk),
             drive.max_jerk * select(is_overdue || manoeuvring, 1.0F, drive.calm_jerk));
  return approach(command, max(wished, -drive.emergency_brake), jerk * tick_seconds);
}

/// `drivers` are those of the batch, each once.
void write_inputs(const DriverBatch& batch, std::span<Driver> drivers, const Sim& sim,
                  const DriverTuning& drive, std::span<BodyInput> inputs) {
  const VehicleBatch cars(batch.cars);
  const SpecBatch specs(batch.specs);
  const Float4 speed = cars.speed();
  const Float4 wished = wished_accel(batch, speed, drive);
  const Float4 gear = select(are_backing(batch), -1.0F, 1.0F);
  const Mask4 manoeuvring = gather(batch.plans, &MotionPlan::manoeuvring) || speed < -rest_speed;
  // At rest the command is 0, so that the car can pull away without the jerk delay.
  const Float4 command = select(
      stays_at_rest(wished, gear, speed), 0.0F,
      limit_command(gather(batch.drivers, &Driver::accel_command), wished, manoeuvring, drive));

  const Mask4 parks = stays_at_rest(command, gear, speed);
  const auto throttle =
      to_axes(select(parks, 0.0F, throttle_for(command, gear, speed, specs, sim.physics())));
  const auto steer = to_axes(
      gear * steering_toward(gather(batch.plans, &MotionPlan::aim), cars, specs, sim.physics()));
  for (std::size_t lane = 0; lane < drivers.size(); ++lane) {
    Driver& self = drivers[lane];
    self.accel_command = command[lane];
    inputs[lane].id = self.body;
    Input& input = inputs[lane].input;
    input.throttle = static_cast<std::int16_t>(throttle[lane]);
    input.steer = static_cast<std::int16_t>(steer[lane]);
    input.handbrake = parks[lane];
    input.action = self.leaving ? Action::get_out : Action::none;
  }
}

}  // namespace

void think(std::span<Driver> drivers, bool fresh, const Sim& sim, const DriverTuning& drive,
           std::vector<BodyInput>& inputs) {
  const std::size_t before = inputs.size();
  inputs.reserve(std::bit_ceil(before + drivers.size()));  // or each new car would move them
  inputs.resize(before + drivers.size());
  run_vectorised([&] {
    const Vehicle* car = sim.state().vehicles.data();
    for (std::size_t first = 0; first < drivers.size(); first += 4) {
      const std::span<Driver> four =
          drivers.subspan(first, std::min<std::size_t>(4, drivers.size() - first));
      std::array<const Driver*, 4> lanes{};
      std::array<const Vehicle*, 4> cars{};
      const std::array<std::size_t, 4> indices = batch_from(first, drivers.size());
      for (std::size_t lane = 0; lane < 4; ++lane) {
        Driver& driver = drivers[indices[lane]];
        const Driver& later = drivers[std::min(first + lane + 8, drivers.size() - 1)];
        __builtin_prefetch(&later);
        __builtin_prefetch(&later.plan.backing);
        while (car->id != driver.id) {
          ++car;  // both lists are sorted by id
        }
        if (!fresh && lane < four.size()) {
          advance_plan(driver.plan, *car, sim);
        }
        lanes[lane] = &driver;
        cars[lane] = car;
      }
      write_inputs(batch_of(lanes, cars, sim), four, sim, drive,
                   std::span(inputs).subspan(before + first));
    }
  });
}

float wished_accel(const Driver& driver, const Sim& sim, const DriverTuning& drive) {
  const Driver* self = &driver;
  const Vehicle* car = sim.vehicle(driver.id);
  return wished_accel(batch_of({self, self, self, self}, {car, car, car, car}, sim), car->speed(),
                      drive)[0];
}

}  // namespace lockstep::traffic
