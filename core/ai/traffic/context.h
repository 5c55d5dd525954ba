#pragma once

#include "core/ai/traffic/junctions/traffic_lights.h"
#include "core/ai/traffic/perception/occupancy.h"
#include "core/ai/traffic/perception/pedestrian_index.h"
#include "core/ai/traffic/stops/bus_stops.h"
#include "core/ai/traffic/tuning.h"

namespace lockstep::traffic {

/// Everything that a traffic driver reads in a tick, besides its own state and its car.
struct TrafficContext {
  const Sim& sim;
  const Tracks& tracks;
  const TrafficLights& lights;
  const BusStops& bus_stops;
  const Tuning& tuning;
  Occupancy& occupancy;  ///< a driver adds its claims at once, so that later drivers see them
  PedestrianIndex& people;
  Random& random;
  Tick now;
};

/// m/s under which a car counts as standing.
inline constexpr float standing_speed = 0.2F;

/// Returns the metres that a car takes up in a queue.
inline float queue_length_of(const Car& car, const DriverTuning& drive) {
  return car.spec->length + drive.min_gap;
}

inline bool serves_bus_stops(const Car& car, const TrafficContext& context) {
  return car.vehicle->class_ == VehicleClass::bus && !context.bus_stops.empty();
}

inline void plan_ahead(Driver& self, const Car& car, const TrafficContext& context,
                       std::optional<TrackId> avoided = {}) {
  const float ahead = max(context.tuning.route.planned, 2.0F * car.horizon);
  extend_route(self.route, context.tracks,
               {car.size, queue_length_of(car, context.tuning.drive), ahead,
                context.tuning.route.longest_passage, avoided, serves_bus_stops(car, context)},
               context.random);
}

}  // namespace lockstep::traffic
