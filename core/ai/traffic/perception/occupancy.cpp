#include "core/ai/traffic/perception/occupancy.h"

#include <algorithm>

namespace lockstep::traffic {

void Occupancy::add_legs(const Driver& driver, const Car& car, std::size_t first, std::size_t last,
                         Presence presence) {
  const Route& route = driver.route;
  float axle = -distance_to_leg(route, world_.tracks, first);
  for (std::size_t leg = first; leg <= last; ++leg) {
    const Track& track = world_.tracks[route.tracks[leg]];
    if (track.is_turn || (presence == Presence::driving && axle - car.tail < track.length())) {
      occupants_.add(route.tracks[leg], {driver.id,
                                         {axle - car.tail, axle + car.nose},
                                         car.speed,
                                         presence,
                                         car.size,
                                         leg < route.cleared,
                                         false,
                                         &driver});
    }
    if (track.is_turn && presence == Presence::driving) {
      turning_.add(lane_before(route, world_.tracks, leg), driver.id);
    }
    axle -= track.length();
  }
}

[[gnu::noinline]] void Occupancy::add_obstacle(const Vehicle& vehicle, const Sim& sim,
                                               const Driver* driver, float lane_half_width) {
  const Box body = footprint_of(vehicle, sim.spec(vehicle.class_));
  const auto is_own = [&](TrackId track) {
    return driver != nullptr &&
           std::count(driver->route.tracks.begin(),
                      driver->route.tracks.begin() + driver->route.cleared + 1, track) > 0;
  };
  world_.track_index.query(
      bounds_of(body).grown(lane_half_width), [&](const TrackSegment& segment) {
        if (!overlap(body, segment.corridor(lane_half_width)) || is_own(segment.track)) {
          return;
        }
        const float middle =
            segment.start.along + dot(body.centre - segment.start.at, segment.start.direction);
        const float reach = body.extent_along(segment.start.direction);
        if (std::abs(world_.tracks[segment.track].height_at(middle) - vehicle.y) < headroom) {
          occupants_.add(segment.track, {.id = vehicle.id,
                                         .along = {middle - reach, middle + reach},
                                         .speed = dot(vehicle.velocity, segment.start.direction),
                                         .presence = Presence::obstacle,
                                         .driver = driver});
        }
      });
}

}  // namespace lockstep::traffic
