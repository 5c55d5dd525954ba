#pragma once

// Health and what takes it: hits, blasts, fire, sleep.

#include "core/sim/sim.h"

namespace lockstep {

struct DamageInfo {
  float damage = 0.0F;
  Cause cause = Cause::none;
  EntityId by{};  ///< the character that answers for it
};

void apply_damage(Sim& sim, Character& body, const DamageInfo& hit);
void apply_damage(Sim& sim, Vehicle& vehicle, const DamageInfo& hit);

void set_health(Sim& sim, Character& body, float health);
void set_health(Sim& sim, Vehicle& vehicle, float health);

/// Someone on foot and up tumbles, for as long as its traits say unless `ticks` does.
void knock_down(Sim& sim, Character& body, const DamageInfo& hit, std::optional<Tick> ticks = {});

void put_to_sleep(Sim& sim, Character& body, const DamageInfo& hit);

/// Ends a tumble or a sleep.
void get_up(Sim& sim, Character& body, EntityId helper);

/// Hurts and throws all that is in its radius and not behind a wall. `source` is what blew up.
void explode(Sim& sim, const Detonate& charge, EntityId source = EntityId::none);

/// Runs the timers: darts take hold, people get up, fires burn down, vehicles right themselves.
void step_timers(Sim& sim);

}  // namespace lockstep
