#include "core/ai/traffic/routing/errand.h"

namespace lockstep::traffic {
namespace {

constexpr float waypoint_radius = 3.0F;  // m
constexpr Tick plan_period = 15;

struct OnRoute {
  std::size_t leg;
  float along;
};

/// Returns where the route first passes a place on its road, from `after` on.
std::optional<OnRoute> find_on_route(const Route& route, const Tracks& tracks, std::uint32_t road,
                                     Vec2 place, OnRoute after) {
  for (std::size_t leg = after.leg; leg < route.tracks.size(); ++leg) {
    const Track& lane = tracks[route.tracks[leg]];
    if (!lane.is_turn && lane.road == road) {
      const float along = min(lane.line.nearest(place).along, lane.stretch.to);
      if (leg > after.leg || along >= after.along) {
        return OnRoute{leg, along};
      }
    }
  }
  return std::nullopt;
}

/// Returns the metres from the car's front to where the route passes a place, extending the route
/// if `may_plan`. Returns nothing if the route does not get there.
std::optional<float> reach_place(Route& route, Vec2 place, OnRoute& cursor, bool may_plan,
                                 const Car& car, const TrafficContext& context) {
  const Tracks& tracks = context.tracks;
  const std::optional<Destination> destination =
      destination_at(place, car.size, context.sim.world());
  if (!destination) {
    return std::nullopt;
  }
  const std::uint32_t road = tracks[destination->lane].road;
  std::optional<OnRoute> found = find_on_route(route, tracks, road, place, cursor);
  if (!found && may_plan) {
    extend_route_to(route, *destination, car.size, context);
    found = find_on_route(route, tracks, road, place, cursor);
  }
  if (!found) {
    return std::nullopt;
  }
  cursor = *found;
  return distance_to_leg(route, tracks, found->leg) + found->along - car.nose;
}

/// `their_route` is the leader's, if the traffic drives it.
void follow_leader(Driver& self, const Pose& leader, const Route* their_route, const Car& car,
                   const TrafficContext& context) {
  Route& route = self.route;
  const DriverTuning& drive = context.tuning.drive;
  const bool may_plan = is_its_turn(self, plan_period, context) ||
                        (route.cleared + 1U == route.tracks.size() && !self.errand->awaits_leader);
  if (may_plan && !self.arrived && route.wished == 0) {
    route.tracks.truncate(route.cleared + 1U);
  }
  OnRoute cursor{route.current, route.along};
  // A leader that has just left the route is followed at once, or the driver would pick any exit.
  const bool may_extend = may_plan || self.errand->awaits_leader;
  const bool found =
      reach_place(route, leader.position, cursor, may_extend, car, context).has_value();
  if (found && their_route != nullptr) {
    for (std::size_t leg = their_route->cleared; leg < their_route->tracks.size(); leg += 2) {
      const Track& lane = context.tracks[their_route->tracks[leg]];
      reach_place(route, lane.line.at(lane.stretch.to).at, cursor, may_plan, car, context);
    }
  }
  self.errand->awaits_leader = found;
  self.errand->room = distance(car.vehicle->position, leader.position) - self.errand->behind;
  self.errand->room_moves = max(dot(leader.velocity, car.vehicle->forward), 0.0F);
  if (self.errand->room_moves < drive.crawl) {
    self.errand->room_moves = 0.0F;
  }
}

}  // namespace

std::optional<Destination> errand_destination(const Errand& errand, const Car& car,
                                              const TrafficContext& context) {
  if (const std::optional<Pose> leader = context.sim.pose_of(errand.follows)) {
    return destination_at(leader->position, car.size, context.sim.world());
  }
  return errand.is_done() ? std::nullopt
                          : destination_at(errand.places[errand.passed % errand.places.size()],
                                           car.size, context.sim.world());
}

void update_errand(Driver& self, const Car& car, const TrafficContext& context,
                   std::span<const Driver> drivers) {
  Errand& errand = *self.errand;
  Route& route = self.route;
  errand.room.reset();
  errand.room_moves = 0.0F;
  if (const std::optional<Pose> leader = context.sim.pose_of(errand.follows)) {
    const Driver* theirs = find_by_id(drivers, errand.follows);
    follow_leader(self, *leader, theirs != nullptr ? &theirs->route : nullptr, car, context);
    return;
  }
  if (errand.follows < context.sim.state().clock.next_id) {  // otherwise it is yet to be spawned
    context.sim.forget_if_gone(errand.follows);
  }
  errand.awaits_leader = false;
  if (errand.is_done()) {
    errand.room = 0.0F;
    return;
  }
  const bool may_plan =
      route.cleared + 1U == route.tracks.size() ||
      distance_to_leg(route, context.tracks, route.tracks.size()) < 2.0F * car.foresight;
  const std::size_t count = errand.places.size();
  const std::size_t first = errand.passed;
  OnRoute cursor{route.current, route.along};
  for (std::size_t index = first; index < (errand.loops ? first + count + 1 : count); ++index) {
    const std::optional<float> ahead =
        reach_place(route, errand.places[index % count], cursor, may_plan, car, context);
    if (!ahead) {
      return;
    }
    const bool is_last = !errand.loops && index + 1 == count;
    errand.room = is_last ? ahead : std::nullopt;
    if (index == first && *ahead < waypoint_radius && (!is_last || car.speed < standing_speed)) {
      ++errand.passed;
    }
  }
}

}  // namespace lockstep::traffic
