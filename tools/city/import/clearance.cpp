#include "tools/city/import/clearance.h"

#include <algorithm>
#include <cmath>
#include <polyclipping/clipper.hpp>

#include "core/base/static_grid.h"

namespace lockstep::osm {
namespace {

// Clipper works in whole numbers, which here are centimetres.
namespace clip = ClipperLib;
constexpr double per_metre = 100.0;

constexpr float margin = 1.0F;                                    ///< m
constexpr double min_polygon_area = 4.0 * per_metre * per_metre;  ///< 4 m²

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

Bounds extent_of(const clip::Paths& shape) {
  Bounds extent;
  for (const clip::Path& path : shape) {
    extent.include(bounds_of(line_of(path)));
  }
  return extent;
}

clip::Paths with_margin(const Paving& paving) {
  constexpr double arc_tolerance = 0.1 * per_metre;
  clip::ClipperOffset offset(2.0, arc_tolerance);
  offset.AddPath(path_of(paving.line), clip::jtRound, clip::etOpenRound);
  clip::Paths shape;
  offset.Execute(shape, (paving.half_width + margin) * per_metre);
  return shape;
}

/// Outlines come out anticlockwise and holes clockwise, and none crosses or touches itself.
clip::Paths combine(clip::ClipType how, const clip::Paths& subject, const clip::Paths& other) {
  clip::Clipper clipper(clip::ioStrictlySimple);
  clipper.AddPaths(subject, clip::ptSubject, true);
  clipper.AddPaths(other, clip::ptClip, true);
  clip::Paths result;
  clipper.Execute(how, result, clip::pftEvenOdd, clip::pftNonZero);
  std::erase_if(
      result, [](const clip::Path& path) { return std::abs(clip::Area(path)) < min_polygon_area; });
  return result;
}

/// Splits the shape through its holes until none is left, and appends the outlines.
void add_without_holes(const clip::Paths& shape, clip::Paths& outlines) {
  const auto hole = std::ranges::find_if_not(shape, clip::Orientation);
  if (hole == shape.end()) {
    outlines.insert(outlines.end(), shape.begin(), shape.end());
    return;
  }
  const Bounds whole = extent_of(shape);
  const Bounds gap = extent_of({*hole});
  const float cut = 0.5F * (gap.low.x + gap.high.x);
  const clip::Paths west = {
      path_of({whole.low, {cut, whole.low.z}, {cut, whole.high.z}, {whole.low.x, whole.high.z}})};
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
                                              ImportReport& report) {
  std::vector<clip::Paths> roads;
  std::ranges::transform(paving, std::back_inserter(roads), with_margin);
  std::vector<Bounds> extents;
  std::ranges::transform(roads, std::back_inserter(extents), extent_of);
  const StaticGrid grid(std::move(extents));
  std::vector<LevelBuilding> buildings;
  for (const Footprint& footprint : footprints) {
    clip::Paths rings;
    std::ranges::transform(footprint.rings, std::back_inserter(rings), path_of);
    const clip::Paths whole = combine(clip::ctUnion, rings, {});
    clip::Paths in_the_way;
    grid.query(extent_of(rings), [&](std::uint32_t road) {
      in_the_way.insert(in_the_way.end(), roads[road].begin(), roads[road].end());
    });
    const clip::Paths rest = combine(clip::ctDifference, whole, in_the_way);
    if (rest.empty()) {
      ++(whole.empty() ? report.dropped.broken_buildings : report.dropped.buildings_on_roads);
    } else if (area_of(rest) < area_of(whole) - 1.0) {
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
