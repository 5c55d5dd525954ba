#include "core/ai/police/box_in.h"

#include "core/ai/toolkit/driving/car_controls.h"
#include "core/ai/toolkit/driving/car_following.h"

namespace lockstep::police {
namespace {

constexpr float slot_tolerance = 2.5F;  // m

/// Returns how many earlier units are at the boxed car. Units whose crews have got out still count,
/// so they keep their sides.
std::size_t rank_of(const Officer& self, const Vehicle& boxed, const PoliceContext& context) {
  return static_cast<std::size_t>(
      std::ranges::count_if(context.state.units, [&](const PoliceUnit& each) {
        const std::optional<Pose> there = context.sim().pose_of(each.car);
        return each.number < self.unit && each.suspect == self.mind.assigned && !each.gave_up &&
               there && within(there->position, boxed.position, context.tuning.police.box_within);
      }));
}

/// Returns the point to steer at so as to reach `side` around the boxed car and not through it. All
/// are in that car's frame, and `room` extends to the centre of a car beside it.
Vec2 find_detour(Vec2 here, Vec2 side, const Box& room) {
  const Box inner{{}, {0.0F, 1.0F}, room.half_length - 0.5F, room.half_width - 0.5F};
  if (clip(inner, here, normalized(side - here), distance(here, side)).empty()) {
    return side;
  }
  const float lane = (side.x != 0.0F  ? sign(side.x)
                      : here.x > 0.5F ? 1.0F
                                      : -1.0F) *
                     room.half_width;
  return {lane, here.z + sign(side.z - here.z) * room.half_length};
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
  const Vec2 side = sides[rank_of(self, boxed, context) % sides.size()];
  const Vec2 place = from_local(room, side);
  const bool is_near = within(own.position, boxed.position, 4.0F * room.half_length);
  Input input = is_near ? Input{}
                        : drive_to(self.mind.drive, own,
                                   {{place, boxed.y}, own.forward * passing_pace}, {}, context.nav);

  // It stops once it is at or past its side, or when something blocks it.
  const float speed = max(own.speed(), 0.0F);
  const VehicleSpec spec = sim.spec_of(own);
  const float stopping = 0.3F + square(speed) / (1.6F * spec.brake);
  const Box ahead{from_local(body, {0.0F, body.half_length + 0.5F * stopping}), own.forward,
                  0.5F * stopping, body.half_width};
  const bool is_blocked = sim.vehicle_touching(ahead, own.y, own.id) != nullptr ||
                          sim.world().walls.touch(ahead, sim.height_range_at(own.y));
  const bool is_there = is_near && (within(own.position, place, 0.4F * slot_tolerance) ||
                                    dot(place - own.position, own.forward) < 0.0F);
  if (is_there || is_blocked || self.mind.drive.is_stuck()) {
    input = brake_to_stop(own, sim);
    self.mind.leaving =
        speed < sim.tuning().seats.crawl &&
        (boxed.is_wrecked() || length(boxed.velocity) < context.tuning.wanted.still);
  } else if (is_near) {
    const float wanted = min(passing_pace, std::sqrt(spec.brake * distance(own.position, place)));
    input = pedals_for(4.0F * (wanted - own.speed()), 1.0F, own, spec, sim.physics());
  }
  if (is_near) {
    const Vec2 next = from_local(room, find_detour(to_local(room, own.position), side, room));
    input.steer = steer_toward(next, own, spec, sim.physics());
  }
  return input;
}

}  // namespace lockstep::police
