#include "core/ai/traffic/driver/lane_change.h"

namespace lockstep::traffic {
namespace {

/// Returns whether the leader blocks a lane that has another beside it, before the stop line. A
/// vehicle with a stop of its own to make waits for another's stop to end.
bool is_worth_passing(const Driver& self, const Leader& leader, const TrafficContext& context) {
  const Track& track = context.tracks[self.route.tracks[leader.leg]];
  const bool stays =
      leader.is_standing_obstacle() || (leader.is_pulling_in() && self.next_stop() == nullptr);
  return stays && !track.is_turn && track.abreast > 1 && leader.who.along.from < track.stretch.to;
}

/// Starts a change to the next lane out (1) or in (-1), if that is clear from the car's tail to
/// `ahead` metres past its nose. Returns whether it did.
bool change_lane(Driver& self, const Car& car, int outward, float ahead,
                 const TrafficContext& context) {
  const TrackId own = self.route.tracks[self.route.current];
  const int from_kerb = context.tracks[own].from_kerb + outward;
  const auto beside = static_cast<TrackId>(index_of(own) + outward);
  if (from_kerb < 0 || from_kerb >= context.tracks[own].abreast ||
      !context.tracks[beside].open[car.size]) {
    return false;
  }
  const Vec2 axle = rear_axle_of(*car.vehicle, *car.spec);
  const LinePoint foot = context.tracks[beside].line.nearest(axle);
  const Interval needed{foot.along - car.tail,
                        foot.along + car.nose + ahead + queue_length_of(car, context.tuning.drive)};
  if (!is_clear(beside, needed, self.id, context)) {
    return false;
  }
  self.route = route_from({beside, foot.along});
  self.route.aside = self.route.offset = cross(foot.direction, axle - foot.at);
  self.arrived.reset();
  plan_ahead(self, car, context);
  context.occupancy.add_legs(self, car, 0, 0, Presence::driving);
  return true;
}

}  // namespace

float room_to_pull_out(const Driver& self, const Car& car, const Leader& leader,
                       const TrafficContext& context) {
  return is_worth_passing(self, leader, context)
             ? max(car.spec->length, context.tuning.drive.least_lookahead)
             : 0.0F;
}

[[gnu::noinline]] bool change_lane_to_pass(Driver& self, const Car& car, const Leader& leader,
                                           const TrafficContext& context) {
  return is_worth_passing(self, leader, context) && leader.leg == self.route.current &&
         (change_lane(self, car, 1, leader.gap, context) ||
          change_lane(self, car, -1, leader.gap, context));
}

[[gnu::noinline]] void change_lane_for_stop(Driver& self, const Car& car,
                                            const TrafficContext& context) {
  const Route& route = self.route;
  const TrackId own = route.tracks[0];
  const Track& lane = context.tracks[own];
  if (route.cleared > 0 || lane.from_kerb == 0) {
    return;
  }
  const float braking = square(car.speed) / (2.0F * context.tuning.drive.bend_brake);
  const float lane_width = context.sim.world().plan.roads[lane.road].lane_width;
  const float across = static_cast<float>(lane.from_kerb) * lane_width;
  const float earliest = route.along + car.nose + max(braking, context.tuning.stops.ease) +
                         across / context.tuning.trouble.pass_slope + car.spec->length;
  const auto stops = context.bus_stops.on(static_cast<TrackId>(index_of(own) - lane.from_kerb));
  if (!stops.empty() && min(stops.back().along, lane.stretch.to) >= earliest) {
    change_lane(self, car, -1, braking + queue_length_of(car, context.tuning.drive), context);
  }
}

bool is_clear(TrackId lane, Interval stretch, EntityId self, const TrafficContext& context) {
  const DriverTuning& drive = context.tuning.drive;
  bool clear = true;
  context.occupancy.others_on(lane, self, [&](const Occupant& other) {
    const float speed = max(other.speed, 0.0F);
    const float headway =
        drive.min_gap + speed * max(context.tuning.trouble.pass_gap, speed / drive.comfort_brake);
    // A car that is still in the junction behind has been promised room on this lane.
    const bool promised = other.along.from < context.tracks[lane].stretch.from &&
                          other.presence == Presence::driving &&
                          stretch.from - other.along.to < context.tuning.route.replan;
    clear = clear && (other.along.from > stretch.to ||
                      (other.along.to + headway < stretch.from && !promised));
  });
  return clear;
}

}  // namespace lockstep::traffic
