#pragma once

// How any brain faces, aims and picks its weapon.

#include <functional>

#include "core/sim/sim.h"

namespace lockstep {

/// Turns the body that way, whichever way it goes.
void face(Input& input, Vec2 direction);

/// Stands, and turns that way.
Input stand_toward(Vec2 direction);

/// Aims at a place, off by `error` radians to the right. A grenade is lobbed to land there.
void aim_at(Input& input, const Sim& sim, const Character& self, Point3 place, float error = 0.0F);

/// Whether a trigger that is pulled now fires in the coming step.
inline bool is_ready_to_fire(const Sim& sim, const Character& self) {
  return sim.tick() + 1 >= self.fires_at;
}

/// Whether a friend, or a car with one in it, is the first thing that the shot would meet.
bool is_friend_in_line(const Sim& sim, const Character& self, const Input& aimed, float reach,
                       const std::function<bool(EntityId)>& is_friend);

/// Selects the slot of `item`, or the fists once its rounds are spent. Returns what it holds.
Item select_weapon(Input& input, const Character& self, Item item);

}  // namespace lockstep
