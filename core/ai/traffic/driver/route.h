#pragma once

// A traffic car's route: how it is stored, measured and extended.

#include <cstdint>
#include <optional>

#include "core/base/inline_vector.h"
#include "core/base/random.h"
#include "core/world/world.h"

namespace lockstep::traffic {

/// The tracks that a car is on and will take, alternately lanes and turns, and how far it has right
/// of way. An index into `tracks` is called a leg.
struct Route {
  static constexpr std::size_t max_legs = 32;

  InlineVector<TrackId, max_legs> tracks;  ///< from the earliest that its rear is still on
  std::uint8_t current = 0;                ///< the leg of its rear axle
  std::uint8_t cleared = 0;                ///< it has the right of way up to this leg's stop line
  std::uint8_t wished = 0;     ///< while it waits, the leg that it asks to be cleared to
  bool wishes_room = false;    ///< it waits for room on that leg, not just for its turn
  std::uint8_t committed = 0;  ///< it decided at amber to pass the lines before this leg
  float along = 0.0F;          ///< m along the current leg, of its rear axle
  float aside = 0.0F;          ///< m to the right of it, as measured
  float offset = 0.0F;         ///< m to the right of it that it aims for, while changing lane
  LOCKSTEP_FIELDS(tracks, current, cleared, wished, wishes_room, committed, along, aside, offset)
};

Route route_from(TrackPosition place);

/// Returns the metres from the rear axle to the start of a leg; negative once it is past that.
inline float distance_to_leg(const Route& route, const Tracks& tracks, std::size_t leg) {
  float distance = -route.along;
  for (std::size_t between = leg; between < route.current; ++between) {
    distance -= tracks[route.tracks[between]].length();
  }
  for (std::size_t between = route.current; between < leg; ++between) {
    distance += tracks[route.tracks[between]].length();
  }
  return distance;
}

/// Returns the metres from the rear axle to the stop line of a leg that is a lane.
inline float distance_to_line(const Route& route, const Tracks& tracks, std::size_t leg) {
  return distance_to_leg(route, tracks, leg) + tracks[route.tracks[leg]].stretch.to;
}

/// Returns the lane that the turn at `leg` leaves.
inline TrackId lane_before(const Route& route, const Tracks& tracks, std::size_t leg) {
  return leg > 0 ? route.tracks[leg - 1] : tracks[route.tracks[leg]].from;
}

/// Returns whether less than `reach` metres of the route are left. It reads no track beyond those.
inline bool ends_within(const Route& route, const Tracks& tracks, float reach) {
  float distance = -route.along;
  for (std::size_t leg = route.current; leg < route.tracks.size() && distance < reach; ++leg) {
    distance += tracks[route.tracks[leg]].length();
  }
  return distance < reach;
}

/// Returns the point of the route `ahead` metres from the rear axle.
LinePoint point_ahead(const Route& route, const Tracks& tracks, float ahead);

/// Updates the position along the route from the rear axle's. Returns the route's point of a tick
/// ago.
LinePoint follow_route(Route& route, const Tracks& tracks, Vec2 rear_axle);

/// Drops the legs that the car's rear, `tail` metres behind the axle, has cleared.
void drop_passed_legs(Route& route, const Tracks& tracks, float tail);

/// Returns whether a vehicle that needs `room` metres can wait on a lane without blocking a
/// junction.
inline bool can_wait_on(const Track& lane, float room) {
  return lane.stretch.to - lane.stretch.from >= room;
}

/// The constraints on extending a route.
struct RouteQuery {
  VehicleSize size = VehicleSize::car;
  float room = 0.0F;               ///< m that the vehicle takes in a queue
  float ahead = 0.0F;              ///< m to plan
  int longest_passage = 1;         ///< most turns between two lanes to wait on, given a choice
  std::optional<TrackId> avoided;  ///< a turn that it takes only if there is no other
  bool keeps_to_kerb = false;      ///< it takes the lane by the kerb wherever it can
};

/// Adds legs until the route is long enough and ends where the vehicle can wait. At each junction
/// it draws an exit, and then one of its lanes.
void extend_route(Route& route, const Tracks& tracks, const RouteQuery& query, Random& random);

/// Adds the turn, and the lane after it, that ends nearest to `goal`.
void extend_route_toward(Route& route, const Tracks& tracks, VehicleSize size, Vec2 goal);

/// Returns whether a route from a snapshot is one that a car could have.
bool is_valid(const Route& route, const Tracks& tracks);

}  // namespace lockstep::traffic
