#pragma once

// Bodies on foot: walking, jumping, falling, hiding, and making room for each other.

#include <span>

#include "core/sim/sim.h"

namespace lockstep {

/// Moves everyone on foot for one tick. `inputs` has one for each character; `room` is scratch.
void step_characters(Sim& sim, std::span<const Input> inputs, std::vector<Vec2>& room);

/// Moves a body sideways by `offset`, as far as the walls let it.
void move_and_slide(const Sim& sim, Character& body, Vec2 offset);

}  // namespace lockstep
