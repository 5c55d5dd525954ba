#include "core/ai/toolkit/navigation/walker.h"

#include <utility>

#include "core/ai/toolkit/navigation/avoidance.h"
#include "core/ai/toolkit/navigation/path_smoothing.h"
#include "core/ai/toolkit/navigation/whiskers.h"

namespace lockstep {
namespace {

constexpr float arrived_within = 0.2F;          // m
constexpr float min_progress_fraction = 0.25F;  // of the expected distance; less counts as stuck
constexpr std::uint8_t max_turnabouts = 2;
constexpr Tick unstuck_memory = 10 * ticks_per_second;

float top_speed_of(const Character& body, const WalkStyle& style, const Sim& sim) {
  const BodySpec& spec = sim.spec(body.species);
  return style.pace * (style.run ? spec.run : spec.walk);
}

UnstuckAction next_unstuck_action(UnstuckAction tried, bool jumps) {
  if (tried == UnstuckAction::sidestep) {
    return jumps ? UnstuckAction::jump : UnstuckAction::plan_around;
  }
  return tried == UnstuckAction::jump ? UnstuckAction::plan_around : UnstuckAction::sidestep;
}

/// Returns whether a body that wants to move at `pace` m/s has made no progress for a while.
bool is_blocked(StuckState& headway, const Character& body, float pace, const NavContext& nav) {
  const Tick now = nav.sim.tick();
  const float patience = nav.tuning.walk.stuck_after;
  const bool kept_pushing = headway.pushed + 1 == now && body.is_up();
  headway.pushed = now;
  if (kept_pushing && now - headway.marked < to_ticks(patience)) {
    return false;
  }
  const Vec2 mark = std::exchange(headway.mark, body.foot->position);
  const float expected = min(pace, nav.sim.spec(body.species).walk) * patience;
  headway.marked = now;
  return kept_pushing && within(mark, headway.mark, min_progress_fraction * expected);
}

/// Returns whether the walker oscillates in front of an obstacle that it can pass on neither side.
bool dithers(StuckState& headway, Vec2 at, float radius) {
  if (headway.side == 0 || headway.side == std::exchange(headway.last_side, headway.side)) {
    return false;
  }
  if (!within(at, headway.turned_at, radius)) {
    headway.turned_at = at;
    headway.turnabouts = 0;
  }
  if (headway.turnabouts < max_turnabouts) {
    ++headway.turnabouts;
    return false;
  }
  return true;
}

/// Detects that a body which wants to move at `wanted` m/s is stuck, and picks the next recovery
/// action.
void update_stuck_state(WalkState& walk, const Character& body, Vec2 wanted, bool jumps,
                        const NavContext& nav) {
  StuckState& headway = walk.headway;
  const Tick now = nav.sim.tick();
  const Vec2 at = body.foot->position;
  const float radius = nav.tuning.walk.avoid_radius;
  if (now - headway.stuck_at > unstuck_memory) {
    headway.remedy = UnstuckAction::none;
  }
  headway.turnabouts = within(at, headway.turned_at, 2.0F * radius) ? headway.turnabouts : 0;
  if (is_blocked(headway, body, length(wanted), nav) || dithers(headway, at, radius)) {
    const bool same_spot = within(at, headway.spot, 2.0F * radius);
    headway.remedy = next_unstuck_action(same_spot ? headway.remedy : UnstuckAction::none, jumps);
    headway.stuck_at = now;
    headway.spot = at + normalized(wanted) * (0.5F * radius);
    headway.side = headway.last_side = static_cast<std::int8_t>(-headway.side);
    walk.due = headway.remedy == UnstuckAction::plan_around ? now : walk.due;
  }
}

/// Returns the input that follows `query` at `share` of the style's speed, with avoidance and stuck
/// recovery.
Input move_input(WalkState& walk, const Character& body, WhiskerQuery query, float share,
                 const WalkStyle& style, const NavContext& nav) {
  StuckState& headway = walk.headway;
  update_stuck_state(walk, body, query.direction * (share * top_speed_of(body, style, nav.sim)),
                     style.jumps, nav);
  const Tick since = nav.sim.tick() - headway.stuck_at;
  const bool remedying = since < to_ticks(nav.tuning.walk.sidestep);
  Vec2 direction = query.direction;
  if (remedying && headway.remedy == UnstuckAction::sidestep) {
    const bool left = headway.side == 0 ? headway.stuck_at % 2 == 0 : headway.side < 0;
    direction = right_of(direction) * (left ? -1.0F : 1.0F);
  } else if (!remedying || headway.remedy != UnstuckAction::jump) {
    query.people_too = style.avoids == nullptr;
    direction = steer_by_whiskers(headway.side, body, query, nav);
  }
  if (const float pace = share * top_speed_of(body, style, nav.sim);
      style.avoids != nullptr && pace > 0.0F) {
    direction = avoidance_velocity(nav.sim, body, direction * pace, *style.avoids, style.ignored) *
                (1.0F / pace);
  }
  const Vec2 stick = direction * (share * style.pace);
  return {.throttle = to_axis(stick.z),
          .steer = to_axis(stick.x),
          .handbrake = since == 0 && headway.remedy == UnstuckAction::jump,
          .run = style.run};
}

bool needs_plan(const WalkState& walk, Point3 goal, const NavContext& nav) {
  if (!walk.aimed || distance(*walk.aimed, goal) > nav.tuning.walk.goal_moved) {
    return true;
  }
  return nav.sim.tick() >= walk.due;
}

void replan(WalkState& walk, const Character& body, Point3 goal, const WalkStyle& style,
            const NavContext& nav) {
  GridQuery query{.from = body.foot->feet(), .to = goal, .shunned = style.shunned};
  if (walk.headway.remedy == UnstuckAction::plan_around) {
    query.avoid = walk.headway.spot;
    query.avoid_radius = nav.tuning.walk.avoid_radius;
  }
  const NavPath& found = nav.planner.plan_walk(query);
  const std::vector<Point3> rounded =
      style.smooth ? smooth_path(*body.foot, found.points, style.shunned, nav)
                   : std::vector<Point3>{};
  const std::span<const Point3> points = style.smooth ? rounded : found.points;
  walk.path.clear();
  for (const Point3& point : points.first(std::min(points.size(), walk.path.max_size()))) {
    walk.path.push_back(point);
  }
  walk.aimed = goal;
  walk.ends_short = found.outcome != SearchOutcome::complete;
  Tick period = style.repath_ticks;
  if (walk.ends_short) {  // wait twice as long again if the search made no progress
    const bool led_on = !walk.path.empty() &&
                        !within(walk.path.back().at, query.from.at, nav.tuning.walk.goal_moved);
    period *= unreachable_repath_factor * (led_on ? 1 : 2);
  }
  walk.due = next_plan_at(nav.sim.tick(), body.id, period);
  walk.to_goal = !walk.ends_short && walk.path.size() == points.size();
}

/// Drops the waypoints that have been reached, but never the goal. A waypoint is skipped early only
/// if that cuts through no wall.
void pass_waypoints(WalkState& walk, const Character& body, float lookahead, const Sim& sim) {
  const Point3 feet = body.foot->feet();
  const float step = sim.tuning().foot.step;
  while (walk.path.size() > 1 && within(feet.at, walk.path[0].at, lookahead) &&
         (within(feet.at, walk.path[0].at, 2.0F * arrived_within) ||
          sim.world().walls.trace(feet.raised(2.0F * step), walk.path[1].raised(2.0F * step)) ==
              1.0F)) {
    walk.path.pop_front();
  }
  if (walk.path.size() == 1 && !walk.to_goal && within(feet.at, walk.path[0].at, lookahead)) {
    walk.path.clear();
  }
}

}  // namespace

Input walk_to(WalkState& walk, const Character& body, Point3 goal, const WalkStyle& style,
              const NavContext& nav) {
  const WalkTuning& tuning = nav.tuning.walk;
  if (needs_plan(walk, goal, nav) && nav.planner.grant(body.id)) {
    replan(walk, body, goal, style, nav);
  }
  if (walk.to_goal && walk.aimed && !walk.path.empty() &&
      distance(*walk.aimed, goal) <= tuning.goal_moved) {
    walk.path[walk.path.size() - 1].at = goal.at;
  }
  pass_waypoints(walk, body, style.run ? tuning.run_lookahead : tuning.walk_lookahead, nav.sim);
  if (walk.path.empty()) {
    return {};
  }
  const Vec2 way = walk.path[0].at - body.foot->position;
  const float left = walk.path.size() == 1 ? length(way) : float_max;
  if (left <= arrived_within) {
    return {};
  }
  const float slowing = tuning.arrival * top_speed_of(body, style, nav.sim);
  return move_input(walk, body, {normalized(way), left, style.ignored},
                    left < slowing ? left / slowing : 1.0F, style, nav);
}

WalkStyle style_for_speed(const Sim& sim, const Character& body, float pace, EntityId ignored) {
  const BodySpec& spec = sim.spec(body.species);
  const bool run = pace > spec.walk;
  return {.run = run, .pace = min(pace / (run ? spec.run : spec.walk), 1.0F), .ignored = ignored};
}

Input walk_along(WalkState& walk, const Character& body, Vec2 direction, const WalkStyle& style,
                 const NavContext& nav) {
  walk = {.headway = walk.headway};
  return move_input(walk, body, {direction, float_max, style.ignored, true}, 1.0F, style, nav);
}

Input input_for_velocity(const Sim& sim, const Character& self, Vec2 velocity) {
  const BodySpec& spec = sim.spec(self.species);
  const bool run = !within(velocity, {}, 1.001F * spec.walk);
  const Vec2 stick = approach({}, velocity * (1.0F / (run ? spec.run : spec.walk)), 1.0F);
  return {.throttle = to_axis(stick.z), .steer = to_axis(stick.x), .run = run};
}

}  // namespace lockstep
