#include "tools/city/import/line.h"

#include "core/base/scalar.h"

namespace lockstep::osm {
namespace {

Vec2 nearest_on_segment(Vec2 from, Vec2 to, Vec2 place) {
  const float size = length_squared(to - from);
  return size > 0.0F ? lerp(from, to, clamp(dot(place - from, to - from) / size, 0.0F, 1.0F))
                     : from;
}

/// Appends the points to keep after `first`, up to and including `last`.
void simplify(const Line& line, std::size_t first, std::size_t last, float tolerance, Line& kept) {
  std::size_t farthest = first;
  float worst = tolerance;
  for (std::size_t index = first + 1; index < last; ++index) {
    const Vec2 point = line[index];
    const float off = distance(point, nearest_on_segment(line[first], line[last], point));
    if (off > worst) {
      worst = off;
      farthest = index;
    }
  }
  if (farthest == first) {
    kept.push_back(line[last]);
    return;
  }
  simplify(line, first, farthest, tolerance, kept);
  simplify(line, farthest, last, tolerance, kept);
}

}  // namespace

float length_of(const Line& line) {
  float sum = 0.0F;
  for (std::size_t index = 1; index < line.size(); ++index) {
    sum += distance(line[index - 1], line[index]);
  }
  return sum;
}

Bounds bounds_of(const Line& line) {
  Bounds bounds;
  for (const Vec2 point : line) {
    bounds.include(point);
  }
  return bounds;
}

std::size_t insert_point(Line& line, float along) {
  constexpr float near = 0.5F;
  const Vec2 point = Polyline(line).at(along).at;
  float reached = 0.0F;
  for (std::size_t index = 1; index < line.size(); ++index) {
    reached += distance(line[index - 1], line[index]);
    if (reached > along + near) {
      line.insert(line.begin() + static_cast<std::ptrdiff_t>(index), point);
    }
    if (reached >= along - near) {
      return index;
    }
  }
  return line.size() - 1;
}

Line simplified(const Line& line, float tolerance) {
  Line kept = {line.front()};
  simplify(line, 0, line.size() - 1, tolerance, kept);
  return kept;
}

}  // namespace lockstep::osm
