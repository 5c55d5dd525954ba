#pragma once

#include "core/ai/traffic/bus_stops.h"
#include "core/ai/traffic/occupancy.h"
#include "core/ai/traffic/signal_box.h"
#include "core/ai/traffic/tuning.h"

namespace lockstep {

/// All that a driver decides by, beside itself and its car.
struct Surroundings {
  const Sim& sim;
  const Tracks& tracks;
  const SignalBox& lights;
  const BusStops& bus_stops;
  const TrafficTuning& tuning;
  Occupancy& occupancy;     ///< a driver enters its claims at once, for those who decide after it
  const Occupancy& people;  ///< those on foot who are on a track, or near it
  Random& random;
  Tick now;
};

/// m/s: anything slower stands.
inline constexpr float standing = 0.2F;

/// m that a car takes in a queue.
inline float room_for(const Car& car, const DriveTuning& drive) {
  return car.spec->length + drive.min_gap;
}

/// m before a stop line at which a driver asks for the right of way: early enough to stop gently.
inline float arrival_distance(const Car& car, const TrafficTuning& tuning) {
  const float speed = max(car.speed, 0.0F);
  return tuning.junction.arrive_within +
         speed * (tuning.drive.time_gap + speed / (2.0F * tuning.junction.arrive_brake));
}

/// m ahead of its front that a driver minds.
inline float horizon(const Car& car, const TrafficTuning& tuning) {
  return max(tuning.route.replan, arrival_distance(car, tuning) + car.spec->length);
}

inline bool serves_bus_stops(const Car& car, const Surroundings& around) {
  return car.vehicle->class_ == VehicleClass::bus && !around.bus_stops.empty();
}

inline void plan_ahead(Driver& self, const Car& car, const Surroundings& around,
                       std::optional<TrackId> shunned = {}) {
  const float ahead = max(around.tuning.route.planned, 2.0F * horizon(car, around.tuning));
  extend_route(self.route, around.tracks,
               {car.size, room_for(car, around.tuning.drive), ahead,
                around.tuning.route.longest_passage, shunned, serves_bus_stops(car, around)},
               around.random);
}

}  // namespace lockstep
