#include "core/ai/traffic/junctions/wide_turns.h"

namespace lockstep::traffic {
namespace {

bool can_stop_within(float room, float speed, const DriverTuning& drive) {
  return room > 0.0F && braking_needed(speed, 0.0F, room) <= drive.comfort_brake;
}

HoldReason hold_for_swept(Driver& self, const LanePart& part, const Passage& passage,
                          const TrafficContext& context) {
  const DriverTuning& drive = context.tuning.drive;
  HoldReason hold = HoldReason::none;
  context.occupancy.others_on(part.lane, self.id, [&](const Occupant& other) {
    const bool drives_through =
        other.leaving || other.along.from < context.tracks[part.lane].stretch.from;
    if (!other.is_there() || other.along.from >= part.along.to || passage.is_behind(other) ||
        (!drives_through &&
         can_stop_within(part.along.from - other.along.to, other.speed, drive))) {
      return;
    }
    // One that has yet to get its turn must not be kept waiting by this one.
    hold = other.leaving && hold != HoldReason::full ? HoldReason::others_first : HoldReason::full;
    note_held_by(self, other, context);
  });
  return hold;
}

}  // namespace

float held_back_for_wide_turns(const Driver& self, const Car& car, const TrafficContext& context) {
  const Route& route = self.route;
  const TrackId lane = route.tracks[route.cleared];
  float held_back = 0.0F;
  context.occupancy.others_on(lane, self.id, [&](const Occupant& other) {
    if (other.presence != Presence::sweeping) {
      return;
    }
    const Interval stretch = context.tracks[lane].stretch;
    const float room =
        distance_to_leg(route, context.tracks, route.cleared) + other.along.from - car.nose;
    if (other.along.from > stretch.from + car.spec->length &&
        can_stop_within(room, car.speed, context.tuning.drive)) {
      held_back = max(held_back, stretch.to - other.along.from);
    }
  });
  return held_back;
}

HoldReason hold_for_wide_turns(Driver& self, const Car& car, const Passage& passage,
                               const TrafficContext& context) {
  HoldReason hold = HoldReason::none;
  for (std::size_t leg = passage.first(); leg <= passage.last() && hold == HoldReason::none;
       ++leg) {
    const Track& track = context.tracks[self.route.tracks[leg]];
    const float rear = -distance_to_leg(self.route, context.tracks, leg) - car.tail;
    context.occupancy.others_on(self.route.tracks[leg], self.id, [&](const Occupant& other) {
      const bool is_on_its_way =
          leg < passage.last() || other.along.from <= track.stretch.from + car.spec->length;
      if (other.presence == Presence::sweeping && other.leaving && rear < other.along.to &&
          is_on_its_way) {
        hold = HoldReason::others_first;
        note_held_by(self, other, context);
      }
    });
    for (std::size_t index = 0;
         car.size == VehicleSize::bus && index < track.swept.size() && hold != HoldReason::full;
         ++index) {
      const HoldReason swept = hold_for_swept(self, track.swept[index], passage, context);
      hold = swept == HoldReason::none ? hold : swept;
    }
  }
  return hold;
}

}  // namespace lockstep::traffic
