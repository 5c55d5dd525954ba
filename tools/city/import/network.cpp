#include "tools/city/import/network.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/error.h"

namespace lockstep::osm {
namespace {

/// Consecutive nodes of a way that are all in the map.
struct Run {
  std::vector<Id> nodes;
  Traits traits;
};

bool is_road(const Way& way, Dropped& dropped) {
  switch (use_of(way.tags)) {
    case Use::road: return true;
    case Use::service: ++dropped.service_roads; break;
    case Use::closed: ++dropped.closed_roads; break;
    case Use::area: ++dropped.road_areas; break;
    case Use::not_for_cars: ++dropped.ways_not_for_cars; break;
    case Use::no_highway: break;
  }
  return false;
}

std::vector<Run> runs_of(const Map& map, Report& report) {
  std::vector<Run> runs;
  for (const auto& [id, way] : map.ways) {
    if (!is_road(way, report.dropped)) {
      continue;
    }
    const Traits traits = traits_of(way.tags, report.repaired);
    std::vector<Run> pieces = {{{}, traits}};
    for (const Id node : way.nodes) {
      std::vector<Id>& nodes = pieces.back().nodes;
      if (!map.places.contains(node)) {
        pieces.push_back({{}, traits});
      } else if (nodes.empty() || nodes.back() != node) {
        nodes.push_back(node);
      }
    }
    const bool clipped = pieces.size() > 1;
    std::erase_if(pieces, [](const Run& run) { return run.nodes.size() < 2; });
    report.dropped.ways_without_nodes += pieces.empty() ? 1 : 0;
    report.repaired.clipped_ways += clipped && !pieces.empty() ? 1 : 0;
    runs.insert(runs.end(), pieces.begin(), pieces.end());
  }
  return runs;
}

/// Lanes are often mapped only at a street's junctions. The rest of it gets the fewest that are
/// mapped anywhere along it, so that it does not shrink to one lane between them.
void spread_lanes(std::vector<Run>& runs) {
  constexpr int most_guessed = 2;
  const auto street_of = [](const Traits& traits) {
    return std::pair(traits.name, traits.forward_lanes == 0 || traits.backward_lanes == 0);
  };
  std::map<std::pair<std::string, bool>, int> fewest;
  for (const auto& [nodes, traits] : runs) {
    if (traits.lanes_are_mapped && !traits.name.empty()) {
      int& known = fewest.try_emplace(street_of(traits), most_guessed).first->second;
      for (const int lanes : {traits.forward_lanes, traits.backward_lanes}) {
        known = lanes > 0 ? std::min(known, lanes) : known;
      }
    }
  }
  for (auto& [nodes, traits] : runs) {
    const auto known = fewest.find(street_of(traits));
    if (!traits.lanes_are_mapped && !traits.roundabout && known != fewest.end()) {
      for (int* lanes : {&traits.forward_lanes, &traits.backward_lanes}) {
        *lanes = *lanes > 0 ? std::max(*lanes, known->second) : 0;
      }
    }
  }
}

/// A way that ends exactly on another way's node was meant to join it.
void join_coincident_ends(std::vector<Run>& runs, const Map& map, Merged& merged) {
  const auto spot_of = [&](Id node) {
    return std::pair(map.places.at(node).latitude, map.places.at(node).longitude);
  };
  std::map<std::pair<double, double>, Id> end_at;
  for (const Run& run : runs) {
    end_at.emplace(spot_of(run.nodes.front()), run.nodes.front());
    end_at.emplace(spot_of(run.nodes.back()), run.nodes.back());
  }
  std::set<Id> replaced;
  for (Run& run : runs) {
    for (Id& node : run.nodes) {
      if (const auto end = end_at.find(spot_of(node)); end != end_at.end() && end->second != node) {
        replaced.insert(std::exchange(node, end->second));
      }
    }
  }
  merged.coincident_nodes += static_cast<std::uint32_t>(replaced.size());
}

Vec2 place_of(Id node, const Projection& project) {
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
  std::swap(traits.forward_lanes, traits.backward_lanes);
  std::ranges::reverse(line);
}

Links links_of(const Map& map, const Projection& project, Report& report) {
  std::vector<Run> runs = runs_of(map, report);
  spread_lanes(runs);
  join_coincident_ends(runs, map, report.merged);
  std::unordered_map<Id, int> uses;
  for (const Run& run : runs) {
    for (const Id node : run.nodes) {
      ++uses[node];
    }
  }
  Links links;
  for (const Run& run : runs) {
    Link link = {.from = run.nodes.front(), .traits = run.traits};
    for (const Id& node : run.nodes) {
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
    if (link.traits.forward_lanes == 0) {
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

std::map<Id, float> distances_from(Id start, float reach, const Links& links, const Ends& ends) {
  std::map<Id, float> settled;
  std::set<std::pair<float, Id>> open = {{0.0F, start}};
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

std::vector<Foot> LinkGrid::near(Vec2 place, float reach) const {
  std::vector<Foot> feet;
  grid_.query(bounds_around(place, reach), [&](std::uint32_t link) {
    if (const LinePoint point = lines_[link].nearest(place); within(point.at, place, reach)) {
      feet.push_back({link, point});
    }
  });
  std::ranges::sort(feet, {}, &Foot::link);
  return feet;
}

}  // namespace lockstep::osm
