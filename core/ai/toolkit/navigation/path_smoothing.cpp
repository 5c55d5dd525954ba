#include "core/ai/toolkit/navigation/path_smoothing.h"

#include <algorithm>

#include "core/base/trig.h"

namespace lockstep {
namespace {

constexpr float arc_step = 0.25F * pi;  // rad
constexpr std::size_t max_curved_legs = 3;
constexpr float max_points_per_leg = 5.0F;

/// Returns the points of an arc that turns from `forward` to face `goal`; none if the goal is
/// inside the turning circle.
std::vector<Vec2> turning_arc(Vec2 from, Vec2 forward, Vec2 goal, float radius) {
  const float side = sign(cross(forward, goal - from));
  const Vec2 centre = from + right_of(forward) * (side * radius);
  std::vector<Vec2> points;
  float heading = heading_of(forward);
  while (!within(centre, goal, radius) &&
         side * angle_between(direction_of(heading), goal - from) > arc_step &&
         static_cast<float>(points.size()) * arc_step < 2.0F * pi) {
    heading += side * arc_step;
    from = centre - right_of(direction_of(heading)) * (side * radius);
    points.push_back(from);
  }
  return points;
}

/// Returns the spline's points between `from` and `to`. Each tangent is as long as the leg, so that
/// a short leg between long ones does not loop.
std::vector<Vec2> spline_between(Vec2 before, Vec2 from, Vec2 to, Vec2 after, float step) {
  const float leg = distance(from, to);
  const Vec2 along = normalized(to - from);
  const Vec2 out = normalized(along + (before != from ? normalized(from - before) : along)) * leg;
  const Vec2 in = normalized(along + (after != to ? normalized(after - to) : along)) * leg;
  const int segments = static_cast<int>(min(leg / step, max_points_per_leg));
  std::vector<Vec2> points;
  for (int segment = 1; segment < segments && (before != from || after != to); ++segment) {
    const float t = static_cast<float>(segment) / static_cast<float>(segments);
    points.push_back(lerp(from, to, t * t * (3.0F - 2.0F * t)) + out * (t * square(1.0F - t)) -
                     in * (t * t * (1.0F - t)));
  }
  return points;
}

}  // namespace

std::vector<Point3> smooth_path(const CharacterMotion& start, std::span<const Point3> path,
                                std::span<const Disc> shunned, const NavContext& nav) {
  const WalkTuning& tuning = nav.tuning.walk;
  std::vector<Point3> result{start.feet()};
  const auto add_if_clear = [&](const std::vector<Vec2>& curve, Point3 end) {
    Vec2 last = result.back().at;
    const auto is_clear = [&](Vec2 next) {
      const auto holds = [&](const Disc& disc) { return within(next, disc.centre, disc.radius); };
      return std::ranges::none_of(shunned, holds) &&
             nav.planner.line_clear(NavAgentKind::person, std::exchange(last, next), next);
    };
    if (!curve.empty() && result.back().y == 0.0F && end.y == 0.0F &&
        std::ranges::all_of(curve, is_clear) && is_clear(end.at)) {
      for (const Vec2 point : curve) {
        result.push_back({point});
      }
    }
  };
  if (!path.empty() && !within(start.velocity, {}, nav.sim.spec(Species::person).walk)) {
    add_if_clear(
        turning_arc(start.position, normalized(start.velocity), path[0].at, tuning.turn_radius),
        path[0]);
  }
  Vec2 before = result.back().at;
  for (std::size_t leg = 0; leg < path.size(); ++leg) {
    const Vec2 from = result.back().at;
    if (leg < max_curved_legs) {
      const Vec2 after = path[std::min(leg + 1, path.size() - 1)].at;
      add_if_clear(spline_between(before, from, path[leg].at, after, tuning.curve_step), path[leg]);
    }
    before = from;
    result.push_back(path[leg]);
  }
  result.erase(result.begin());
  return result;
}

}  // namespace lockstep
