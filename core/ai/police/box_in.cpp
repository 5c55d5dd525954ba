#include "core/ai/police/box_in.h"

namespace lockstep::police {
namespace {

constexpr float slot_tolerance = 2.5F;  // m
constexpr float steepest_rise = 2.0F;   // m between a car and a place beside it, on a slope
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

/// Returns the side of a car for the unit of that rank: ahead, behind, left, right, leaving out
/// those that a wall or a drop cuts off. `room` extends to the centre of a car beside it.
Vec2 choose_side(const Box& room, float y, std::size_t rank, const Sim& sim) {
  InlineVector<Vec2, 4> open;
  // The car in front needs extra room to swing in.
  for (const Vec2 side : {Vec2{0.0F, 1.6F * room.half_length}, Vec2{0.0F, -room.half_length},
                          Vec2{-room.half_width, 0.0F}, Vec2{room.half_width, 0.0F}}) {
    const Vec2 place = from_local(room, side);
    const Vec2 beyond = place + normalized(place - room.centre) * slot_tolerance;
    const bool has_floor = sim.world().surface_at(beyond, y, steepest_rise) > y - steepest_rise;
    if (has_floor &&
        !sim.world().walls.touch(box_along(room.centre, place, 0.0F), sim.height_range_at(y))) {
      open.push_back(place);
    }
  }
  return open.empty() ? room.centre : open[rank % open.size()];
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
  const Vec2 place = choose_side(room, boxed.y, rank_of(self, boxed, context), sim);
  DriveState& drive = self.mind.drive;

  // It stops once it is at or beside its side, or when something blocks it.
  const bool is_still = boxed.is_wrecked() || length(boxed.velocity) < context.tuning.wanted.still;
  const bool is_there = within(own.position, place, 0.4F * slot_tolerance) ||
                        (within(own.position, place, 2.0F * slot_tolerance) &&
                         dot(place - own.position, own.forward) < 0.0F);
  const bool is_near = within(own.position, boxed.position, 4.0F * room.half_length);
  if (is_there || (is_still && (drive.is_stuck() || drive.stopped_short() ||
                                (is_near && drive.held_up >= blocked_after)))) {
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
