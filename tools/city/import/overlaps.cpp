#include "tools/city/import/overlaps.h"

#include "core/base/scalar.h"

namespace lockstep::osm {
namespace {

constexpr float sample_step = 2.0F;  ///< m
constexpr float min_gap = 0.3F;      ///< m between two carriageways
/// m by road: places that are nearer to each other than this lie in one junction.
constexpr float junction_span = 36.0F;

/// Measures the road distance between points on links, up to `junction_span`.
class RoadDistances {
 public:
  explicit RoadDistances(const Links& links) : links_(links) {
    const Ends ends = ends_of(links);
    for (const auto& [node, unused] : ends) {
      nearby_[node] = distances_from(node, junction_span, links, ends);
    }
  }

  [[nodiscard]] float between(const Overlap& overlap) const {
    float shortest = float_max;
    for (const auto& [start, before] : exits(links_[overlap.link], overlap.here)) {
      const std::map<OsmId, float>& nearby = nearby_.at(start);
      for (const auto& [end, after] : exits(links_[overlap.other], overlap.there)) {
        if (const auto found = nearby.find(end); found != nearby.end()) {
          shortest = min(shortest, before + found->second + after);
        }
      }
    }
    return shortest;
  }

 private:
  static std::array<std::pair<OsmId, float>, 2> exits(const Link& link, const LinePoint& station) {
    return {{{link.from, station.along}, {link.to, length_of(link.line) - station.along}}};
  }

  const Links& links_;
  std::map<OsmId, std::map<OsmId, float>> nearby_;
};

}  // namespace

std::vector<Overlap> overlaps_of(const Links& links) {
  const LinkGrid grid(links);
  const RoadDistances road_distances(links);
  std::vector<Overlap> overlaps;
  for (std::size_t index = 0; index < links.size(); ++index) {
    const Link& link = links[index];
    const Polyline line(link.line);
    const float reach = link.half_width() + lane_width * max_lanes + min_gap;
    const int steps = static_cast<int>(line.length() / sample_step) + 1;
    for (int count = 0; count <= steps; ++count) {
      const LinePoint here =
          line.at(line.length() * static_cast<float>(count) / static_cast<float>(steps));
      for (const auto& [other, there] : grid.near(here.at, reach)) {
        const float needed = link.half_width() + links[other].half_width() + min_gap;
        const Overlap overlap = {index, other, here, there, needed - distance(here.at, there.at)};
        if (other != index && overlap.depth > 0.0F &&
            road_distances.between(overlap) > junction_span) {
          overlaps.push_back(overlap);
        }
      }
    }
  }
  return overlaps;
}

bool cross_each_other(const Link& a, const Link& b) {
  const auto straddles = [](Vec2 from, Vec2 to, Vec2 one, Vec2 other) {
    return (cross(to - from, one - from) > 0.0F) != (cross(to - from, other - from) > 0.0F);
  };
  const auto is_shared_end = [&](Vec2 point) {
    return (point == a.line.front() || point == a.line.back()) &&
           (point == b.line.front() || point == b.line.back());
  };
  for (std::size_t i = 1; i < a.line.size(); ++i) {
    for (std::size_t j = 1; j < b.line.size(); ++j) {
      const Vec2 p = a.line[i - 1];
      const Vec2 q = a.line[i];
      const Vec2 r = b.line[j - 1];
      const Vec2 s = b.line[j];
      const bool meet =
          (is_shared_end(p) && (p == r || p == s)) || (is_shared_end(q) && (q == r || q == s));
      if (!meet && straddles(p, q, r, s) && straddles(r, s, p, q)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace lockstep::osm
