#include "core/world/nav/road_search.h"

namespace lockstep {
namespace {

constexpr float usual_half_lane = 2.0F;  // m
constexpr float access_cost = 3.0F;      // times the distance between an end and its track
constexpr float closed_cost = 3.0F;      // times the length of a track that traffic keeps off
constexpr float shunned_cost = 2000.0F;  // m for each track that enters a shunned area
constexpr float point_spacing = 2.5F;    // m at least
constexpr float bumper_height = 0.5F;    // m

SearchCost centimetres(float metres) { return static_cast<SearchCost>(100.0F * metres); }

/// The point where a track passes the start or the goal of the search.
struct LaneAccess {
  TrackId track{};
  LinePoint foot;
  float aside = 0.0F;  ///< m from the end
};

std::vector<LaneAccess> accesses_of(const World& world, Point3 end, float reach) {
  std::vector<LaneAccess> found;
  world.track_index.query(bounds_around(end.at, reach), [&](const TrackSegment& segment) {
    const LinePoint foot = segment.nearest(end.at);
    const LaneAccess access{segment.track, foot, distance(foot.at, end.at)};
    const auto known = std::find_if(found.begin(), found.end(), [&](const LaneAccess& each) {
      return each.track == segment.track;
    });
    if (known == found.end()) {
      found.push_back(access);
    } else if (access.aside < known->aside) {
      *known = access;
    }
  });
  std::erase_if(found, [&](const LaneAccess& each) {
    const Point3 foot{each.foot.at, world.tracks[each.track].height_at(each.foot.along)};
    return each.aside > reach || std::abs(foot.y - end.y) > 0.5F * headroom ||
           world.walls.trace(end.raised(bumper_height), foot.raised(bumper_height)) < 1.0F;
  });
  return found;
}

/// The search graph. Node `n` is the end of track `n`; after those come the start, and then each
/// access to the goal.
struct LaneGraph {
  const World& world;
  const NavTuning& tuning;
  const RoadQuery& query;
  std::vector<LaneAccess> entries;
  std::vector<LaneAccess> exits;

  [[nodiscard]] SearchNode start() const { return world.tracks.all.size(); }
  [[nodiscard]] bool is_goal(SearchNode node) const { return node > start(); }
  [[nodiscard]] const LaneAccess& exit_of(SearchNode node) const {
    return exits[node - start() - 1];
  }

  [[nodiscard]] SearchCost estimate(SearchNode node) const {
    if (is_goal(node)) {
      return 0;
    }
    const Vec2 at = node == start() ? query.from.at : world.tracks.all[node].line.back().at;
    return centimetres(distance(at, query.to.at));
  }

  template <class Visit>
  void for_each_edge(SearchNode node, Visit&& visit) const {
    if (node != start()) {
      for (const TrackId next : world.tracks.all[node].next) {
        drive(next, 0.0F, 0.0F, visit);
      }
      return;
    }
    for (const LaneAccess& entry : entries) {
      const float turned = 0.5F * (1.0F - dot(entry.foot.direction, query.forward));
      drive(entry.track, entry.foot.along,
            access_cost * entry.aside + tuning.u_turn * max(turned, 0.0F), visit);
    }
  }

  [[nodiscard]] bool enters_shunned(const Track& track, Interval stretch) const {
    return std::ranges::any_of(query.shunned, [&](const Disc& area) {
      const float nearest =
          clamp(track.line.nearest(area.centre).along, stretch.from, max(stretch.from, stretch.to));
      return within(track.line.at(nearest).at, area.centre, area.radius);
    });
  }

  /// Visits the edges that follow a track from `along`, each costing `extra` metres more.
  template <class Visit>
  void drive(TrackId id, float along, float extra, Visit& visit) const {
    const Track& track = world.tracks[id];
    const auto cost_to = [&](float end) {
      return centimetres(extra + (track.open.car ? 1.0F : closed_cost) * max(end - along, 0.0F) +
                         (enters_shunned(track, {along, end}) ? shunned_cost : 0.0F));
    };
    for (std::size_t index = 0; index < exits.size(); ++index) {
      const LaneAccess& exit = exits[index];
      if (exit.track == id && exit.foot.along > along) {
        visit(start() + 1 + index,
              cost_to(exit.foot.along) + centimetres(access_cost * exit.aside));
      }
    }
    if (world.plan.junctions[track.junction].arms.size() > 1) {
      visit(index_of(id), cost_to(track.length()));
    }
  }
};

void append_stretch(const Track& track, Interval stretch, std::vector<Point3>& points) {
  const auto append = [&](const LinePoint& point) {
    if (points.empty() || !within(points.back().at, point.at, point_spacing)) {
      points.push_back({point.at, track.height_at(point.along)});
    }
  };
  append(track.line.at(stretch.from));
  for (const LinePoint& corner : track.line.corners()) {
    if (corner.along > stretch.from && corner.along < stretch.to) {
      append(corner);
    }
  }
  append(track.line.at(max(stretch.from, stretch.to)));
}

}  // namespace

void find_road_path(const World& world, AStar& astar, const NavTuning& tuning,
                    const RoadQuery& query, NavPath& path) {
  path.points.clear();
  path.expansions = 0;
  path.outcome = SearchOutcome::unreachable;
  const float reach = tuning.road_reach + usual_half_lane;
  const LaneGraph graph{world, tuning, query, accesses_of(world, query.from, reach),
                        accesses_of(world, query.to, reach)};
  if (graph.entries.empty() || graph.exits.empty()) {
    return;
  }
  const SearchResult found = astar.search(graph, graph.start(), tuning.expansions);
  path.outcome = found.outcome;
  path.expansions = found.expansions;
  for (const SearchNode node : found.path.subspan(1)) {
    const TrackId id = graph.is_goal(node) ? graph.exit_of(node).track : static_cast<TrackId>(node);
    Interval stretch{0.0F, world.tracks[id].length()};
    for (const LaneAccess& entry : graph.entries) {
      stretch.from = path.points.empty() && entry.track == id ? entry.foot.along : stretch.from;
    }
    if (graph.is_goal(node)) {  // leave the lane early, to soften the last turn
      stretch.to = graph.exit_of(node).foot.along - 2.0F * graph.exit_of(node).aside;
    }
    append_stretch(world.tracks[id], stretch, path.points);
  }
  if (found.outcome == SearchOutcome::complete) {
    path.points.push_back(query.to);
  }
}

}  // namespace lockstep
