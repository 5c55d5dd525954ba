// What a sentry does in each phase.

#include "core/ai/stealth/sentry.h"

#include "core/ai/toolkit/combat/aiming.h"
#include "core/ai/toolkit/combat/contact.h"
#include "core/ai/toolkit/spawn_places.h"
#include "core/sim/combat/raycast.h"

namespace lockstep::stealth {
namespace {

constexpr WalkStyle sentry_run{.run = true, .jumps = true};

Input stand_facing(const Character& body, Vec2 place) {
  return stand_toward(place == body.foot->position ? direction_of(body.foot->heading)
                                                   : place - body.foot->position);
}

Input investigate(Sentry& self, const Character& body, Point3 place, const SentryContext& context) {
  if (within(body.foot->position, place.at, context.tuning.arrived)) {
    return {};
  }
  return walk_to(self.walk, body, place,
                 style_for_speed(context.nav.sim, body, context.tuning.pace, self.tends),
                 context.nav);
}

/// Walks to a body. A sleeper is woken and starts a search, and a corpse raises the alarm.
Input inspect_body(Sentry& self, const Character& body, const SentryContext& context) {
  const Sim& sim = context.nav.sim;
  const Sighting found = sighting_of(sim, self.tends);
  if (distance(body.foot->feet(), found.place) > context.tuning.arrived) {
    return walk_to(self.walk, body, found.place,
                   style_for_speed(sim, body, context.tuning.pace, found.who), context.nav);
  }
  self.tends = EntityId::none;
  if (sim.character(found.who)->is_dead()) {
    self.awareness.raise_to(found, 1.0F);
    return {};
  }
  begin_search(self.awareness, found, context.awareness);
  return {.action = Action::wake};
}

Input sweep_around(Sentry& self, const Character& body, const SentryContext& context) {
  const Sim& sim = context.nav.sim;
  const Sighting& lost = self.awareness.stimulus;
  if (lost.when == sim.tick()) {
    self.sweep.reset();
  }
  if (!self.sweep && !within(body.foot->position, lost.place.at, context.tuning.arrived)) {
    return within(body.foot->position, lost.place.at, context.tuning.sweep)
               ? investigate(self, body, lost.place, context)
               : walk_to(self.walk, body, lost.place, sentry_run, context.nav);
  }
  if (!self.sweep || sim.tick() - self.sweep->since >= to_ticks(context.tuning.sweep_leg)) {
    const Vec2 way = direction_of(context.random.between(-pi, pi));
    const float away = context.tuning.sweep * context.random.between(0.5F, 1.0F);
    const Point3 wish{lost.place.at + way * away, lost.place.y};
    self.sweep = {free_place_near(sim, body.species, wish).value_or(lost.place), sim.tick()};
  }
  return investigate(self, body, self.sweep->to, context);
}

Input chase(Sentry& self, const Character& body, const SentryContext& context) {
  const Sim& sim = context.nav.sim;
  const Point3 last_seen = self.awareness.stimulus.place;
  WalkStyle style = sentry_run;
  style.ignored = self.sees;
  const Character* intruder = sim.character(self.sees);
  if (intruder == nullptr) {
    return within(body.foot->position, last_seen.at, context.tuning.arrived)
               ? Input{}
               : walk_to(self.walk, body, last_seen, style, context.nav);
  }
  Input input;
  const Item held = select_weapon(input, body, self.weapon);
  const float reach =
      min(held == Item::fists ? float_max : context.tuning.fire_range.value, sim.spec(held).reach);
  const Point3 mark = centre_position(sim, *intruder);
  aim_at(input, sim, body, mark);
  const auto is_a_sentry = [&](EntityId id) { return find_by_id(context.sentries, id) != nullptr; };
  const bool has_a_shot = within(body.foot->position, mark.at, reach) &&
                          !is_friend_in_line(sim, body, input, reach, is_a_sentry);
  if (!has_a_shot) {
    input = walk_to(self.walk, body, last_seen, style, context.nav);
  }
  input.fire = has_a_shot && intruder->is_up() && is_ready_to_fire(sim, body) &&
               self.awareness.phase.has_lasted(context.tuning.reaction, sim.tick());
  const float error = from_degrees(context.tuning.aim_error);
  aim_at(input, sim, body, mark, input.fire ? context.random.between(-error, error) : 0.0F);
  return input;
}

/// Runs a civilian to the nearest guard, and away from the danger once the guards know.
Input run_for_help(Sentry& self, const Character& body, const SentryContext& context) {
  const Vec2 here = body.foot->position;
  const Vec2 danger = self.awareness.stimulus.place.at;
  if (const Character* guard = self.is_alert() && !self.has_called
                                   ? nearest_guard(context.nav.sim, context.sentries, here)
                                   : nullptr) {
    return walk_to(self.walk, body, guard->foot->feet(), sentry_run, context.nav);
  }
  if (!within(here, danger, context.tuning.flees)) {
    return stand_facing(body, danger);
  }
  const Vec2 away = here == danger ? direction_of(body.foot->heading) : normalized(here - danger);
  return walk_along(self.walk, body, away, sentry_run, context.nav);
}

Input act_in_phase(Sentry& self, const Character& body, const SentryContext& context) {
  const Awareness& awareness = self.awareness;
  const bool is_guard = self.role == SentryRole::guard;
  if (awareness.is_calm()) {
    return follow_routine(self.rounds, self.walk, body, context.rounds, context.nav);
  }
  if (self.is_alert()) {
    return is_guard ? chase(self, body, context) : run_for_help(self, body, context);
  }
  const bool suspicious = awareness.phase.is(AlertPhase::suspicious);
  if (self.sees != EntityId::none ||
      (suspicious && !awareness.phase.has_lasted(context.tuning.stare, context.nav.sim.tick()))) {
    return stand_facing(body, awareness.stimulus.place.at);
  }
  if (self.tends != EntityId::none) {
    return inspect_body(self, body, context);
  }
  if (suspicious) {
    return is_guard ? investigate(self, body, awareness.stimulus.place, context)
                    : stand_facing(body, awareness.stimulus.place.at);
  }
  return is_guard ? sweep_around(self, body, context) : run_for_help(self, body, context);
}

}  // namespace

Input think(Sentry& self, const Character& body, const SentryContext& context) {
  const Sim& sim = context.nav.sim;
  if (std::exchange(self.slept, false)) {
    begin_search(self.awareness, sighting_of(sim, self.id), context.awareness);
  }
  const bool busy = self.is_alert() ? !self.has_called : self.tends != EntityId::none;
  update_awareness(self.awareness, busy, context.awareness, sim.tick());
  self.has_called = self.has_called && self.is_alert();
  if (const Character* tended = sim.character(self.tends);
      tended == nullptr || !is_lying_body(*tended) || self.awareness.is_calm()) {
    self.tends = EntityId::none;
  }
  if (!self.awareness.phase.is(AlertPhase::search)) {
    self.sweep.reset();
  }
  Input input = act_in_phase(self, body, context);
  select_weapon(input, body,
                self.awareness.phase.is(AlertPhase::normal) ? Item::fists : self.weapon);
  return self.awareness.is_calm() ? input : without_shoving(input, sim, body);
}

}  // namespace lockstep::stealth
