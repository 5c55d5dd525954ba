#include "core/ai/traffic/routing/planning.h"

#include "core/ai/traffic/routing/errand.h"
#include "core/ai/traffic/routing/route_choice.h"
#include "core/ai/traffic/routing/route_search.h"

namespace lockstep::traffic {
namespace {

RouteQuery query_of(const Driver& self, const Car& car, const TrafficContext& context) {
  const Tuning& tuning = context.tuning;
  return {.dice = self.dice.keyed(choice::route),
          .size = car.size,
          .room = waiting_length(car.spec->length, tuning.drive),
          .ahead = max(tuning.route.planned, 2.0F * car.foresight),
          .lane_change = tuning.route.replan,
          .main_roads = tuning.route.main_roads,
          .longest_passage = tuning.route.longest_passage,
          .toward = self.toward,
          .keeps_straight = is_long(*car.spec, tuning.drive),
          .keeps_to_kerb = serves_bus_stops(car, context),
          .may_leave = self.ambient};
}

TrackPosition next_call_of(const Trip& trip, const TrafficContext& context) {
  return context.bus_stops[context.bus_lines.call_of(trip).stop];
}

Destination destination_of(TrackPosition stop, const Tracks& tracks) {
  return {tracks[stop.track].line.at(stop.along).at, stop.track, true};
}

/// Returns whether a bus stop lies on the route, ahead of the bus's rear.
bool lies_ahead(TrackPosition stop, const Route& route, const Car& car, const Tracks& tracks) {
  const Destination destination = destination_of(stop, tracks);
  for (std::size_t leg = route.current; leg < route.tracks.size(); ++leg) {
    if (destination.is_passed_by(tracks[route.tracks[leg]], tracks) &&
        (leg > route.current || route.along - car.tail < stop.along)) {
      return true;
    }
  }
  return false;
}

}  // namespace

[[gnu::noinline]] void plan_ahead(Driver& self, const Car& car, const TrafficContext& context,
                                  std::optional<TrackId> avoided) {
  if (self.trip) {
    const TrackPosition stop = next_call_of(*self.trip, context);
    if (!lies_ahead(stop, self.route, car, context.tracks)) {
      extend_route_to(self.route, destination_of(stop, context.tracks), car.size, context);
    }
  }
  RouteQuery query = query_of(self, car, context);
  query.avoided = avoided;
  // A long vehicle turns off too, once its way has been blocked for long.
  query.keeps_straight =
      query.keeps_straight &&
      !(avoided && self.trouble.held >= to_ticks(context.tuning.junction.patience));
  extend_route(self.route, context.sim.world(), query);
}

void update_route(Driver& self, const Car& car, const TrafficContext& context,
                  std::span<const Driver> drivers) {
  if (self.errand) {
    update_errand(self, car, context, drivers);
  }
  const Route& route = self.route;
  const bool runs_short = route.cleared + 1U == route.tracks.size() ||
                          ends_within(route, context.tracks, car.foresight);
  if (runs_short && !(self.errand && self.errand->awaits_leader)) {
    plan_ahead(self, car, context);
  }
}

std::uint32_t lanes_for_next_turn(Driver& self, const Car& car, const TrafficContext& context) {
  constexpr std::uint32_t any_lane = ~0U;
  if (!self.trip && !self.errand) {
    Route& route = self.route;
    if (route.exit_lanes == 0) {
      route.exit_lanes =
          lanes_for_exit(route, 0, context.sim.world(), query_of(self, car, context));
    }
    return route.exit_lanes;
  }
  const std::optional<Destination> goal =
      self.trip ? destination_of(next_call_of(*self.trip, context), context.tracks)
                : errand_destination(*self.errand, car, context);
  return !goal || goal->is_passed_by(context.tracks[self.route.tracks[0]], context.tracks)
             ? any_lane
             : lanes_for_destination(self.route, *goal, car.size, context);
}

}  // namespace lockstep::traffic
