#include "tools/city/import/network.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/error.h"

namespace lockstep::osm {
namespace {

/// Consecutive nodes of a way that are all in the map.
struct WayRun {
  std::vector<OsmId> nodes;
  RoadAttributes attributes;
};

bool is_road(const Way& way, Dropped& dropped) {
  switch (use_of(way.tags)) {
    case WayUse::road: return true;
    case WayUse::service: ++dropped.service_roads; break;
    case WayUse::closed: ++dropped.closed_roads; break;
    case WayUse::area: ++dropped.road_areas; break;
    case WayUse::not_for_cars: ++dropped.ways_not_for_cars; break;
    case WayUse::no_highway: break;
  }
  return false;
}

std::vector<WayRun> runs_of(const OsmMap& map, ImportReport& report) {
  std::vector<WayRun> runs;
  for (const auto& [id, way] : map.ways) {
    if (!is_road(way, report.dropped)) {
      continue;
    }
    const RoadAttributes attributes = attributes_of(way.tags, report.repaired);
    std::vector<WayRun> pieces = {{{}, attributes}};
    for (const OsmId node : way.nodes) {
      std::vector<OsmId>& nodes = pieces.back().nodes;
      if (!map.places.contains(node)) {
        pieces.push_back({{}, attributes});
      } else if (nodes.empty() || nodes.back() != node) {
        nodes.push_back(node);
      }
    }
    const bool clipped = pieces.size() > 1;
    std::erase_if(pieces, [](const WayRun& run) { return run.nodes.size() < 2; });
    report.dropped.ways_without_nodes += pieces.empty() ? 1 : 0;
    report.repaired.clipped_ways += clipped && !pieces.empty() ? 1 : 0;
    runs.insert(runs.end(), pieces.begin(), pieces.end());
  }
  return runs;
}

/// Lanes are often mapped only at a street's junctions. The rest of it gets the fewest that are
/// mapped anywhere along it, so that it does not shrink to one lane between them.
void spread_lanes(std::vector<WayRun>& runs) {
  constexpr int max_guessed_lanes = 2;
  const auto street_of = [](const RoadAttributes& attributes) {
    return std::pair(attributes.name,
                     attributes.forward_lanes == 0 || attributes.backward_lanes == 0);
  };
  std::map<std::pair<std::string, bool>, int> fewest;
  for (const auto& [nodes, attributes] : runs) {
    if (attributes.lanes_are_mapped && !attributes.name.empty()) {
      int& known = fewest.try_emplace(street_of(attributes), max_guessed_lanes).first->second;
      for (const int lanes : {attributes.forward_lanes, attributes.backward_lanes}) {
        known = lanes > 0 ? std::min(known, lanes) : known;
      }
    }
  }
  for (auto& [nodes, attributes] : runs) {
    const auto known = fewest.find(street_of(attributes));
    if (!attributes.lanes_are_mapped && !attributes.roundabout && known != fewest.end()) {
      for (int* lanes : {&attributes.forward_lanes, &attributes.backward_lanes}) {
        *lanes = *lanes > 0 ? std::max(*lanes, known->second) : 0;
      }
    }
  }
}

/// A way that ends exactly on another way's node was meant to join it.
void join_coincident_ends(std::vector<WayRun>& runs, const OsmMap& map, Merged& merged) {
  const auto spot_of = [&](OsmId node) {
    return std::pair(map.places.at(node).latitude, map.places.at(node).longitude);
  };
  std::map<std::pair<double, double>, OsmId> end_at;
  for (const WayRun& run : runs) {
    end_at.emplace(spot_of(run.nodes.front()), run.nodes.front());
    end_at.emplace(spot_of(run.nodes.back()), run.nodes.back());
  }
  std::set<OsmId> replaced;
  for (WayRun& run : runs) {
    for (OsmId& node : run.nodes) {
      if (const auto end = end_at.find(spot_of(node)); end != end_at.end() && end->second != node) {
        replaced.insert(std::exchange(node, end->second));
      }
    }
  }
  merged.coincident_nodes += static_cast<std::uint32_t>(replaced.size());
}

Vec2 place_of(OsmId node, const Projection& project) {
  const Vec2 place = project(node).value();
  if (!fits_a_level(place)) {
    throw Error(fmt::format(
        "node {} of a road is {:.0f} km from the middle of the map, and a level reaches {:.0f} km; "
        "cut out one town first, for example with `osmium extract`",
        node, length(place) / 1000.0F, level_extent / 1000.0F));
  }
  return place;
}

}  // namespace

void Link::reverse() {
  std::swap(from, to);
  std::swap(attributes.forward_lanes, attributes.backward_lanes);
  std::ranges::reverse(line);
}

Links links_of(const OsmMap& map, const Projection& project, ImportReport& report) {
  std::vector<WayRun> runs = runs_of(map, report);
  spread_lanes(runs);
  join_coincident_ends(runs, map, report.merged);
  std::unordered_map<OsmId, int> uses;
  for (const WayRun& run : runs) {
    for (const OsmId node : run.nodes) {
      ++uses[node];
    }
  }
  Links links;
  for (const WayRun& run : runs) {
    Link link = {.from = run.nodes.front(), .attributes = run.attributes};
    for (const OsmId& node : run.nodes) {
      link.line.push_back(place_of(node, project));
      if (link.line.size() > 1 && (uses[node] > 1 || &node == &run.nodes.back())) {
        link.to = node;
        links.push_back(link);
        link.from = node;
        link.line = {link.line.back()};
      }
    }
  }
  for (Link& link : links) {
    if (link.attributes.forward_lanes == 0) {
      link.reverse();
    }
  }
  return links;
}

Ends ends_of(const Links& links) {
  Ends ends;
  for (std::size_t index = 0; index < links.size(); ++index) {
    ends[links[index].from].push_back(index);
    ends[links[index].to].push_back(index);
  }
  return ends;
}

std::map<OsmId, float> distances_from(OsmId start, float reach, const Links& links,
                                      const Ends& ends) {
  std::map<OsmId, float> settled;
  std::set<std::pair<float, OsmId>> open = {{0.0F, start}};
  while (!open.empty() && open.begin()->first <= reach) {
    const auto [metres, node] = open.extract(open.begin()).value();
    if (settled.emplace(node, metres).second) {
      for (const std::size_t index : ends.at(node)) {
        open.emplace(metres + length_of(links[index].line), links[index].other_end(node));
      }
    }
  }
  return settled;
}

LinkGrid::LinkGrid(const Links& links) {
  std::vector<Bounds> bounds;
  for (const Link& link : links) {
    lines_.emplace_back(link.line);
    bounds.push_back(bounds_of(link.line));
  }
  grid_ = StaticGrid(std::move(bounds));
}

std::vector<LinkPoint> LinkGrid::near(Vec2 place, float reach) const {
  std::vector<LinkPoint> feet;
  grid_.query(bounds_around(place, reach), [&](std::uint32_t link) {
    if (const LinePoint point = lines_[link].nearest(place); within(point.at, place, reach)) {
      feet.push_back({link, point});
    }
  });
  std::ranges::sort(feet, {}, &LinkPoint::link);
  return feet;
}

}  // namespace lockstep::osm
