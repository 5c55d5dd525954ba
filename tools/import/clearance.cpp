#include "tools/import/clearance.h"

#include <algorithm>
#include <cmath>
#include <polyclipping/clipper.hpp>

namespace lockstep::osm {
namespace {

// Clipper works in whole numbers, which here are centimetres.
namespace clip = ClipperLib;
constexpr double per_metre = 100.0;

constexpr float margin = 1.0F;                                  ///< m
constexpr double smallest_piece = 4.0 * per_metre * per_metre;  ///< 4 m²

clip::Path path_of(const Line& line) {
  clip::Path path;
  for (const Vec2 point : line) {
    path.emplace_back(std::llround(point.x * per_metre), std::llround(point.z * per_metre));
  }
  return path;
}

Line line_of(const clip::Path& path) {
  const auto metres = [](clip::cInt value) {
    return static_cast<float>(static_cast<double>(value) / per_metre);
  };
  Line line;
  for (const clip::IntPoint& point : path) {
    line.push_back({metres(point.X), metres(point.Y)});
  }
  return line;
}

struct Region {
  clip::Paths paths;
  clip::IntPoint low;
  clip::IntPoint high;

  explicit Region(clip::Paths outlines) : paths(std::move(outlines)) {
    low = {clip::hiRange, clip::hiRange};
    high = {-clip::hiRange, -clip::hiRange};
    for (const clip::Path& path : paths) {
      for (const clip::IntPoint& point : path) {
        low = {std::min(low.X, point.X), std::min(low.Y, point.Y)};
        high = {std::max(high.X, point.X), std::max(high.Y, point.Y)};
      }
    }
  }

  [[nodiscard]] bool may_touch(const Region& other) const {
    return low.X <= other.high.X && other.low.X <= high.X && low.Y <= other.high.Y &&
           other.low.Y <= high.Y;
  }
};

Region region_of(const Paving& paving) {
  constexpr double arc_tolerance = 0.1 * per_metre;
  clip::ClipperOffset offset(2.0, arc_tolerance);
  offset.AddPath(path_of(paving.line), clip::jtRound, clip::etOpenRound);
  clip::Paths paths;
  offset.Execute(paths, (paving.half_width + margin) * per_metre);
  return Region(std::move(paths));
}

/// Outlines come out anticlockwise and holes clockwise, and none crosses or touches itself.
clip::Paths combine(clip::ClipType how, const clip::Paths& subject, const clip::Paths& other) {
  clip::Clipper clipper(clip::ioStrictlySimple);
  clipper.AddPaths(subject, clip::ptSubject, true);
  clipper.AddPaths(other, clip::ptClip, true);
  clip::Paths result;
  clipper.Execute(how, result, clip::pftEvenOdd, clip::pftNonZero);
  std::erase_if(result,
                [](const clip::Path& path) { return std::abs(clip::Area(path)) < smallest_piece; });
  return result;
}

/// Cuts the shape in two through a hole, until it has none.
void add_without_holes(const clip::Paths& shape, clip::Paths& outlines) {
  const auto hole = std::ranges::find_if_not(shape, clip::Orientation);
  if (hole == shape.end()) {
    outlines.insert(outlines.end(), shape.begin(), shape.end());
    return;
  }
  const Region whole(shape);
  const Region gap({*hole});
  const clip::cInt cut = (gap.low.X + gap.high.X) / 2;
  const clip::Paths west = {
      {whole.low, {cut, whole.low.Y}, {cut, whole.high.Y}, {whole.low.X, whole.high.Y}}};
  add_without_holes(combine(clip::ctIntersection, shape, west), outlines);
  add_without_holes(combine(clip::ctDifference, shape, west), outlines);
}

double area_of(const clip::Paths& shape) {
  double sum = 0.0;
  for (const clip::Path& path : shape) {
    sum += clip::Area(path);
  }
  return sum;
}

}  // namespace

std::vector<LevelBuilding> buildings_clear_of(const std::vector<Paving>& paving,
                                              const std::vector<Footprint>& footprints,
                                              Report& report) {
  std::vector<Region> roads;
  std::ranges::transform(paving, std::back_inserter(roads), region_of);
  std::vector<LevelBuilding> buildings;
  for (const Footprint& footprint : footprints) {
    clip::Paths rings;
    std::ranges::transform(footprint.rings, std::back_inserter(rings), path_of);
    const Region whole(combine(clip::ctUnion, rings, {}));
    clip::Paths in_the_way;
    for (const Region& road : roads) {
      if (road.may_touch(whole)) {
        in_the_way.insert(in_the_way.end(), road.paths.begin(), road.paths.end());
      }
    }
    const clip::Paths rest = combine(clip::ctDifference, whole.paths, in_the_way);
    if (rest.empty()) {
      ++(whole.paths.empty() ? report.dropped.broken_buildings : report.dropped.buildings_on_roads);
    } else if (area_of(rest) < area_of(whole.paths) - 1.0) {
      ++report.repaired.buildings_cut_back;
    }
    clip::Paths outlines;
    add_without_holes(rest, outlines);
    clip::CleanPolygons(outlines, 0.05 * per_metre);
    for (const clip::Path& outline : outlines) {
      if (outline.size() >= 3) {
        buildings.push_back({line_of(outline), footprint.height});
      }
    }
  }
  return buildings;
}

}  // namespace lockstep::osm
