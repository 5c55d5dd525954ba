#include "core/ai/toolkit/driving/drive_route.h"

#include "core/ai/toolkit/keep_out.h"

namespace lockstep {
namespace {

constexpr float crawl_speed = 2.0F;     // m/s
constexpr float off_the_ground = 1.0F;  // m

/// Returns the point nearest to `place` on the segment from `from` to `to`.
Vec2 closest_on_segment(Vec2 from, Vec2 to, Vec2 place) {
  const Vec2 way = to - from;
  return from + way * clamp(dot(place - from, way) / max(length_squared(way), 1e-6F), 0.0F, 1.0F);
}

bool straight_is_clear(const Vehicle& car, Point3 goal, const DriveStyle& style,
                       const NavContext& nav) {
  return max(std::abs(car.y), std::abs(goal.y)) < off_the_ground &&
         within(car.position, goal.at, nav.tuning.wheel.straight_reach) &&
         !crosses_any(style.keep_out, car.position, goal.at) &&
         nav.planner.line_clear(NavAgentKind::car, car.position, goal.at);
}

void plan_route(DriveRoute& route, const Vehicle& car, Point3 goal, const DriveStyle& style,
                const NavContext& nav) {
  const auto [kind, path] =
      nav.planner.plan_drive({car.position, car.y}, car.forward, goal, style.keep_out);
  route = {.kind = kind, .aimed = goal.at, .ends_short = path.outcome != SearchOutcome::complete};
  for (std::size_t index = 0; index < path.points.size(); ++index) {
    if (index < route.points.max_size()) {
      route.points.push_back(path.points[index].at);
    } else {
      route.beyond += distance(path.points[index - 1].at, path.points[index].at);
    }
  }
}

void pass_points(DriveRoute& route, Vec2 place) {
  auto& points = route.points;
  while (points.size() > 2 &&
         length_squared(closest_on_segment(points[1], points[2], place) - place) <=
             length_squared(closest_on_segment(points[0], points[1], place) - place)) {
    points.pop_front();
  }
}

}  // namespace

void update_route(DriveRoute& route, const Vehicle& car, Point3 goal, const DriveStyle& style,
                  const NavContext& nav) {
  const Tick now = nav.sim.tick();
  const bool was_straight = route.kind == RouteKind::straight;
  const bool stale = route.kind == RouteKind::none || now >= route.due ||
                     !within(route.aimed, goal.at, nav.tuning.wheel.goal_moved);
  if (stale || was_straight) {
    if (straight_is_clear(car, goal, style, nav)) {
      route = {.kind = RouteKind::straight, .aimed = goal.at};
      route.points.push_back(car.position);
      route.points.push_back(goal.at);
    } else if (nav.planner.grant(car.driver)) {
      plan_route(route, car, goal, style, nav);
      const bool cut_off = route.ends_short && within(car.velocity, {}, crawl_speed);
      route.due = next_plan_at(now, car.driver,
                               style.repath_ticks * (cut_off ? unreachable_repath_factor : 1));
    }
  } else if (!route.ends_short && route.beyond == 0.0F && route.points.size() > 1) {
    route.points[route.points.size() - 1] = goal.at;
  }
  pass_points(route, car.position);
}

}  // namespace lockstep
