#pragma once

#include "core/ai/toolkit/navigation/walker.h"

namespace lockstep {

/// Goes to that seat's door, and asks to get in once it is this vehicle that would be boarded.
Input walk_and_board(WalkState& walk, const Character& body, const Vehicle& car, std::uint8_t seat,
                     WalkStyle style, const NavContext& nav);

}  // namespace lockstep
