#pragma once

// The character controller: walking, jumping, falling, hiding, and pushing apart from other bodies.

#include <span>

#include "core/sim/sim.h"

namespace lockstep {

/// Moves every character on foot by one tick. `inputs` has one entry per character; `separation` is
/// scratch.
/// `moves` receives an entry for each character on foot.
void step_characters(Sim& sim, std::span<const Input> inputs, std::vector<Vec2>& separation,
                     std::vector<FreeMove>& moves);

/// Moves a body horizontally by `offset`, sliding along the walls that it meets.
void move_and_slide(const Sim& sim, Character& body, Vec2 offset);

/// Bounds how far overlaps have carried a body since the start of `move`. If that would leave it in
/// a wall, it stops where it started.
void limit_pushes(const Sim& sim, Character& body, const FreeMove& move);

}  // namespace lockstep
