#pragma once

// Facing, aiming and weapon selection, for any brain.

#include <functional>

#include "core/sim/sim.h"

namespace lockstep {

/// Makes the body face `direction`, whichever way it moves.
void face(Input& input, Vec2 direction);

/// Returns an input that stands still and faces `direction`.
Input stand_toward(Vec2 direction);

/// Aims at `place`, offset by `error` radians to the right. A grenade is lobbed so as to land
/// there.
void aim_at(Input& input, const Sim& sim, const Character& self, Point3 place, float error = 0.0F);

/// Returns whether the weapon's cooldown allows a shot in the coming step.
inline bool is_ready_to_fire(const Sim& sim, const Character& self) {
  return sim.tick() + 1 >= self.fires_at;
}

/// Returns whether a friend, or a vehicle with a friend in it, is in the line of fire.
bool is_friend_in_line(const Sim& sim, const Character& self, const Input& aimed, float reach,
                       const std::function<bool(EntityId)>& is_friend);

/// Selects the slot of `item`, or the fists if it has no rounds. Returns the selected item.
Item select_weapon(Input& input, const Character& self, Item item);

}  // namespace lockstep
