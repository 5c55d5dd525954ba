#include "core/ai/traffic/lanes/lane_change.h"

#include "core/ai/traffic/lanes/overtaking.h"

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
bool change_if_clear(Driver& self, const Car& car, int outward, float ahead,
                     const TrafficContext& context) {
  const std::optional<LaneBeside> lane = lane_beside(self, car, outward, context);
  if (!lane || !is_clear(lane->id,
                         {lane->axle - car.tail, lane->axle + car.nose + ahead +
                                                     queue_length_of(car, context.tuning.drive)},
                         self.id, context)) {
    return false;
  }
  start_lane_change(self, car, *lane, context);
  return true;
}

}  // namespace

std::optional<LaneBeside> lane_beside(const Driver& self, const Car& car, int outward,
                                      const TrafficContext& context) {
  const TrackId own = self.route.tracks[self.route.current];
  const int from_kerb = context.tracks[own].from_kerb + outward;
  const auto beside = static_cast<TrackId>(index_of(own) + outward);
  if (from_kerb < 0 || from_kerb >= context.tracks[own].abreast ||
      !context.tracks[beside].open[car.size]) {
    return std::nullopt;
  }
  const Vec2 axle = rear_axle_of(*car.vehicle, *car.spec);
  const LinePoint foot = context.tracks[beside].line.nearest(axle);
  return LaneBeside{beside, foot.along, cross(foot.direction, axle - foot.at)};
}

void start_lane_change(Driver& self, const Car& car, const LaneBeside& lane,
                       const TrafficContext& context) {
  Route& route = self.route;
  route = route_past(route, context.tracks, route.current);
  route.tracks[0] = lane.id;
  route.along = lane.axle;
  route.aside = route.offset = lane.offset;
  // At speed it turns the wheel gradually: see `advance_lane_change`.
  const float eased = min(context.elapsed_seconds() / context.tuning.lanes.ease_in, 1.0F);
  route.slope =
      change_slope(car, context.tuning) * (car.speed < context.tuning.drive.crawl ? 1.0F : eased);
  self.settles_at = context.now + to_ticks(context.tuning.lanes.settle);
  self.arrived.reset();
  self.after.clear();
  context.occupancy.add_legs(self, car, 0, 0, Presence::driving);
}

void advance_lane_change(Driver& self, const Car& car, const TrafficContext& context) {
  Route& route = self.route;
  const float slope = change_slope(car, context.tuning);
  const float step = slope * context.elapsed_seconds() / context.tuning.lanes.ease_in;
  route.offset = self.offset_at(max(car.moved, 0.0F));
  route.slope = max(route.slope, approach(route.slope, slope, step));
}

[[gnu::noinline]] std::optional<Leader> leader_in_lane_left(const Driver& self, const Car& car,
                                                            const TrafficContext& context) {
  const Route& route = self.route;
  const World& world = context.sim.world();
  const Track& own = context.tracks[route.tracks[route.current]];
  const int outward = route.offset * kerb_side(world.plan.drive_on) > 0.0F ? -1 : 1;
  const std::optional<LaneBeside> left = lane_beside(self, car, outward, context);
  if (!left) {
    return std::nullopt;
  }
  const float clear_offset = world.plan.roads[own.road].lane_width -
                             0.5F * (car.spec->width + world.road_tuning.bus.width);
  const float to_clear =
      (std::abs(route.offset) - clear_offset) / max(route.slope, change_slope(car, context.tuning));
  std::optional<Leader> leader;
  context.occupancy.others_on(left->id, self.id, [&](const Occupant& other) {
    const float gap = other.along.from - left->axle - car.nose;
    const float runs_on =
        square(max(other.speed, 0.0F)) / (2.0F * context.tuning.drive.comfort_brake);
    if (other.is_there() && gap > 0.0F && gap + runs_on < to_clear &&
        (!leader || gap < leader->gap)) {
      leader = {other, gap, route.current};
    }
  });
  return leader;
}

float room_to_pull_out(const Driver& self, const Car& car, const Leader& leader,
                       const TrafficContext& context) {
  return is_worth_passing(self, leader, context) || is_worth_overtaking(self, leader, context)
             ? max(car.spec->length, context.tuning.drive.least_lookahead)
             : 0.0F;
}

[[gnu::noinline]] bool change_lane_to_pass(Driver& self, const Car& car, const Leader& leader,
                                           const TrafficContext& context) {
  return is_worth_passing(self, leader, context) && leader.leg == self.route.current &&
         (change_if_clear(self, car, 1, leader.gap, context) ||
          change_if_clear(self, car, -1, leader.gap, context));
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
                      (other.along.to + headway < stretch.from && !promised && !other.leaving));
  });
  return clear;
}

}  // namespace lockstep::traffic
