#include "core/ai/traffic/driver/errand.h"

namespace lockstep::traffic {
namespace {

constexpr float road_search_radius = 100.0F;  // m around a place
constexpr float waypoint_radius = 3.0F;       // m
constexpr Tick plan_period = 15;
constexpr std::uint32_t lane_budget = 4000;

/// The A* graph of tracks from a lane to either side of a road.
struct WayToRoad {
  const Tracks& tracks;
  VehicleSize size;
  std::uint32_t road;
  Vec2 place;
  TrackId start;

  /// The start is an extra node after the last track, so that a path may loop back to its own lane.
  [[nodiscard]] SearchNode first() const { return tracks.all.size(); }
  [[nodiscard]] const Track& track(SearchNode node) const {
    return node == first() ? tracks[start] : tracks.all[node];
  }
  [[nodiscard]] bool is_goal(SearchNode node) const {
    return node != first() && !track(node).is_turn && track(node).road == road;
  }
  [[nodiscard]] SearchCost estimate(SearchNode node) const {
    return is_goal(node) ? 0 : static_cast<SearchCost>(distance(track(node).line.back().at, place));
  }
  template <class Visit>
  void for_each_edge(SearchNode node, Visit&& visit) const {
    for (const TrackId next : track(node).next) {
      if (tracks[next].open[size]) {
        const bool ends = is_goal(index_of(next));
        visit(index_of(next),
              1 + static_cast<SearchCost>(ends ? tracks[next].line.nearest(place).along
                                               : tracks[next].length()));
      }
    }
  }
};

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

void extend_to(Route& route, const WayToRoad& way, AStar& astar) {
  const SearchResult found = astar.search(way, way.first(), lane_budget);
  for (std::size_t index = 1;
       found.outcome != SearchOutcome::unreachable && index + 1 < found.path.size() &&
       route.tracks.size() + 2 <= Route::max_legs;
       index += 2) {
    route.tracks.push_back(static_cast<TrackId>(found.path[index]));
    route.tracks.push_back(static_cast<TrackId>(found.path[index + 1]));
  }
}

/// Returns the metres from the car's front to where the route passes a place, extending the route
/// if `may_plan`. Returns nothing if the route does not get there.
std::optional<float> reach_place(Route& route, Vec2 place, OnRoute& cursor, bool may_plan,
                                 const Car& car, const TrafficContext& context, AStar& astar) {
  const Tracks& tracks = context.tracks;
  const std::optional<TrackPosition> lane =
      context.sim.world().nearest_lane(place, {}, road_search_radius);
  if (!lane) {
    return std::nullopt;
  }
  const std::uint32_t road = tracks[lane->track].road;
  std::optional<OnRoute> found = find_on_route(route, tracks, road, place, cursor);
  if (!found && may_plan) {
    extend_to(route, {tracks, car.size, road, place, route.tracks.back()}, astar);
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
                   const TrafficContext& context, AStar& astar) {
  Route& route = self.route;
  const DriverTuning& drive = context.tuning.drive;
  const bool may_plan = (context.now + index_of(self.id)) % plan_period == 0 ||
                        (route.cleared + 1U == route.tracks.size() && !self.errand->awaits_leader);
  if (may_plan && !self.arrived && route.wished == 0) {
    route.tracks.truncate(route.cleared + 1U);
  }
  OnRoute cursor{route.current, route.along};
  // A leader that has just left the route is followed at once, or the driver would pick any exit.
  const bool may_extend = may_plan || self.errand->awaits_leader;
  const bool found =
      reach_place(route, leader.position, cursor, may_extend, car, context, astar).has_value();
  if (found && their_route != nullptr) {
    for (std::size_t leg = their_route->cleared; leg < their_route->tracks.size(); leg += 2) {
      const Track& lane = context.tracks[their_route->tracks[leg]];
      reach_place(route, lane.line.at(lane.stretch.to).at, cursor, may_plan, car, context, astar);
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

void update_errand(Driver& self, const Car& car, const TrafficContext& context,
                   std::span<const Driver> drivers, AStar& astar) {
  Errand& errand = *self.errand;
  Route& route = self.route;
  errand.room.reset();
  errand.room_moves = 0.0F;
  if (const std::optional<Pose> leader = context.sim.pose_of(errand.follows)) {
    const Driver* theirs = find_by_id(drivers, errand.follows);
    follow_leader(self, *leader, theirs != nullptr ? &theirs->route : nullptr, car, context, astar);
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
      distance_to_leg(route, context.tracks, route.tracks.size()) < 2.0F * car.horizon;
  const std::size_t count = errand.places.size();
  const std::size_t first = errand.passed;
  OnRoute cursor{route.current, route.along};
  for (std::size_t index = first; index < (errand.loops ? first + count + 1 : count); ++index) {
    const std::optional<float> ahead =
        reach_place(route, errand.places[index % count], cursor, may_plan, car, context, astar);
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
