#pragma once

// A traffic car's route: how it is stored, measured and followed.

#include <algorithm>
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
  std::uint8_t wished = 0;           ///< while it waits, the leg that it asks to be cleared to
  bool wishes_room = false;          ///< it waits for room on that leg, not just for its turn
  bool wishes_gap = false;           ///< it waits for a gap in traffic that has priority
  std::uint8_t committed = 0;        ///< it decided at amber to pass the lines before this leg
  float along = 0.0F;                ///< m along the current leg, of its rear axle
  float aside = 0.0F;                ///< m to the right of it, as measured
  float offset = 0.0F;               ///< m to the right of it that it aims for, while changing lane
  float slope = 0.0F;                ///< m that `offset` changes by for each metre driven
  std::uint32_t exit_lanes = 0;      ///< of its road, those with its exit, by bit; 0 until needed
  std::uint32_t turns_taken = 0;     ///< before `tracks`
  std::optional<TrackId> came_from;  ///< the lane that the last of those left
  LOCKSTEP_FIELDS(tracks, current, cleared, wished, wishes_room, wishes_gap, committed, along,
                  aside, offset, slope, exit_lanes, turns_taken, came_from)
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

struct RouteStep {
  float moved = 0.0F;  ///< m along the route
  Vec2 direction;      ///< of the route, where the car is now
};

/// Updates the position along the route from the rear axle's.
RouteStep follow_route(Route& route, const Tracks& tracks, Vec2 rear_axle);

/// Drops the legs that the car's rear, `tail` metres behind the axle, has cleared.
void drop_passed_legs(Route& route, const Tracks& tracks, float tail, VehicleSize size);

/// Returns whether a vehicle that needs `room` metres can wait on a lane without blocking a
/// junction.
inline bool can_wait_on(const Track& lane, float room) {
  return lane.stretch.to - lane.stretch.from >= room;
}

/// Returns whether the car is on a track, or has right of way to it.
inline bool holds(const Route& route, TrackId track) {
  return std::count(route.tracks.begin(), route.tracks.begin() + route.cleared + 1, track) > 0;
}

/// Appends a turn and the lane that it leads to.
inline void take_turn(Route& route, const Tracks& tracks, TrackId turn) {
  route.tracks.push_back(turn);
  route.tracks.push_back(tracks[turn].next[0]);
}

/// Returns the route cut off after a leg that is a lane, as if its vehicle were at the end of it.
/// It holds all that the choice of the next turn depends on.
Route route_past(const Route& route, const Tracks& tracks, std::size_t leg);

/// Returns whether a route from a snapshot is one that a car could have.
bool is_valid(const Route& route, const Tracks& tracks);

}  // namespace lockstep::traffic
