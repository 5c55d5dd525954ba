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

/// Eases over to the next lane out (1) or in (-1), if that is clear from the car's tail to `ahead`
/// metres past its nose. Returns whether it did.
bool change_lane(Driver& self, const Car& car, int outward, float ahead,
                 const Surroundings& around) {
  const TrackId own = self.route.tracks[self.route.current];
  const int from_kerb = around.tracks[own].from_kerb + outward;
  const auto beside = static_cast<TrackId>(index_of(own) + outward);
  if (from_kerb < 0 || from_kerb >= around.tracks[own].abreast ||
      !around.tracks[beside].open[car.size]) {
    return false;
  }
  const Vec2 axle = rear_axle_of(*car.vehicle, *car.spec);
  const LinePoint foot = around.tracks[beside].line.nearest(axle);
  const Interval needed{foot.along - car.tail,
                        foot.along + car.nose + ahead + room_for(car, around.tuning.drive)};
  if (!is_clear(beside, needed, self.id, around)) {
    return false;
  }
  self.route = route_from({beside, foot.along});
  self.route.aside = self.route.offset = cross(foot.direction, axle - foot.at);
  self.arrived.reset();
  plan_ahead(self, car, around);
  around.occupancy.add_legs(self, car, 0, 0, Presence::driving);
  return true;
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
  return is_worth_passing(self, leader, around) && leader.leg == self.route.current &&
         (change_lane(self, car, 1, leader.gap, around) ||
          change_lane(self, car, -1, leader.gap, around));
}

[[gnu::noinline]] void make_for_the_kerb(Driver& self, const Car& car, const Surroundings& around) {
  const Route& route = self.route;
  const TrackId own = route.tracks[0];
  const Track& lane = around.tracks[own];
  if (route.cleared > 0 || lane.from_kerb == 0) {
    return;
  }
  const float braking = square(car.speed) / (2.0F * around.tuning.drive.bend_brake);
  const float lane_width = around.sim.world().plan.roads[lane.road].lane_width;
  const float across = static_cast<float>(lane.from_kerb) * lane_width;
  const float earliest = route.along + car.nose + max(braking, around.tuning.stops.ease) +
                         across / around.tuning.trouble.pass_slope + car.spec->length;
  const auto stops = around.bus_stops.on(static_cast<TrackId>(index_of(own) - lane.from_kerb));
  if (!stops.empty() && min(stops.back().along, lane.stretch.to) >= earliest) {
    change_lane(self, car, -1, braking + room_for(car, around.tuning.drive), around);
  }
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
