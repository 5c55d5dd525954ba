#pragma once

#include "core/ai/toolkit/driving/car_following.h"
#include "core/ai/traffic/junctions/traffic_lights.h"
#include "core/ai/traffic/perception/occupancy.h"
#include "core/ai/traffic/perception/pedestrian_index.h"
#include "core/ai/traffic/stops/bus_lines.h"
#include "core/ai/traffic/stops/bus_stops.h"
#include "core/ai/traffic/tuning.h"
#include "core/base/astar.h"

namespace lockstep::traffic {

/// Everything that a traffic driver reads when it decides, besides its own state and its car.
struct TrafficContext {
  const Sim& sim;
  const Tracks& tracks;
  const TrafficLights& lights;
  const BusStops& bus_stops;
  const BusLines& bus_lines;
  const Tuning& tuning;
  Occupancy& occupancy;  ///< a driver adds its claims at once, so that later drivers see them
  PedestrianIndex& people;
  Random random;  ///< the base of the spawner's streams
  AStar& astar;
  std::vector<AiEvent>& events;
  Tick now;
  Tick elapsed;  ///< between two decisions

  [[nodiscard]] float elapsed_seconds() const { return static_cast<float>(elapsed) * tick_seconds; }
};

/// Records what holds a driver. If that car's queue has a good reason to stand, such as a red
/// light, so has this driver's.
inline void note_held_by(Driver& self, const Occupant& other, const TrafficContext& context) {
  self.held_by = other.id;
  if (other.driver != nullptr && other.driver->excused > 0) {
    // A reason ages by a tick for each car that it passes, however long that takes.
    const Tick delay = other.id > self.id ? context.elapsed - 1 : 0;
    self.excused = std::max(self.excused, std::min(other.driver->excused + delay, context.now));
  }
}

/// m/s under which a car counts as standing.
inline constexpr float standing_speed = 0.2F;

/// Returns the metres that a car takes up in a queue.
inline float queue_length_of(const Car& car, const DriverTuning& drive) {
  return car.spec->length + drive.min_gap;
}

/// Returns the metres of lane that a vehicle of that length needs to wait on it alone.
inline float waiting_length(float length, const DriverTuning& drive) {
  return length + 2.0F * drive.stop_short + rounding_margin;
}

inline bool serves_bus_stops(const Car& car, const TrafficContext& context) {
  return car.vehicle->class_ == VehicleClass::bus && !context.bus_stops.empty();
}

/// Returns true at one decision in `period` ticks, at other times for each driver.
inline bool is_its_turn(const Driver& self, Tick period, const TrafficContext& context) {
  return (context.now + (self.dice.position >> 32U)) % std::max(period, Tick{1}) < context.elapsed;
}

template <class Spec>
auto is_long(const Spec& spec, const DriverTuning& drive) {
  return spec.length > drive.long_vehicle;
}

/// Returns the speed that a driver likes on a track.
inline float cruise_speed(const Driver& self, const Car& car, const Track& track,
                          const Tuning& tuning) {
  if (self.errand) {
    return self.errand->speed_share * car.spec->top_speed;
  }
  return min(track.limit * (self.fright ? tuning.scare.panic_share.value : self.cruise_share),
             car.spec->top_speed);
}

template <class Real, class Spec>
BasicFollower<Real> follower_of(const Spec& spec, Real speed, Real free_speed,
                                const DriverTuning& drive) {
  return {.speed = max(speed, 0.0F),
          .free_speed = free_speed,
          .max_accel =
              select(is_long(spec, drive), min(drive.max_accel, drive.long_accel), drive.max_accel),
          .comfort_brake = drive.comfort_brake,
          .min_gap = drive.min_gap,
          .time_gap = drive.time_gap,
          .last_metres = drive.last_metres,
          .restraint = drive.restraint};
}

inline Follower follower_of(const Car& car, float free_speed, const DriverTuning& drive) {
  return follower_of(*car.spec, car.speed, free_speed, drive);
}

}  // namespace lockstep::traffic
