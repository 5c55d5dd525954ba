#include "core/ai/traffic/passing.h"

namespace lockstep {
namespace {

/// Whether the leader blocks a lane that has another beside it, with room to be back in line
/// before the stop line. A vehicle with a stop of its own to make waits for another's to end.
bool is_worth_passing(const Driver& self, const Leader& leader, const Surroundings& around) {
  const Track& track = around.tracks[self.route.tracks[leader.leg]];
  const bool stays =
      leader.is_standing_obstacle() || (leader.is_pulling_in() && self.next_stop() == nullptr);
  return stays && !track.is_turn && track.abreast > 1 && leader.who.along.from < track.stretch.to;
}

}  // namespace

float room_to_pull_out(const Driver& self, const Car& car, const Leader& leader,
                       const Surroundings& around) {
  return is_worth_passing(self, leader, around)
             ? max(car.spec->length, around.tuning.drive.least_lookahead)
             : 0.0F;
}

[[gnu::noinline]] bool move_over(Driver& self, const Car& car, const Leader& leader,
                                 const Surroundings& around) {
  if (!is_worth_passing(self, leader, around) || leader.leg != self.route.current) {
    return false;
  }
  const TrackId own = self.route.tracks[self.route.current];
  const Track& lane = around.tracks[own];
  const Vec2 axle = rear_axle_of(*car.vehicle, *car.spec);
  for (const int outward : {1, -1}) {
    const int from_kerb = lane.from_kerb + outward;
    const auto beside = static_cast<TrackId>(index_of(own) + outward);
    if (from_kerb < 0 || from_kerb >= lane.abreast || !around.tracks[beside].open[car.size]) {
      continue;
    }
    const LinePoint foot = around.tracks[beside].line.nearest(axle);
    const Interval needed{foot.along - car.tail,
                          foot.along + car.nose + leader.gap + room_for(car, around.tuning.drive)};
    if (is_clear(beside, needed, self.id, around)) {
      self.route = route_from({beside, foot.along});
      self.route.aside = self.route.offset = cross(foot.direction, axle - foot.at);
      self.arrived.reset();
      plan_ahead(self, car, around);
      around.occupancy.add_legs(self, car, 0, 0, Presence::driving);
      return true;
    }
  }
  return false;
}

bool is_clear(TrackId lane, Interval stretch, EntityId self, const Surroundings& around) {
  const DriverTuning& drive = around.tuning.drive;
  bool clear = true;
  around.occupancy.others_on(lane, self, [&](const Occupant& other) {
    const float speed = max(other.speed, 0.0F);
    const float headway =
        drive.min_gap + speed * max(around.tuning.trouble.pass_gap, speed / drive.comfort_brake);
    // Whoever is still in the box behind has been promised room on this lane.
    const bool promised = other.along.from < around.tracks[lane].stretch.from &&
                          other.presence == Presence::driving &&
                          stretch.from - other.along.to < around.tuning.route.replan;
    clear = clear && (other.along.from > stretch.to ||
                      (other.along.to + headway < stretch.from && !promised));
  });
  return clear;
}

}  // namespace lockstep
