#pragma once

// The standard states of a fighter. Each function runs one tick of its state.

#include "core/ai/alife/context.h"
#include "core/ai/alife/playbook.h"

namespace lockstep::alife::states {

// calm_states.cpp
StateStep dead(const FighterContext& context);
StateStep idle(const FighterContext& context);
StateStep patrol(const FighterContext& context);
StateStep camp(const FighterContext& context);
StateStep rest(const FighterContext& context);
StateStep help_wounded(const FighterContext& context);
StateStep eat_corpse(const FighterContext& context);

// alert_states.cpp
StateStep alert(const FighterContext& context);
StateStep search(const FighterContext& context);
StateStep investigate(const FighterContext& context);

// combat_states.cpp
/// Looks for cover if a soldier may, and it is time to. Returns whether there is any.
bool finds_cover(const FighterContext& context);
StateStep combat(const FighterContext& context);
StateStep kill_wounded(const FighterContext& context);
StateStep grenade(const FighterContext& context);

// take_cover.cpp
StateStep take_cover(const FighterContext& context);

// escape_states.cpp
StateStep retreat(const FighterContext& context);
StateStep flee(const FighterContext& context);
StateStep evade_grenade(const FighterContext& context);
StateStep wounded(const FighterContext& context);

// monster_states.cpp
StateStep monster_combat(const FighterContext& context);
StateStep stalk(const FighterContext& context);
StateStep use_ability(const FighterContext& context);

/// Returns the ability that a monster of that breed spawns with.
Ability ability_of(Breed breed);

/// Ends a state: goes to `combat` if the fighter is engaged, and otherwise to `idle`.
inline StateStep resume(const FighterContext& context) {
  return {.next = context.is_engaged() ? "combat" : "idle"};
}

}  // namespace lockstep::alife::states
