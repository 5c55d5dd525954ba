#include "core/ai/traffic/driver/route.h"

#include <algorithm>

namespace lockstep::traffic {

Route route_from(TrackPosition place) {
  Route route{.along = place.along};
  route.tracks.push_back(place.track);
  return route;
}

LinePoint point_ahead(const Route& route, const Tracks& tracks, float ahead) {
  std::size_t leg = route.current;
  float along = route.along + ahead;
  while (leg + 1 < route.tracks.size() && along > tracks[route.tracks[leg]].length()) {
    along -= tracks[route.tracks[leg++]].length();
  }
  return tracks[route.tracks[leg]].line.at(along);
}

RouteStep follow_route(Route& route, const Tracks& tracks, Vec2 rear_axle) {
  RouteStep step;
  // On a bend the first projection falls a little short, and to one side.
  for (int projections = 0; projections < 2; ++projections) {
    const LinePoint from = tracks[route.tracks[route.current]].line.at(route.along);
    const float moved = dot(rear_axle - from.at, from.direction);
    step = {step.moved + moved, from.direction};
    route.along += moved;
    route.aside = cross(from.direction, rear_axle - from.at);
    while (route.current + 1U < route.tracks.size() &&
           route.along > tracks[route.tracks[route.current]].length()) {
      route.along -= tracks[route.tracks[route.current++]].length();
    }
  }
  // A car that was pushed into a junction now holds it, whoever had right of way.
  while (route.cleared < route.current) {
    route.cleared += 2;
  }
  return step;
}

void drop_passed_legs(Route& route, const Tracks& tracks, float tail, VehicleSize size) {
  while (route.current > 0) {
    const Track& first = tracks[route.tracks[0]];
    if (-distance_to_leg(route, tracks, 0) - tail <
        (first.is_turn ? first.claimed_until(size) : first.length())) {
      return;
    }
    if (first.is_turn) {
      ++route.turns_taken;
      route.came_from = first.from;
    }
    route.tracks.pop_front();
    route.exit_lanes = 0;
    for (std::uint8_t* leg : {&route.current, &route.cleared, &route.wished, &route.committed}) {
      *leg = *leg > 0 ? *leg - 1 : 0;
    }
  }
}

Route route_past(const Route& route, const Tracks& tracks, std::size_t leg) {
  Route rest = route_from({route.tracks[leg]});
  rest.turns_taken = route.turns_taken + static_cast<std::uint32_t>((leg + 1) / 2);
  rest.came_from = leg > 0 ? tracks[route.tracks[leg - 1]].from : route.came_from;
  return rest;
}

// GCOVR_EXCL_START: refuses the route of a damaged snapshot
bool is_valid(const Route& route, const Tracks& tracks) {
  const std::size_t legs = route.tracks.size();
  for (std::size_t leg = 0; leg < legs; ++leg) {
    const bool is_turn = (legs - leg) % 2 == 0;  // it ends on a lane
    if (index_of(route.tracks[leg]) >= tracks.all.size() ||
        tracks[route.tracks[leg]].is_turn != is_turn) {
      return false;
    }
  }
  return route.current <= route.cleared && route.cleared < legs && route.wished < legs &&
         !tracks[route.tracks[route.cleared]].is_turn;
}
// GCOVR_EXCL_STOP

}  // namespace lockstep::traffic
