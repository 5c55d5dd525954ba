#include "core/ai/traffic/stops/kerb_stops.h"

#include <algorithm>
#include <utility>

#include "core/ai/traffic/routing/planning.h"

namespace lockstep::traffic {
namespace {

constexpr float stop_tolerance = 1.0F;  // m short of a stop that count as at it

/// Returns the position of the car's front along the last lane that it has right of way to, in
/// metres.
float front_on_cleared(const Route& route, const Car& car, const Tracks& tracks) {
  return car.nose - distance_to_leg(route, tracks, route.cleared);
}

/// Returns whether a bus at the stop `served` serves `other` too, being so close to it.
bool serves_too(std::uint32_t served, std::uint32_t other, const Car& car,
                const TrafficContext& context) {
  const auto front = [&](std::uint32_t stop) {
    return front_at_stop(context.bus_stops[stop], car.spec->length, context.tracks, context.tuning);
  };
  return context.bus_stops[served].track == context.bus_stops[other].track &&
         std::abs(front(other) - front(served)) < context.tuning.stops.ease;
}

/// Returns the first bus stop on the road that the bus can still make. One that cannot get to the
/// kerb lane stops abreast of it.
std::optional<KerbStop> next_bus_stop(const Driver& self, const Car& car,
                                      const TrafficContext& context) {
  const TrackId id = self.route.tracks[self.route.cleared];
  const Track& lane = context.tracks[id];
  const Track& kerb = *(&lane - lane.from_kerb);
  const std::optional<std::uint32_t> last = self.schedule->last_served;
  const float earliest = front_on_cleared(self.route, car, context.tracks) - stop_tolerance +
                         square(car.speed) / (2.0F * context.tuning.drive.comfort_brake);
  for (const TrackPosition& place : context.bus_stops.on(context.tracks.id_of(kerb))) {
    const std::uint32_t stop = context.bus_stops.index_of(place);
    const float along =
        &lane == &kerb ? place.along : lane.line.nearest(kerb.line.at(place.along).at).along;
    const float front =
        front_at_stop({id, along}, car.spec->length, context.tracks, context.tuning);
    if (front >= earliest && !(last && serves_too(*last, stop, car, context))) {
      return KerbStop{.lane = id, .along = front, .bus_stop = stop};
    }
  }
  return std::nullopt;
}

/// Returns whether a vehicle may make a stop of its own choosing by the kerb of a lane's road.
bool allows_own_stops(const Track& lane, const Car& car, const TrafficContext& context) {
  const StopTuning& tuning = context.tuning.stops;
  const World& world = context.sim.world();
  const Road& road = world.plan.roads[lane.road];
  const float longest =
      car.vehicle->class_ == VehicleClass::ice_cream_van ? tuning.ice_cream : tuning.stand_max;
  return !road.roundabout && !is_motorway(road, world.road_tuning) &&
         (longest <= tuning.long_stop || lane.abreast > 1);
}

/// Returns the stop that is due by the distance driven, moved on until it is clear of the
/// junctions.
std::optional<KerbStop> counted_stop(const Driver& self, const Car& car,
                                     const TrafficContext& context) {
  const StopTuning& tuning = context.tuning.stops;
  const TrackId id = self.route.tracks[self.route.cleared];
  const Track& lane = context.tracks[id];
  const float braking = square(car.speed) / (2.0F * context.tuning.drive.bend_brake);
  const float due = front_on_cleared(self.route, car, context.tracks) +
                    max(max(tuning.ease, braking), self.schedule->to_go);
  const float front = max(due, lane.stretch.from + tuning.box_clear + car.spec->length);
  if (lane.from_kerb != 0 || front > lane.stretch.to - tuning.box_clear || car.off_line ||
      self.route.offset != 0.0F || !allows_own_stops(lane, car, context)) {
    return std::nullopt;
  }
  return KerbStop{.lane = id, .along = front};
}

[[gnu::noinline]] void choose_stop(Driver& self, const Car& car, const TrafficContext& context) {
  const StopTuning& tuning = context.tuning.stops;
  StopSchedule& schedule = *self.schedule;
  const Track& lane = context.tracks[self.route.tracks[self.route.cleared]];
  if (!can_wait_on(lane, waiting_length(car.spec->length, context.tuning.drive))) {
    return;
  }
  schedule.stop = serves_bus_stops(car, context) ? next_bus_stop(self, car, context)
                                                 : counted_stop(self, car, context);
  if (schedule.stop) {
    const RoadPlan& plan = context.sim.world().plan;
    const float seconds = self.dice.keyed(choice::stand)
                              .keyed(schedule.stops_made)
                              .between(tuning.stand_min, tuning.stand_max);
    schedule.stop->stand = to_ticks(
        car.vehicle->class_ == VehicleClass::ice_cream_van ? tuning.ice_cream.value : seconds);
    const float room =
        0.5F * (plan.roads[lane.road].lane_width - car.spec->width) - tuning.kerb_gap;
    schedule.kerb =
        lane.from_kerb == 0 ? kerb_side(plan.drive_on) * clamp(room, 0.0F, tuning.pull_in) : 0.0F;
  }
}

/// Reports a bus's arrival. At a stop of its line it waits for its time, and heads for the next.
[[gnu::noinline]] void arrive_at_bus_stop(Driver& self, const Car& car,
                                          const TrafficContext& context) {
  KerbStop& stop = *self.schedule->stop;
  AiEvent event{bus_stop_event, self.id};
  while (self.trip &&
         serves_too(*stop.bus_stop, context.bus_lines.call_of(*self.trip).stop, car, context)) {
    event.detail = context.bus_lines[self.trip->line].name;
    if (const std::optional<Tick> after = context.bus_lines.call_of(*self.trip).time) {
      const Tick due = self.trip->departure + *after;
      event.value = (static_cast<float>(context.now) - static_cast<float>(due)) * tick_seconds;
      stop.stand = std::max(stop.stand, due - std::min(due, context.now));
    }
    self.route.tracks.truncate(self.route.cleared + 1U);
    if (++self.trip->call == context.bus_lines[self.trip->line].calls.size()) {
      self.trip.reset();
      self.ambient = true;
    }
  }
  plan_ahead(self, car, context);
  context.events.push_back(event);
}

}  // namespace

std::optional<StopSchedule> first_schedule(VehicleClass type, const StopTuning& tuning,
                                           Random dice) {
  if (type != VehicleClass::bus && type != VehicleClass::scooter &&
      type != VehicleClass::ice_cream_van) {
    return std::nullopt;
  }
  return StopSchedule{dice.keyed(choice::next_stop).between(tuning.first_min, tuning.first_max)};
}

bool update_stops(Driver& self, const Car& car, const TrafficContext& context) {
  if (!self.schedule) {
    return false;
  }
  const StopTuning& tuning = context.tuning.stops;
  StopSchedule& schedule = *self.schedule;
  const float driven = max(car.moved, 0.0F);
  schedule.to_go = max(schedule.to_go - driven, 0.0F);
  if (context.tracks[self.route.tracks[self.route.current]].is_turn) {
    schedule.last_served.reset();
  }

  const bool has_time = !car.lost && !self.overtaking && !self.fright && !self.leaving;
  if (!has_time || !distance_to_stop(self, car, context.tracks)) {
    schedule.stop.reset();
  }
  if (!schedule.stop && has_time) {
    choose_stop(self, car, context);
  }

  // It finishes pulling in a car's length early, so that it stands straight.
  const float ahead = distance_to_stop(self, car, context.tracks).value_or(float_max);
  const float run_in = tuning.ease + max(car.spec->length, context.tuning.drive.least_lookahead);
  schedule.pulled_in =
      approach(schedule.pulled_in, ahead <= run_in ? 1.0F : 0.0F, driven / tuning.ease);
  // If something is parked at the stop, it stands behind that.
  const bool is_kept_short =
      self.trouble.held > 0 && self.route.current == self.route.cleared && self.after.empty();
  const bool is_there = ahead <= stop_tolerance || (ahead <= run_in + 2.0F * car.spec->length &&
                                                    (schedule.stop->reached || is_kept_short));
  if (!is_there || std::abs(car.speed) >= standing_speed) {
    return false;
  }
  if (!std::exchange(schedule.stop->reached, true) && schedule.stop->bus_stop) {
    arrive_at_bus_stop(self, car, context);
  }
  self.excused = context.now;
  schedule.stop->stand -= std::min(schedule.stop->stand, context.elapsed);
  if (schedule.stop->stand == 0) {
    schedule.last_served = schedule.stop->bus_stop;
    schedule.stop.reset();
    schedule.to_go = self.dice.keyed(choice::next_stop)
                         .keyed(++schedule.stops_made)
                         .between(tuning.next_min, tuning.next_max);
  }
  return true;
}

bool is_stop_due(const Driver& self, const Car& car, const TrafficContext& context) {
  return self.schedule && !serves_bus_stops(car, context) && self.schedule->to_go < car.horizon &&
         allows_own_stops(context.tracks[self.route.tracks[self.route.cleared]], car, context);
}

std::optional<float> distance_to_stop(const Driver& self, const Car& car, const Tracks& tracks) {
  const KerbStop* stop = self.next_stop();
  if (stop == nullptr || stop->lane != self.route.tracks[self.route.cleared]) {
    return std::nullopt;
  }
  return stop->along - front_on_cleared(self.route, car, tracks);
}

float front_at_stop(TrackPosition stop, float length, const Tracks& tracks, const Tuning& tuning) {
  const Interval stretch = tracks[stop.track].stretch;
  return clamp(stop.along + tuning.stops.door, stretch.from + length,
               stretch.to - tuning.drive.stop_short);
}

}  // namespace lockstep::traffic
