#pragma once

// Walks a character to a vehicle and gets it in.

#include "core/ai/toolkit/navigation/walker.h"

namespace lockstep {

/// Walks to that seat's door, and asks to get in once `car` is the vehicle that the simulation
/// would pick.
Input walk_and_board(WalkState& walk, const Character& body, const Vehicle& car, std::uint8_t seat,
                     WalkStyle style, const NavContext& nav);

}  // namespace lockstep
