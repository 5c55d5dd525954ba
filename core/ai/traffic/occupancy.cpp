#include "core/ai/traffic/occupancy.h"

#include <algorithm>

namespace lockstep {

void Occupancy::clear() {
  for (const TrackId track : used_) {
    heads_[index_of(track)] = none;
  }
  used_.clear();
  occupants_.clear();
}

void Occupancy::add(TrackId track, const Occupant& occupant) {
  occupants_.push_back(occupant);
  occupants_.back().next =
      std::exchange(heads_[index_of(track)], static_cast<std::uint32_t>(used_.size()));
  used_.push_back(track);
}

void Occupancy::add_legs(const Driver& driver, const Car& car, std::size_t first, std::size_t last,
                         Presence presence) {
  const Route& route = driver.route;
  float axle = -distance_to_leg(route, world_.tracks, first);
  for (std::size_t leg = first; leg <= last; ++leg) {
    const Track& track = world_.tracks[route.tracks[leg]];
    if (track.is_turn || (presence == Presence::driving && axle - car.tail < track.length())) {
      add(route.tracks[leg], {driver.id,
                              {axle - car.tail, axle + car.nose},
                              car.speed,
                              presence,
                              car.size,
                              leg < route.cleared,
                              false,
                              &driver});
    }
    axle -= track.length();
  }
}

void Occupancy::add_obstacle(const Vehicle& vehicle, const Sim& sim, const Driver* driver,
                             float lane_half_width) {
  const Box body = body_of(vehicle, sim.spec(vehicle.class_));
  const auto is_own = [&](TrackId track) {
    return driver != nullptr &&
           std::count(driver->route.tracks.begin(),
                      driver->route.tracks.begin() + driver->route.cleared + 1, track) > 0;
  };
  world_.track_index.query(bounds_of(body).grown(lane_half_width), [&](const TrackPiece& piece) {
    if (!overlap(body, piece.corridor(lane_half_width)) || is_own(piece.track)) {
      return;
    }
    const float middle =
        piece.start.along + dot(body.centre - piece.start.at, piece.start.direction);
    const float reach = body.reach_along(piece.start.direction);
    if (std::abs(world_.tracks[piece.track].height_at(middle) - vehicle.y) < headroom) {
      add(piece.track, {.id = vehicle.id,
                        .along = {middle - reach, middle + reach},
                        .speed = dot(vehicle.velocity, piece.start.direction),
                        .presence = Presence::obstacle,
                        .driver = driver});
    }
  });
}

void Occupancy::add_person(const Character& body, Vec2 to, float margin,
                           const DesignVehicle& widest) {
  const Footing& foot = *body.foot;
  const Box way = box_along(foot.position, to, 0.0F).grown(0.5F * widest.width + margin);
  const float nose = 0.5F * (widest.length + widest.wheelbase);
  world_.track_index.query(bounds_of(way).grown(nose), [&](const TrackPiece& piece) {
    const Track& track = world_.tracks[piece.track];
    // On a curve the nose swings out past the line that the rear axle follows.
    const float swing = min(0.5F * square(nose) / track.tightest, nose);
    const Interval part = piece.inside(way.grown(swing));
    if (part.empty() || std::abs(track.height_at(part.from) - foot.y) >= headroom) {
      return;
    }
    const std::uint32_t latest = heads_[index_of(piece.track)];
    if (latest != none && occupants_[latest].id == body.id) {
      occupants_[latest].along.include(part);
    } else {
      add(piece.track, {.id = body.id, .along = part, .presence = Presence::obstacle});
    }
  });
}

}  // namespace lockstep
