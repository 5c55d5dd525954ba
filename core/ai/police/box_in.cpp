#include "core/ai/police/box_in.h"

namespace lockstep::police {
namespace {

constexpr float slot_tolerance = 2.5F;  // m
constexpr Tick blocked_after = ticks_per_second / 2;

/// Returns how many earlier units are at the boxed car. Units whose crews have got out still count,
/// so they keep their sides.
std::size_t rank_of(const Officer& self, const Vehicle& boxed, const PoliceContext& context) {
  return static_cast<std::size_t>(
      std::ranges::count_if(context.state.units, [&](const PoliceUnit& each) {
        const std::optional<Pose> there = context.sim().pose_of(each.car);
        return each.number < self.unit && each.pursues(self.mind.assigned) && there &&
               within(there->position, boxed.position, context.tuning.police.box_within);
      }));
}

}  // namespace

Input box_in(Officer& self, const Vehicle& own, const Vehicle& boxed,
             const PoliceContext& context) {
  const Sim& sim = context.sim();
  const Box body = sim.box_of(own);
  const float passing_pace = context.tuning.police.box_pace;
  const float gap = context.tuning.police.box_gap;
  Box room = sim.box_of(boxed).grown(gap);
  room.half_length += body.half_length;
  room.half_width += body.half_width;
  // The car in front needs extra room to swing in.
  const std::array<Vec2, 4> sides{{{0.0F, 1.6F * room.half_length},
                                   {0.0F, -room.half_length},
                                   {-room.half_width, 0.0F},
                                   {room.half_width, 0.0F}}};
  const Vec2 place = from_local(room, sides[rank_of(self, boxed, context) % sides.size()]);
  DriveState& drive = self.mind.drive;

  // It stops once it is at or beside its side, or when something blocks it.
  const bool is_still = boxed.is_wrecked() || length(boxed.velocity) < context.tuning.wanted.still;
  const bool is_there = within(own.position, place, slot_tolerance) ||
                        (within(own.position, place, 2.0F * slot_tolerance) &&
                         dot(place - own.position, own.forward) < 0.0F);
  const bool is_near = within(own.position, boxed.position, 4.0F * room.half_length);
  if (is_there || (is_still && (drive.is_stuck() || (is_near && drive.held_up >= blocked_after)))) {
    self.mind.leaving = is_still && own.speed() < sim.tuning().seats.crawl;
    return brake_to_stop(own, sim);
  }
  const VehicleSpec spec = sim.spec_of(own);
  const float to_go = max(distance(own.position, boxed.position) - 2.0F * room.half_length, 0.0F);
  const float pace = std::sqrt(square(passing_pace) +
                               2.0F * context.tuning.police.brake_share * spec.brake * to_go);
  return drive_to(drive, own, {{place, boxed.y}, normalized(place - own.position) * passing_pace},
                  {.speed_share = min(pace / spec.top_speed, 1.0F), .keep_out = context.safe_zones},
                  context.nav);
}

}  // namespace lockstep::police
