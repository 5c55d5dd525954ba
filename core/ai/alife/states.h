#pragma once

// One tick of each standard state.

#include "core/ai/alife/mind.h"
#include "core/ai/alife/playbook.h"

namespace lockstep::act {

// calm_states.cpp
StateStep dead(const Mind& mind);
StateStep idle(const Mind& mind);
StateStep patrol(const Mind& mind);
StateStep camp(const Mind& mind);
StateStep rest(const Mind& mind);
StateStep help_wounded(const Mind& mind);
StateStep eat_corpse(const Mind& mind);

// wary_states.cpp
StateStep alert(const Mind& mind);
StateStep search(const Mind& mind);
StateStep investigate(const Mind& mind);

// combat_states.cpp
StateStep combat(const Mind& mind);
StateStep kill_wounded(const Mind& mind);
StateStep grenade(const Mind& mind);

// take_cover.cpp
StateStep take_cover(const Mind& mind);

// escape_states.cpp
StateStep retreat(const Mind& mind);
StateStep flee(const Mind& mind);
StateStep evade_grenade(const Mind& mind);
StateStep wounded(const Mind& mind);

// monster_states.cpp
StateStep maul(const Mind& mind);
StateStep stalk(const Mind& mind);
StateStep use_ability(const Mind& mind);

/// What an ability's monster is given at birth.
Ability ability_of(Breed breed);

/// Ends a state: back to the fight if there is one, or else to calm.
inline StateStep carry_on(const Mind& mind) {
  return {.next = mind.is_engaged() ? "combat" : "idle"};
}

}  // namespace lockstep::act
