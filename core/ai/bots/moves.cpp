// How a bot moves in each behaviour.

#include "core/ai/bots/bot.h"
#include "core/ai/toolkit/combat/aiming.h"
#include "core/ai/toolkit/navigation/walker.h"
#include "core/ai/toolkit/navigation/whiskers.h"

namespace lockstep {
namespace {

constexpr float hand_gap = 0.1F;  // m short of its target that it stops, or it would shove it along

float run_pace(const BotScene& scene) {
  return min(scene.profile.speed, 1.0F) * scene.sim().spec(scene.body.species).run;
}

float patrol_pace(const BotScene& scene) {
  return scene.profile.patrol_speed * scene.sim().spec(scene.body.species).walk;
}

WalkStyle bot_style(float pace, const BotScene& scene, EntityId ignored = {}) {
  WalkStyle style = style_for_speed(scene.sim(), scene.body, pace, ignored);
  style.repath_ticks = to_ticks(scene.profile.repath);
  style.avoids = &scene.avoidance;
  return style;
}

Input go_to(BotMind& mind, Point3 goal, float pace, const BotScene& scene, EntityId ignored = {}) {
  return walk_to(mind.walk, scene.body, goal, bot_style(pace, scene, ignored), scene.nav);
}

/// Whether it is there, or as near as there is a way.
bool is_at(const BotMind& mind, Point3 goal, const BotScene& scene) {
  return within(scene.here(), goal.at, scene.tuning.arrived) || mind.walk.is_cut_off_from(goal);
}

/// Begins its pause, if it is not in one. Returns whether that is over.
bool pause_here(BotMind& mind, const BotScene& scene) {
  const Tick end = mind.pause_ends.value_or(scene.now() + to_ticks(scene.profile.pause));
  mind.pause_ends = scene.now() < end ? std::optional(end) : std::nullopt;
  return !mind.pause_ends;
}

/// It stops turning when somebody comes into view.
Input look_about(const BotMind& mind, const BotScene& scene) {
  const float turn = from_degrees(scene.tuning.scan) * tick_seconds;
  return mind.sees != EntityId::none ? Input{}
                                     : stand_toward(direction_of(scene.body.foot->heading + turn));
}

/// m that it can go straight that way, up to `reach`.
float room_toward(Vec2 direction, float reach, const BotScene& scene) {
  const float margin = scene.tuning.wall_room;
  return max(distance_to_wall(scene.body, direction, reach + margin, scene.sim()) - margin, 0.0F);
}

Point3 wander_leg(const BotScene& scene) {
  Vec2 longest;
  for (std::int32_t tried = 0;
       tried < scene.tuning.samples && length(longest) < scene.tuning.least_leg; ++tried) {
    const Vec2 way = direction_of(scene.random.between(-pi, pi));
    const float wish = scene.random.between(scene.tuning.least_leg, scene.tuning.leg);
    const float room = room_toward(way, wish, scene);
    longest = room > length(longest) ? way * room : longest;
  }
  return {scene.here() + longest, scene.body.foot->y};
}

/// Of the places that it can run straight to, the farthest from the threat.
Point3 flight_leg(Vec2 threat, const BotScene& scene) {
  const float away = heading_of(flee(scene.here(), threat));
  const float step = 2.0F * pi / static_cast<float>(scene.tuning.samples);
  Vec2 best = scene.here();
  for (std::int32_t tried = 0; tried < scene.tuning.samples; ++tried) {
    const Vec2 way = direction_of(away + step * static_cast<float>(tried));
    const Vec2 place = scene.here() + way * room_toward(way, scene.tuning.leg, scene);
    best = distance(place, threat) > distance(best, threat) ? place : best;
  }
  return {best, scene.body.foot->y};
}

Point3 patrol_place(const Bot& self) {
  const std::size_t places = self.patrol.size();
  return {places == 0 ? self.home.position : self.patrol[self.mind.reached % places], self.home.y};
}

Input patrol(Bot& self, const BotScene& scene) {
  BotMind& mind = self.mind;
  if (self.patrol.empty() && !mind.leg) {
    mind.leg = wander_leg(scene);
  }
  const Point3 goal = mind.leg.value_or(patrol_place(self));
  if (!mind.pause_ends && !is_at(mind, goal, scene)) {
    return go_to(mind, goal, patrol_pace(scene), scene);
  }
  if (self.patrol.size() == 1) {
    return stand_toward(direction_of(self.home.heading));
  }
  if (pause_here(mind, scene)) {
    ++mind.reached;
    mind.leg.reset();
  }
  return {};
}

Input go_back(Bot& self, const BotScene& scene) {
  if (is_at(self.mind, patrol_place(self), scene)) {
    self.mind.mode.enter(BotMode::patrol, scene.now());
    return {};
  }
  return go_to(self.mind, patrol_place(self), patrol_pace(scene), scene);
}

Input investigate(BotMind& mind, const BotScene& scene) {
  if (mind.target) {  // it casts about, drawn back to where the trail ended
    const Vec2 drift = wander(mind.drift, scene.random, from_degrees(scene.tuning.jitter));
    const Vec2 pull = arrive(scene.here(), mind.target->place.at, scene.tuning.search_radius, 0.0F);
    const Vec2 way = normalized(drift + pull);
    return walk_along(mind.walk, scene.body, way, bot_style(patrol_pace(scene), scene), scene.nav);
  }
  if (!mind.pause_ends && !is_at(mind, *mind.interest, scene)) {
    return go_to(mind, *mind.interest, patrol_pace(scene), scene);
  }
  if (pause_here(mind, scene)) {
    mind.interest.reset();
  }
  return look_about(mind, scene);
}

Input chase(Bot& self, const BotScene& scene) {
  BotMind& mind = self.mind;
  const Sighting& target = *mind.target;
  const Vec2 here = scene.here();
  const float pace = run_pace(scene);
  if (!mind.sees_target()) {
    mind.trail_ended = is_at(mind, target.place, scene);
  } else if (self.is_gunner() && within(here, target.place.at, scene.profile.preferred_range)) {
    return {};
  } else if (within(here, target.place.at, scene.tuning.slow_radius) &&
             scene.nav.planner.line_clear(NavAgentKind::person, here, target.place.at)) {
    const float touch = 2.0F * scene.sim().disc_of(scene.body).radius + hand_gap;
    const Vec2 closing = arrive(here, target.place.at, scene.tuning.slow_radius, touch) * pace;
    const Vec2 wanted = approach({}, target.velocity + closing, pace);
    return input_for_velocity(
        scene.sim(), scene.body,
        avoidance_velocity(scene.sim(), scene.body, wanted, scene.avoidance, target.who));
  }
  return go_to(mind, target.place, pace, scene, target.who);
}

Input strafe(BotMind& mind, const BotScene& scene) {
  const SkirmisherHabits& habits = scene.tuning.skirmisher;
  const auto way = [&](bool clockwise) {
    return orbit(scene.here(), mind.target->place.at, scene.profile.preferred_range, habits.band,
                 clockwise);
  };
  const auto is_walled = [&](bool clockwise) {
    return room_toward(way(clockwise), scene.tuning.wall_room, scene) <
           scene.tuning.wall_room * 0.5F;
  };
  const bool on_a_whim = scene.random.uniform() * habits.turnabout < tick_seconds;
  if ((on_a_whim || is_walled(mind.clockwise)) && !is_walled(!mind.clockwise)) {
    mind.clockwise = !mind.clockwise;
  }
  return walk_along(mind.walk, scene.body, way(mind.clockwise),
                    bot_style(habits.pace * run_pace(scene), scene), scene.nav);
}

Input run_away(Bot& self, const BotScene& scene) {
  BotMind& mind = self.mind;
  const Vec2 threat = mind.target->place.at;
  if (scene.now() >= self.backs_off_until &&
      !within(scene.here(), threat, scene.tuning.safe * scene.profile.flee_distance)) {
    mind.leg.reset();
    return stand_toward(seek(scene.here(), threat));
  }
  if (!mind.leg || (scene.now() - mind.mode.since) % to_ticks(scene.profile.repath) == 0) {
    mind.leg = flight_leg(threat, scene);
  }
  return go_to(mind, *mind.leg, run_pace(scene), scene);
}

Input hold_objective(Bot& self, const BotScene& scene) {
  if (within(scene.here(), *self.objective, scene.profile.objective_radius)) {
    return look_about(self.mind, scene);
  }
  // The walker goes to the floor under its goal, and so to the top of a hill.
  return go_to(self.mind, {*self.objective, level_extent}, run_pace(scene), scene);
}

}  // namespace

Input act(Bot& self, const BotScene& scene) {
  switch (self.mind.mode.current) {
    case BotMode::idle: return {};
    case BotMode::patrol: return patrol(self, scene);
    case BotMode::investigate: return investigate(self.mind, scene);
    case BotMode::chase: return chase(self, scene);
    case BotMode::strafe: return strafe(self.mind, scene);
    case BotMode::flee: return run_away(self, scene);
    case BotMode::objective: return hold_objective(self, scene);
    case BotMode::return_: return go_back(self, scene);
  }
  return {};
}

}  // namespace lockstep
