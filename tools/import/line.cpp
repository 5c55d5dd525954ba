#include "tools/import/line.h"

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

Station station_at(const Line& line, float along) {
  float start = 0.0F;
  std::size_t index = 1;
  while (index + 1 < line.size() && start + distance(line[index - 1], line[index]) < along) {
    start += distance(line[index - 1], line[index]);
    ++index;
  }
  const Vec2 step = line[index] - line[index - 1];
  const float rest = clamp(along - start, 0.0F, length(step));
  return {line[index - 1] + normalized(step) * rest, normalized(step), start + rest};
}

Station nearest_station(const Line& line, Vec2 place) {
  Station best;
  float least = endless;
  float start = 0.0F;
  for (std::size_t index = 1; index < line.size(); ++index) {
    const Vec2 from = line[index - 1];
    const Vec2 at = nearest_on_segment(from, line[index], place);
    if (const float off = length_squared(at - place); off < least) {
      least = off;
      best = {at, normalized(line[index] - from), start + distance(from, at)};
    }
    start += distance(from, line[index]);
  }
  return best;
}

std::size_t insert_point(Line& line, float along) {
  constexpr float near = 0.5F;
  const Vec2 point = station_at(line, along).at;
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
