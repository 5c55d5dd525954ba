// How a bot moves in each mode.

#include "core/ai/bots/bot.h"
#include "core/ai/toolkit/combat/aiming.h"
#include "core/ai/toolkit/navigation/walker.h"

namespace lockstep::bots {
namespace {

constexpr float contact_gap = 0.1F;  // m short of its target that it stops, so as not to push it

float run_pace(const BotContext& context) {
  return min(context.profile.speed, 1.0F) * context.sim().spec(context.body.species).run;
}

float patrol_pace(const BotContext& context) {
  return context.profile.patrol_speed * context.sim().spec(context.body.species).walk;
}

WalkStyle bot_style(float pace, const BotContext& context, EntityId ignored = {}) {
  WalkStyle style = style_for_speed(context.sim(), context.body, pace, ignored);
  style.repath_ticks = to_ticks(context.profile.repath);
  style.avoids = &context.avoidance;
  return style;
}

Input go_to(BotBrain& mind, Point3 goal, float pace, const BotContext& context,
            EntityId ignored = {}) {
  return walk_to(mind.walk, context.body, goal, bot_style(pace, context, ignored), context.nav);
}

/// Returns whether the bot is at `goal`, or as near as a path leads.
bool is_at(const BotBrain& mind, Point3 goal, const BotContext& context) {
  return within(context.here(), goal.at, context.tuning.arrived) || mind.walk.is_cut_off_from(goal);
}

/// Starts a pause unless one is running. Returns whether the pause is over.
bool pause_here(BotBrain& mind, const BotContext& context) {
  const Tick end = mind.pause_ends.value_or(context.now() + to_ticks(context.profile.pause));
  mind.pause_ends = context.now() < end ? std::optional(end) : std::nullopt;
  return !mind.pause_ends;
}

/// Turns on the spot until somebody comes into view.
Input look_around(const BotBrain& mind, const BotContext& context) {
  const float turn = from_degrees(context.tuning.scan) * tick_seconds;
  return mind.sees != EntityId::none
             ? Input{}
             : stand_toward(direction_of(context.body.foot->heading + turn));
}

Point3 patrol_place(const Bot& self) {
  const std::size_t places = self.patrol.size();
  return {places == 0 ? self.home.position : self.patrol[self.mind.reached % places], self.home.y};
}

Input patrol(Bot& self, const BotContext& context) {
  BotBrain& mind = self.mind;
  if (self.is_on_schedule()) {
    return follow_routine(*self.rounds, mind.walk, context.body, context.rounds, context.nav);
  }
  if (self.patrol.empty()) {
    choose_wander_leg(mind, context);
  }
  const Point3 goal = mind.leg.value_or(patrol_place(self));
  if (!mind.pause_ends && !is_at(mind, goal, context)) {
    return go_to(mind, goal, patrol_pace(context), context);
  }
  if (self.patrol.size() == 1) {
    return stand_toward(direction_of(self.home.heading));
  }
  if (pause_here(mind, context)) {
    ++mind.reached;
    mind.leg.reset();
  }
  return {};
}

Input go_back(Bot& self, const BotContext& context) {
  if (self.is_on_schedule() || is_at(self.mind, patrol_place(self), context)) {
    self.mind.mode.enter(BotMode::patrol, context.now());
    return {};
  }
  return go_to(self.mind, patrol_place(self), patrol_pace(context), context);
}

Input investigate(BotBrain& mind, const BotContext& context) {
  if (mind.target) {  // wanders, pulled back toward where the trail ended
    const Vec2 drift = wander(mind.drift, context.random, from_degrees(context.tuning.jitter));
    const Vec2 pull =
        arrive(context.here(), mind.target->place.at, context.tuning.search_radius, 0.0F);
    const Vec2 way = normalized(drift + pull);
    return walk_along(mind.walk, context.body, way, bot_style(patrol_pace(context), context),
                      context.nav);
  }
  if (!mind.pause_ends && !is_at(mind, *mind.interest, context)) {
    return go_to(mind, *mind.interest, patrol_pace(context), context);
  }
  if (pause_here(mind, context)) {
    mind.interest.reset();
  }
  return look_around(mind, context);
}

Input chase(Bot& self, const BotContext& context) {
  BotBrain& mind = self.mind;
  const Sighting& target = *mind.target;
  const Vec2 here = context.here();
  const float pace = run_pace(context);
  const float touch = 2.0F * context.sim().disc_of(context.body).radius + contact_gap;
  // Beside a target that stands, it stands too, instead of jostling with others for the last inch.
  const float at_rest = target.velocity == Vec2{} ? touch + 0.4F * contact_gap : 0.0F;
  if (!mind.sees_target()) {
    mind.trail_ended = is_at(mind, target.place, context);
  } else if (within(here, target.place.at,
                    self.is_gunner() ? context.profile.preferred_range.value : at_rest)) {
    return {};
  } else if (within(here, target.place.at, context.tuning.slow_radius) &&
             context.nav.planner.line_clear(NavAgentKind::person, here, target.place.at)) {
    const Vec2 closing = arrive(here, target.place.at, context.tuning.slow_radius, touch) * pace;
    const Vec2 wanted = approach({}, target.velocity + closing, pace);
    return input_for_velocity(
        context.sim(), context.body,
        avoidance_velocity(context.sim(), context.body, wanted, context.avoidance, target.who));
  }
  return go_to(mind, target.place, pace, context, target.who);
}

Input strafe(BotBrain& mind, const BotContext& context) {
  const SkirmisherTuning& skirmisher = context.tuning.skirmisher;
  const auto way = [&](bool clockwise) {
    return orbit(context.here(), mind.target->place.at, context.profile.preferred_range,
                 skirmisher.band, clockwise);
  };
  const auto is_walled = [&](bool clockwise) {
    return clearance_toward(way(clockwise), context.tuning.wall_room, context) <
           context.tuning.wall_room * 0.5F;
  };
  const bool at_random = context.random.uniform() * skirmisher.turnabout < tick_seconds;
  if ((at_random || is_walled(mind.clockwise)) && !is_walled(!mind.clockwise)) {
    mind.clockwise = !mind.clockwise;
    mind.walk = {};  // coming back to where it was is not being stuck
  }
  return walk_along(mind.walk, context.body, way(mind.clockwise),
                    bot_style(skirmisher.pace * run_pace(context), context), context.nav);
}

Input run_away(Bot& self, const BotContext& context) {
  BotBrain& mind = self.mind;
  const Vec2 threat = mind.target->place.at;
  if (context.now() >= self.backs_off_until &&
      !within(context.here(), threat, context.tuning.safe * context.profile.flee_distance)) {
    mind.leg.reset();
    return stand_toward(seek(context.here(), threat));
  }
  choose_flee_leg(mind, threat, context);
  return go_to(mind, *mind.leg, run_pace(context), context);
}

Input hold_objective(Bot& self, const BotContext& context) {
  if (within(context.here(), *self.objective, context.profile.objective_radius)) {
    return look_around(self.mind, context);
  }
  // The walker heads for the floor under its goal, so a high goal leads to the top of a hill.
  return go_to(self.mind, {*self.objective, level_extent}, run_pace(context), context);
}

}  // namespace

Input act(Bot& self, const BotContext& context) {
  switch (self.mind.mode.current) {
    case BotMode::idle:  // a bot leaves it before it first acts
    case BotMode::patrol: return patrol(self, context);
    case BotMode::investigate: return investigate(self.mind, context);
    case BotMode::chase: return chase(self, context);
    case BotMode::strafe: return strafe(self.mind, context);
    case BotMode::flee: return run_away(self, context);
    case BotMode::objective: return hold_objective(self, context);
    case BotMode::return_: break;
  }
  return go_back(self, context);
}

}  // namespace lockstep::bots
