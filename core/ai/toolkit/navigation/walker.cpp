#include "core/ai/toolkit/navigation/walker.h"

#include <utility>

#include "core/ai/toolkit/navigation/avoidance.h"
#include "core/ai/toolkit/navigation/path_smoothing.h"
#include "core/ai/toolkit/navigation/whiskers.h"
#include "core/sim/characters/climbing.h"

namespace lockstep {
namespace {

constexpr float arrived_within = 0.2F;          // m
constexpr float min_progress_fraction = 0.25F;  // of the expected distance; less counts as stuck
constexpr std::uint8_t max_turnabouts = 2;
constexpr std::uint32_t max_extra_periods = 3;
constexpr float long_drop = 2.0F;  // m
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

/// Returns whether a body that goes on along `direction` could no longer stop short of a long drop.
bool is_at_an_edge(const Character& body, Vec2 direction, const Sim& sim) {
  const CharacterMotion& foot = *body.foot;
  const float stopping =
      sim.disc_of(body).radius + 0.5F * length_squared(foot.velocity) / sim.tuning().foot.accel;
  const Vec2 ahead = foot.position + normalized(direction) * stopping;
  return foot.y > long_drop && sim.world().surface_at(ahead, foot.y + stopping,
                                                      sim.tuning().foot.step) < foot.y - long_drop;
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
  // A planned path leads over no edge, but a dodge or a flight may.
  if ((query.walls_too || direction != query.direction) &&
      is_at_an_edge(body, direction, nav.sim)) {
    direction = query.walls_too ? Vec2{} : query.direction;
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
  const bool ran_out = walk.path.empty() && !walk.to_goal && !walk.ends_short;
  return nav.sim.tick() >= walk.due || ran_out;
}

void replan(WalkState& walk, const Character& body, Point3 goal, const WalkStyle& style,
            const NavContext& nav) {
  GridQuery query{.from = body.foot->feet(),
                  .to = goal,
                  .shunned = style.shunned,
                  .climbs = body.species == Species::person};
  if (walk.headway.remedy == UnstuckAction::plan_around) {
    query.avoid = walk.headway.spot;
    query.avoid_radius = nav.tuning.walk.avoid_radius;
  }
  const Planner::WalkPlan plan = nav.planner.plan_walk(body.id, query);
  const NavPath& found = plan.path;
  if (!plan.is_final && !walk.path.empty()) {
    return;  // the old path serves until the search ends
  }
  const std::vector<Point3> rounded =
      style.smooth ? smooth_path(*body.foot, found.points, style.shunned, nav)
                   : std::vector<Point3>{};
  const std::span<const Point3> points = style.smooth ? rounded : found.points;
  walk.path.clear();
  for (const Point3& point : points.first(std::min(points.size(), walk.path.max_size()))) {
    walk.path.push_back(point);
  }
  walk.aimed = distance(plan.goal, goal) <= nav.tuning.walk.goal_moved ? goal : plan.goal;
  walk.ends_short = plan.is_final && found.outcome != SearchOutcome::complete;
  // The more budgets a search took, the later it is repeated.
  const auto budget = static_cast<std::uint32_t>(nav.tuning.nav.expansions);
  Tick period =
      style.repath_ticks * (1 + std::min(plan.expanded / (2 * budget), max_extra_periods));
  if (walk.ends_short) {  // wait twice as long again if the search made no progress
    const bool led_on = !walk.path.empty() &&
                        !within(walk.path.back().at, query.from.at, nav.tuning.walk.goal_moved);
    period *= unreachable_repath_factor * (led_on ? 1 : 2);
  }
  walk.due = next_plan_at(nav.sim.tick(), body.id, period);
  walk.to_goal = found.outcome == SearchOutcome::complete && walk.path.size() == points.size();
}

/// Returns the ladder or lift that leads from the path's first waypoint to its second, or null.
const Climb* climb_ahead(const WalkState& walk, const World& world) {
  const auto found = std::ranges::find_if(world.climbs, [&](const Climb& climb) {
    return walk.path.size() > 1 && ((walk.path[0] == climb.low && walk.path[1] == climb.high) ||
                                    (walk.path[0] == climb.high && walk.path[1] == climb.low));
  });
  return found != world.climbs.end() ? &*found : nullptr;
}

/// Drops the waypoints that have been reached, but never the goal or the start of a climb. A
/// waypoint is skipped early only if that cuts through no wall and over no drop.
void pass_waypoints(WalkState& walk, const Character& body, float lookahead,
                    const NavContext& nav) {
  const Sim& sim = nav.sim;
  const Point3 feet = body.foot->feet();
  const auto is_in_line = [&](Point3 next) {
    const float lift = sim.tuning().foot.step;
    return feet.y == 0.0F && next.y == 0.0F
               ? sim.world().walls.trace_movement(feet.raised(lift), next.raised(lift)) == 1.0F
               : nav.planner.can_step_to(feet, next);
  };
  while (walk.path.size() > 1 && within(feet.at, walk.path[0].at, lookahead) &&
         climb_ahead(walk, sim.world()) == nullptr &&
         (within(feet.at, walk.path[0].at, arrived_within) || is_in_line(walk.path[1]))) {
    walk.path.pop_front();
  }
  if (walk.path.size() == 1 && !walk.to_goal && within(feet.at, walk.path[0].at, lookahead)) {
    walk.path.clear();
  }
}

/// Returns the speed from which a body can still take the next corner of its path. Off the ground a
/// wide turn could carry it over an edge; on the ground a wall does no harm.
float corner_speed(const WalkState& walk, const Character& body, const Sim& sim) {
  if (walk.path.size() < 2 || (walk.path[0].y == 0.0F && walk.path[1].y == 0.0F)) {
    return float_max;
  }
  const Vec2 way = walk.path[0].at - body.foot->position;
  const float accel = sim.tuning().foot.accel;
  // A turn changes the velocity by this share of the speed, and meanwhile the body drifts wide.
  const float change = distance(normalized(way), normalized(walk.path[1].at - walk.path[0].at));
  return std::sqrt(2.0F * accel * arrived_within / max(square(change), 0.01F) +
                   accel * max(length(way) - 1.0F, 0.0F));
}

}  // namespace

Input walk_to(WalkState& walk, const Character& body, Point3 goal, const WalkStyle& style,
              const NavContext& nav) {
  const WalkTuning& tuning = nav.tuning.walk;
  if (body.foot->transit) {
    walk = {};  // it plans again where it steps off
    return {};
  }
  if ((needs_plan(walk, goal, nav) || nav.planner.is_searching(body.id)) &&
      nav.planner.grant(body.id)) {
    replan(walk, body, goal, style, nav);
  }
  if (walk.to_goal && walk.aimed && !walk.path.empty() &&
      distance(*walk.aimed, goal) <= tuning.goal_moved) {
    walk.path[walk.path.size() - 1].at = goal.at;
  }
  pass_waypoints(walk, body, style.run ? tuning.run_lookahead : tuning.walk_lookahead, nav);
  if (walk.path.empty()) {
    return {};
  }
  if (const Climb* climb = climb_ahead(walk, nav.sim.world())) {
    const bool upward = walk.path[0] == climb->low;
    if (climb_in_reach(nav.sim, body.foot->feet(), upward) == climb) {
      return {.action = upward ? Action::go_up : Action::go_down};
    }
  }
  const Vec2 way = walk.path[0].at - body.foot->position;
  const float left = walk.path.size() == 1 ? length(way) : float_max;
  if (left <= arrived_within) {
    return {};
  }
  const float top_speed = top_speed_of(body, style, nav.sim);
  const float slowing = tuning.arrival * top_speed;
  const float corner = corner_speed(walk, body, nav.sim);
  const float share =
      min(left < slowing ? left / slowing : 1.0F, corner < top_speed ? corner / top_speed : 1.0F);
  return move_input(walk, body, {normalized(way), left, style.ignored}, share, style, nav);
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
