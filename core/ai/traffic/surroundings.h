#pragma once

#include "core/ai/traffic/bus_stops.h"
#include "core/ai/traffic/occupancy.h"
#include "core/ai/traffic/people_on_tracks.h"
#include "core/ai/traffic/signal_box.h"
#include "core/ai/traffic/tuning.h"

namespace lockstep {

/// All that a driver decides by, beside itself and its car.
struct Surroundings {
  const Sim& sim;
  const Tracks& tracks;
  const SignalBox& lights;
  const BusStops& bus_stops;
  const TrafficTunings& tuning;
  Occupancy& occupancy;  ///< a driver enters its claims at once, for those who decide after it
  PeopleOnTracks& people;
  Random& random;
  Tick now;
};

/// m/s: anything slower stands.
inline constexpr float standing = 0.2F;

/// m that a car takes in a queue.
inline float room_for(const Car& car, const DriverTuning& drive) {
  return car.spec->length + drive.min_gap;
}

inline bool serves_bus_stops(const Car& car, const Surroundings& around) {
  return car.vehicle->class_ == VehicleClass::bus && !around.bus_stops.empty();
}

inline void plan_ahead(Driver& self, const Car& car, const Surroundings& around,
                       std::optional<TrackId> shunned = {}) {
  const float ahead = max(around.tuning.route.planned, 2.0F * car.horizon);
  extend_route(self.route, around.tracks,
               {car.size, room_for(car, around.tuning.drive), ahead,
                around.tuning.route.longest_passage, shunned, serves_bus_stops(car, around)},
               around.random);
}

}  // namespace lockstep
