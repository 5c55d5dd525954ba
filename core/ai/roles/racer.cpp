#include "core/ai/roles/racer.h"

#include "core/ai/toolkit/driving/car_controls.h"
#include "core/ai/toolkit/driving/car_following.h"

namespace lockstep::roles {
namespace {

/// Returns the deceleration, in m/s², that the vehicles and people straight ahead call for.
float braking_for_others(const Vehicle& car, float racing_gap, const Sim& sim) {
  const Box own = sim.box_of(car);
  const float speed = max(car.speed(), 0.0F);
  const float reach = racing_gap + square(speed) / sim.spec(car.class_).brake;
  const Vec2 nose = from_local(own, {0.0F, own.half_length});
  const Box lane = box_along(nose, nose + car.forward * reach, own.half_width);
  float hardest = 0.0F;
  const auto brake_for = [&](Point3 place, float its_extent, Vec2 velocity) {
    if (std::abs(place.y - car.y) < sim.physics().height) {
      const float gap = dot(place.at - nose, car.forward) - its_extent;
      const float theirs = max(dot(velocity, car.forward), 0.0F);
      hardest = max(
          hardest, gap <= racing_gap ? float_max : braking_needed(speed, theirs, gap - racing_gap));
    }
  };
  sim.vehicles_near(bounds_of(lane), [&](const Vehicle& other) {
    if (const Box body = sim.box_of(other); other.id != car.id && overlap(lane, body)) {
      brake_for({other.position, other.y}, body.extent_along(car.forward), other.velocity);
    }
  });
  sim.on_foot_near(bounds_of(lane), [&](const Character& other) {
    if (const Disc body = sim.disc_of(other); !other.is_dead() && touch(lane, body)) {
      brake_for(other.foot->feet(), body.radius, other.foot->velocity);
    }
  });
  return hardest;
}

}  // namespace

Input think(Racer& self, const Vehicle& car, const RoleTuning& tuning, const NavContext& nav,
            std::vector<AiEvent>& ai_events) {
  const Sim& sim = nav.sim;
  if (car.fire || car.is_wrecked()) {
    Input input = brake_to_stop(car, sim);
    input.action = Action::get_out;
    return input;
  }
  const auto gate = [&](std::uint32_t ahead) {
    return self.gates[(self.passed + ahead) % self.gates.size()];
  };
  if (!self.finished_at && sim.tick() >= self.starts_at &&
      within(car.position, gate(0), tuning.gate)) {
    ai_events.push_back({"gate", car.id, {}, static_cast<float>(++self.passed)});
    if (self.passed >= self.to_pass) {
      self.finished_at = sim.tick();
      ai_events.push_back(
          {"finished", car.id, {}, static_cast<float>(to_seconds(sim.tick() - self.starts_at))});
    }
  }
  if (self.finished_at || sim.tick() < self.starts_at) {
    return brake_to_stop(car, sim);
  }
  // The goal is given a velocity toward the next gate, so the racer drives through instead of
  // stopping.
  const Vec2 onward = self.passed + 1 < self.to_pass ? gate(1) - gate(0) : gate(0) - car.position;
  // It holds its line and brakes late, until it has had to stop or turn round.
  const bool picks_its_way =
      !self.drive.stalls.empty() || self.drive.manoeuvre != Manoeuvre::follow;
  Input input = drive_to(
      self.drive, car, {{gate(0), car.y}, normalized(onward) * tuning.through_gates},
      {.speed_share = self.speed_share, .boost = true, .minds_others = picks_its_way}, nav);
  const VehicleSpec& spec = sim.spec(car.class_);
  if (const float braking = braking_for_others(car, tuning.racing_gap, sim);
      !picks_its_way && braking > tuning.racer_brakes_at * spec.brake && input.throttle >= 0) {
    const std::int16_t steer = input.steer;
    input = pedals_for(-min(braking, spec.brake), 1.0F, car, spec, sim.physics());
    input.steer = steer;
  }
  return input;
}

}  // namespace lockstep::roles
