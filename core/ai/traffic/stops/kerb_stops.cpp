#include "core/ai/traffic/stops/kerb_stops.h"

#include "core/ai/traffic/driver/lane_change.h"

namespace lockstep::traffic {
namespace {

constexpr float stop_tolerance = 1.0F;  // m short of a stop that count as at it

/// Returns the position of the car's front along the last lane that it has right of way to, in
/// metres.
float front_on_cleared(const Route& route, const Car& car, const Tracks& tracks) {
  return car.nose - distance_to_leg(route, tracks, route.cleared);
}

/// Returns the first bus stop on `lane` from `earliest` on, moved to where a bus can stand.
std::optional<float> next_bus_stop(TrackId lane, float earliest, const Car& car,
                                   const TrafficContext& context) {
  const Interval stretch = context.tracks[lane].stretch;
  for (const TrackPosition& stop : context.bus_stops.on(lane)) {
    const float front =
        clamp(stop.along + context.tuning.stops.door, stretch.from + car.spec->length,
              stretch.to - context.tuning.drive.stop_short);
    if (front >= earliest) {
      return front;
    }
  }
  return std::nullopt;
}

/// Returns where to make a stop that is due at `due`, moved on until it is clear of the junctions.
std::optional<float> counted_stop(const Track& lane, float due, const Car& car,
                                  const StopTuning& tuning) {
  const float front = max(due, lane.stretch.from + tuning.box_clear + car.spec->length);
  return front <= lane.stretch.to - tuning.box_clear ? std::optional(front) : std::nullopt;
}

[[gnu::noinline]] void choose_stop(const Route& route, StopSchedule& schedule, const Car& car,
                                   const TrafficContext& context) {
  const StopTuning& tuning = context.tuning.stops;
  const TrackId id = route.tracks[route.cleared];
  const Track& lane = context.tracks[id];
  const Road& road = context.sim.world().plan.roads[lane.road];
  const bool sells = car.vehicle->class_ == VehicleClass::ice_cream_van;
  const float longest = sells ? tuning.ice_cream : tuning.stand_max;
  if (lane.from_kerb != 0 || road.roundabout || (longest > tuning.long_stop && lane.abreast < 2) ||
      !can_wait_on(lane, queue_length_of(car, context.tuning.drive))) {
    return;
  }
  const float front = front_on_cleared(route, car, context.tracks);
  const float earliest =
      front + max(tuning.ease, square(car.speed) / (2.0F * context.tuning.drive.bend_brake));
  const std::optional<float> along =
      serves_bus_stops(car, context)
          ? next_bus_stop(id, earliest, car, context)
          : counted_stop(lane, max(earliest, front + schedule.to_go), car, tuning);
  if (along) {
    const float seconds =
        sells ? longest : context.random.between(tuning.stand_min, tuning.stand_max);
    schedule.stop = {id, *along, to_ticks(seconds)};
    const float room = 0.5F * (road.lane_width - car.spec->width) - tuning.kerb_gap;
    schedule.kerb =
        kerb_side(context.sim.world().plan.drive_on) * clamp(room, 0.0F, tuning.pull_in);
  }
}

}  // namespace

std::optional<StopSchedule> first_schedule(VehicleClass type, const StopTuning& tuning,
                                           Random& random) {
  if (type != VehicleClass::bus && type != VehicleClass::scooter &&
      type != VehicleClass::ice_cream_van) {
    return std::nullopt;
  }
  return StopSchedule{random.between(tuning.first_min, tuning.first_max)};
}

bool update_stops(Driver& self, const Car& car, const TrafficContext& context) {
  if (!self.schedule) {
    return false;
  }
  const StopTuning& tuning = context.tuning.stops;
  StopSchedule& schedule = *self.schedule;
  const float driven = max(car.speed, 0.0F) * tick_seconds;
  schedule.to_go = max(schedule.to_go - driven, 0.0F);
  const bool has_time = !car.off_line && !self.fright && !self.leaving;
  if (!has_time || !distance_to_stop(self, car, context.tracks)) {
    schedule.stop.reset();
  }
  if (!schedule.stop && has_time && serves_bus_stops(car, context)) {
    change_lane_for_stop(self, car, context);
  }
  if (!schedule.stop && has_time) {
    choose_stop(self.route, schedule, car, context);
  }

  // It finishes pulling in a car's length early, so that it stands straight.
  const float ahead = distance_to_stop(self, car, context.tracks).value_or(float_max);
  const bool pulls_in =
      ahead <= tuning.ease + max(car.spec->length, context.tuning.drive.least_lookahead);
  schedule.pulled_in = approach(schedule.pulled_in, pulls_in ? 1.0F : 0.0F, driven / tuning.ease);
  if (ahead > stop_tolerance || std::abs(car.speed) >= standing_speed) {
    return false;
  }
  self.excused = context.now;
  if (schedule.stop->stand-- <= 1) {
    schedule.stop.reset();
    schedule.to_go = context.random.between(tuning.next_min, tuning.next_max);
  }
  return true;
}

std::optional<float> distance_to_stop(const Driver& self, const Car& car, const Tracks& tracks) {
  const KerbStop* stop = self.next_stop();
  if (stop == nullptr || stop->lane != self.route.tracks[self.route.cleared]) {
    return std::nullopt;
  }
  return stop->along - front_on_cleared(self.route, car, tracks);
}

}  // namespace lockstep::traffic
