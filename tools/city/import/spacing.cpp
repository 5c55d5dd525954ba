#include "tools/city/import/spacing.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/scalar.h"
#include "core/world/roads/track.h"
#include "tools/city/import/overlaps.h"

namespace lockstep::osm {
namespace {

constexpr int rounds = 16;
constexpr int nudge_only_rounds = 8;     ///< after these, any overlap that is left costs a lane
constexpr float max_nudge_depth = 3.5F;  ///< m: a deeper overlap costs a lane at once
constexpr float max_push = 0.75F;        ///< m a round
constexpr float taper = 18.0F;           ///< m over which a moved road returns to its node
constexpr float tolerance = 0.1F;        ///< m

/// Returns the range that a link's height may lie in at that point, since the ramps' shape is not
/// yet known.
std::pair<float, float> height_range(std::size_t index, const LinePoint& station,
                                     const Links& links, const Heights& heights) {
  const Link& link = links[index];
  const float share = station.along / length_of(link.line);
  const float from = heights.nodes.at(link.from);
  const float to = heights.nodes.at(link.to);
  const float even = lerp(from, to, share);
  const float deck = heights.decks[index].value_or(even);
  constexpr float max_ramp_length = 60.0F;
  const float first = station.along < max_ramp_length && heights.decks[index] ? from : deck;
  const float last =
      length_of(link.line) - station.along < max_ramp_length && heights.decks[index] ? to : deck;
  return std::minmax({deck, first, last});
}

/// Returns each link's deepest overlap with each neighbour that runs beside it at the same height.
std::vector<Overlap> conflicts_of(const Links& links, const Heights& heights) {
  std::map<std::pair<std::size_t, std::size_t>, Overlap> deepest;
  for (const Overlap& overlap : overlaps_of(links)) {
    const auto here = height_range(overlap.link, overlap.here, links, heights);
    const auto there = height_range(overlap.other, overlap.there, links, heights);
    const bool one_above = max(here.first - there.second, there.first - here.second) >= headroom;
    const Vec2 across = normalized(overlap.there.at - overlap.here.at);
    const bool beside = std::abs(dot(across, overlap.here.direction)) < 0.5F &&
                        std::abs(dot(across, overlap.there.direction)) < 0.5F;
    if (!one_above && beside && overlap.depth > tolerance) {
      Overlap& worst = deepest[{overlap.link, overlap.other}];
      worst = overlap.depth > worst.depth ? overlap : worst;
    }
  }
  std::vector<Overlap> conflicts;
  for (const auto& [pair, overlap] : deepest) {
    if (!cross_each_other(links[pair.first], links[pair.second])) {
      conflicts.push_back(overlap);
    }
  }
  return conflicts;
}

int& larger_lane_count(Link& link) {
  RoadAttributes& attributes = link.attributes;
  return attributes.backward_lanes > attributes.forward_lanes ? attributes.backward_lanes
                                                              : attributes.forward_lanes;
}

/// How far a link is pushed to each side, in metres.
struct Push {
  float left = 0.0F;
  float right = 0.0F;
};

/// Moves each link sideways as a whole, so that it keeps its shape, and each node with its links.
void shift(Links& links, const std::map<std::size_t, Push>& pushes) {
  std::map<OsmId, std::vector<Vec2>> pulls;
  for (const auto& [index, push] : pushes) {
    Link& link = links[index];
    if (const float metres = length_of(link.line); metres > 1.5F * taper) {
      insert_point(link.line, min(taper, 0.5F * metres));
      insert_point(link.line, max(metres - taper, 0.5F * metres));
    }
    const Line before = link.line;
    const auto offset_at = [&, amount = push.right - push.left](std::size_t point) {
      const Vec2 ahead = before[std::min(point + 1, before.size() - 1)];
      const Vec2 behind = before[std::max<std::size_t>(point, 1) - 1];
      return right_of(normalized(ahead - behind)) * amount;
    };
    for (std::size_t point = 1; point + 1 < before.size(); ++point) {
      link.line[point] += offset_at(point);
    }
    pulls[link.from].push_back(offset_at(0));
    pulls[link.to].push_back(offset_at(before.size() - 1));
  }
  const auto follow = [&](OsmId node, Vec2& end) {
    for (const Vec2 pull : pulls[node]) {
      end += pull * (1.0F / static_cast<float>(pulls[node].size()));
    }
  };
  for (Link& link : links) {
    follow(link.from, link.line.front());
    follow(link.to, link.line.back());
  }
}

}  // namespace

void separate_carriageways(Links& links, const Heights& heights, Repaired& repaired) {
  std::set<std::size_t> moved;
  for (int round = 0; round < rounds; ++round) {
    const std::vector<Overlap> conflicts = conflicts_of(links, heights);
    if (conflicts.empty()) {
      break;
    }
    std::set<std::size_t> narrowed;
    std::map<std::size_t, Push> pushes;
    for (const Overlap& conflict : conflicts) {
      if (narrowed.contains(conflict.link) || narrowed.contains(conflict.other)) {
        continue;
      }
      const bool ours =
          larger_lane_count(links[conflict.link]) >= larger_lane_count(links[conflict.other]);
      const std::size_t wider = ours ? conflict.link : conflict.other;
      const bool too_deep = conflict.depth > max_nudge_depth || round >= nudge_only_rounds;
      if (too_deep && larger_lane_count(links[wider]) > 1) {
        --larger_lane_count(links[wider]);
        narrowed.insert(wider);
        ++repaired.lanes_removed;
        continue;
      }
      const bool to_the_left =
          cross(conflict.here.direction, conflict.there.at - conflict.here.at) > 0.0F;
      float& push = to_the_left ? pushes[conflict.link].left : pushes[conflict.link].right;
      push = max(push, min(0.5F * conflict.depth + tolerance, max_push));
      moved.insert(conflict.link);
    }
    shift(links, pushes);
  }
  repaired.roads_moved_apart += static_cast<std::uint32_t>(moved.size());
}

}  // namespace lockstep::osm
