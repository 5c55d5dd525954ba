#pragma once

#include "core/ai/toolkit/walker.h"

namespace lockstep {

/// Goes to that seat's door, and asks to get in once it is this vehicle that would be boarded.
Input go_and_board(Walk& walk, const Character& body, const Vehicle& car, std::uint8_t seat,
                   WalkStyle style, const Ways& ways);

}  // namespace lockstep
