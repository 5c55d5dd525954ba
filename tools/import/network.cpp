#include "tools/import/network.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/error.h"

namespace lockstep::osm {
namespace {

constexpr float cell_size = 32.0F;  ///< m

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

LinkGrid::LinkGrid(const Links& links, float reach) {
  constexpr float step = 8.0F;
  const Vec2 margin = {reach + step, reach + step};
  for (std::size_t index = 0; index < links.size(); ++index) {
    const Line& line = links[index].line;
    const int steps = static_cast<int>(length_of(line) / step);
    for (int count = 0; count <= steps; ++count) {
      const Vec2 at = station_at(line, static_cast<float>(count) * step).at;
      const Cell low = cell_of(at - margin);
      const Cell high = cell_of(at + margin);
      for (int x = low.first; x <= high.first; ++x) {
        for (int z = low.second; z <= high.second; ++z) {
          std::vector<std::size_t>& cell = cells_[{x, z}];
          if (cell.empty() || cell.back() != index) {
            cell.push_back(index);
          }
        }
      }
    }
  }
}

const std::vector<std::size_t>& LinkGrid::near(Vec2 place) const {
  const auto found = cells_.find(cell_of(place));
  return found == cells_.end() ? none_ : found->second;
}

LinkGrid::Cell LinkGrid::cell_of(Vec2 place) {
  return {static_cast<int>(std::floor(place.x / cell_size)),
          static_cast<int>(std::floor(place.z / cell_size))};
}

}  // namespace lockstep::osm
