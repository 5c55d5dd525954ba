// What a sentry does in each phase.

#include "core/ai/stealth/sentry.h"

#include "core/ai/toolkit/combat/aiming.h"
#include "core/ai/toolkit/spawn_places.h"
#include "core/sim/combat/raycast.h"

namespace lockstep {
namespace {

constexpr WalkStyle sentry_run{.run = true, .jumps = true};

Input stand_facing(const Character& body, Vec2 place) {
  return stand_toward(place == body.foot->position ? direction_of(body.foot->heading)
                                                   : place - body.foot->position);
}

Input go_and_look(Sentry& self, const Character& body, Point3 place, const SentryScene& scene) {
  if (within(body.foot->position, place.at, scene.tuning.arrived)) {
    return {};
  }
  return walk_to(self.walk, body, place,
                 style_for_speed(scene.nav.sim, body, scene.tuning.pace, self.tends), scene.nav);
}

/// A sleeper is shaken awake and starts a search. A corpse raises the alarm.
Input tend_body(Sentry& self, const Character& body, const SentryScene& scene) {
  const Sim& sim = scene.nav.sim;
  const Sighting found = sighting_of(sim, self.tends);
  if (distance(body.foot->feet(), found.place) > scene.tuning.arrived) {
    return walk_to(self.walk, body, found.place,
                   style_for_speed(sim, body, scene.tuning.pace, found.who), scene.nav);
  }
  self.tends = EntityId::none;
  if (sim.character(found.who)->is_dead()) {
    self.awareness.raise_to(found, 1.0F);
    return {};
  }
  begin_search(self.awareness, found, scene.awareness);
  return {.action = Action::wake};
}

Input sweep_around(Sentry& self, const Character& body, const SentryScene& scene) {
  const Sim& sim = scene.nav.sim;
  const Sighting& lost = self.awareness.stimulus;
  if (lost.when == sim.tick()) {
    self.sweep.reset();
  }
  if (!self.sweep && !within(body.foot->position, lost.place.at, scene.tuning.arrived)) {
    return within(body.foot->position, lost.place.at, scene.tuning.sweep)
               ? go_and_look(self, body, lost.place, scene)
               : walk_to(self.walk, body, lost.place, sentry_run, scene.nav);
  }
  if (!self.sweep || sim.tick() - self.sweep->since >= to_ticks(scene.tuning.sweep_leg)) {
    const Vec2 way = direction_of(scene.random.between(-pi, pi));
    const float away = scene.tuning.sweep * scene.random.between(0.5F, 1.0F);
    const Point3 wish{lost.place.at + way * away, lost.place.y};
    self.sweep = {free_place_near(sim, body.species, wish).value_or(lost.place), sim.tick()};
  }
  return go_and_look(self, body, self.sweep->to, scene);
}

Input give_chase(Sentry& self, const Character& body, const SentryScene& scene) {
  const Sim& sim = scene.nav.sim;
  const Point3 last_seen = self.awareness.stimulus.place;
  WalkStyle style = sentry_run;
  style.ignored = self.sees;
  const Character* intruder = sim.character(self.sees);
  if (intruder == nullptr) {
    return within(body.foot->position, last_seen.at, scene.tuning.arrived)
               ? Input{}
               : walk_to(self.walk, body, last_seen, style, scene.nav);
  }
  Input input;
  const Item held = select_weapon(input, body, self.weapon);
  const float reach =
      min(held == Item::fists ? float_max : scene.tuning.fire_range.value, sim.spec(held).reach);
  const Point3 mark = centre_position(sim, *intruder);
  aim_at(input, sim, body, mark);
  const auto is_a_sentry = [&](EntityId id) { return find_by_id(scene.sentries, id) != nullptr; };
  const bool has_a_shot = within(body.foot->position, mark.at, reach) &&
                          !is_friend_in_line(sim, body, input, reach, is_a_sentry);
  if (!has_a_shot) {
    input = walk_to(self.walk, body, last_seen, style, scene.nav);
  }
  input.fire = has_a_shot && intruder->is_up() && is_ready_to_fire(sim, body) &&
               self.awareness.phase.has_lasted(scene.tuning.reaction, sim.tick());
  const float error = from_degrees(scene.tuning.aim_error);
  aim_at(input, sim, body, mark, input.fire ? scene.random.between(-error, error) : 0.0F);
  return input;
}

/// A civilian runs for a guard, and once the guards know, away.
Input run_for_help(Sentry& self, const Character& body, const SentryScene& scene) {
  const Vec2 here = body.foot->position;
  const Vec2 danger = self.awareness.stimulus.place.at;
  if (const Character* guard = self.is_alert() && !self.has_called
                                   ? nearest_guard(scene.nav.sim, scene.sentries, here)
                                   : nullptr) {
    return walk_to(self.walk, body, guard->foot->feet(), sentry_run, scene.nav);
  }
  if (!within(here, danger, scene.tuning.flees)) {
    return stand_facing(body, danger);
  }
  const Vec2 away = here == danger ? direction_of(body.foot->heading) : normalized(here - danger);
  return walk_along(self.walk, body, away, sentry_run, scene.nav);
}

Input act_in_phase(Sentry& self, const Character& body, const SentryScene& scene) {
  const Awareness& awareness = self.awareness;
  const bool is_guard = self.role == SentryRole::guard;
  if (awareness.is_calm()) {
    return follow_routine(self.rounds, self.walk, body, scene.rounds, scene.nav);
  }
  if (self.is_alert()) {
    return is_guard ? give_chase(self, body, scene) : run_for_help(self, body, scene);
  }
  const bool suspicious = awareness.phase.is(AlertPhase::suspicious);
  if (self.sees != EntityId::none ||
      (suspicious && !awareness.phase.has_lasted(scene.tuning.stare, scene.nav.sim.tick()))) {
    return stand_facing(body, awareness.stimulus.place.at);
  }
  if (self.tends != EntityId::none) {
    return tend_body(self, body, scene);
  }
  if (suspicious) {
    return is_guard ? go_and_look(self, body, awareness.stimulus.place, scene)
                    : stand_facing(body, awareness.stimulus.place.at);
  }
  return is_guard ? sweep_around(self, body, scene) : run_for_help(self, body, scene);
}

}  // namespace

Input think(Sentry& self, const Character& body, const SentryScene& scene) {
  const Sim& sim = scene.nav.sim;
  if (std::exchange(self.slept, false)) {
    begin_search(self.awareness, sighting_of(sim, self.id), scene.awareness);
  }
  const bool busy = self.is_alert() ? !self.has_called : self.tends != EntityId::none;
  update_awareness(self.awareness, busy, scene.awareness, sim.tick());
  self.has_called = self.has_called && self.is_alert();
  if (const Character* tended = sim.character(self.tends);
      tended == nullptr || !lies_there(*tended) || self.awareness.is_calm()) {
    self.tends = EntityId::none;
  }
  if (!self.awareness.phase.is(AlertPhase::search)) {
    self.sweep.reset();
  }
  Input input = act_in_phase(self, body, scene);
  select_weapon(input, body,
                self.awareness.phase.is(AlertPhase::normal) ? Item::fists : self.weapon);
  return input;
}

}  // namespace lockstep
