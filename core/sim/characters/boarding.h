#pragma once

// Getting in and out of vehicles.

#include <span>

#include "core/sim/sim.h"

namespace lockstep {

/// The seat that somebody standing there would make for, on `get_in` or on `ride`.
std::optional<Boarding> find_seat_to_board(const Sim& sim, const CharacterMotion& foot,
                                           bool as_passenger);

/// Starts boarding or gets out, if that is the action and it can be done.
void handle_seat_action(Sim& sim, Character& body, Action action);

/// Whoever is boarding runs to the door, picks its lock, pulls its driver out and gets in. The run
/// replaces its entry of `inputs`, which has one for each character.
void step_boarding(Sim& sim, std::span<Input> inputs);

}  // namespace lockstep
