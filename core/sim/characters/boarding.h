#pragma once

// Getting in and out of vehicles.

#include <span>

#include "core/sim/sim.h"

namespace lockstep {

/// Returns the seat that a character at `foot` would go for with `get_in`, or with `ride` if
/// `as_passenger`.
std::optional<Boarding> find_seat_to_board(const Sim& sim, const CharacterMotion& foot,
                                           bool as_passenger);

/// Starts boarding or gets out, if `action` asks for it and it is possible.
void handle_seat_action(Sim& sim, Character& body, Action action);

/// Advances each boarding character: it runs to the door, picks the lock, pulls the driver out and
/// gets in. `inputs` has one entry per character, which the run overwrites.
void step_boarding(Sim& sim, std::span<Input> inputs);

}  // namespace lockstep
