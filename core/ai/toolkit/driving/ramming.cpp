#include "core/ai/toolkit/driving/ramming.h"

#include "core/base/trig.h"

namespace lockstep {
namespace {

constexpr float pit_side_margin = 0.3F;  // m more than a touch, while it draws alongside
constexpr float pit_lead = 0.2F;         // s

}  // namespace

bool can_ram(const Vehicle& car, const Vehicle& target, const DriveToTuning& tuning) {
  return within(car.position, target.position, tuning.ram_reach) &&
         std::abs(car.y - target.y) < 0.5F * headroom && car.speed() >= tuning.least_ram_speed &&
         std::abs(angle_between(car.forward, target.position - car.position)) <=
             from_degrees(tuning.ram_angle);
}

bool bumper_touches(const Vehicle& car, const Vehicle& target, const NavContext& nav) {
  return std::abs(car.y - target.y) < 0.5F * headroom &&
         dot(car.forward, target.position - car.position) > 0.0F &&
         overlap(nav.sim.box_of(car).grown(nav.tuning.wheel.ram_touch), nav.sim.box_of(target));
}

Vec2 pit_aim(const Vehicle& car, const Vehicle& target, float side, const NavContext& nav) {
  const Box own = nav.sim.box_of(car);
  const Box theirs = nav.sim.box_of(target);
  const float closing = dot(car.velocity - target.velocity, theirs.forward);
  const float nose = to_local(theirs, own.centre).z + own.half_length;
  const bool alongside = nose + pit_lead * closing > -theirs.half_length;
  const float berth =
      theirs.half_width + own.half_width + nav.tuning.wheel.ram_touch + pit_side_margin;
  return from_local(theirs,
                    {alongside ? -side * theirs.half_width : side * berth,
                     nose + (alongside ? own.half_length : nav.tuning.wheel.least_lookahead)});
}

}  // namespace lockstep
