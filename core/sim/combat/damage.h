#pragma once

// Health and damage: hits, knock-downs, explosions, fire and sleep.

#include "core/sim/sim.h"

namespace lockstep {

/// One instance of damage: its amount, cause and instigator.
struct DamageInfo {
  float damage = 0.0F;
  Cause cause = Cause::none;
  EntityId by{};  ///< the character responsible
};

void apply_damage(Sim& sim, Character& body, const DamageInfo& hit);
void apply_damage(Sim& sim, Vehicle& vehicle, const DamageInfo& hit);

void set_health(Sim& sim, Character& body, float health);
void set_health(Sim& sim, Vehicle& vehicle, float health);

/// Knocks over a character that is on foot and up. It stays down for `ticks`, or else for as long
/// as its traits or the tuning say.
void knock_down(Sim& sim, Character& body, const DamageInfo& hit, std::optional<Tick> ticks = {});

void put_to_sleep(Sim& sim, Character& body, const DamageInfo& hit);

/// Ends a knock-down or a sleep.
void get_up(Sim& sim, Character& body, EntityId helper);

/// Damages and throws everything in the radius that is not behind a wall. `source` is the entity
/// that exploded.
void explode(Sim& sim, const Detonate& charge, EntityId source = EntityId::none);

/// Advances the timers: darts take effect, characters get up, burning vehicles explode, and flipped
/// ones right themselves.
void step_timers(Sim& sim);

}  // namespace lockstep
