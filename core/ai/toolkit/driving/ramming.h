#pragma once

// The geometry of ramming another car, and of the PIT manoeuvre.

#include "core/ai/toolkit/navigation/nav_context.h"

namespace lockstep {

/// Returns whether `target` is close and ahead, and `car` is fast enough to ram it.
bool can_ram(const Vehicle& car, const Vehicle& target, const DriveToTuning& tuning);

/// Returns whether the front of `car` has reached `target`.
bool bumper_touches(const Vehicle& car, const Vehicle& target, const NavContext& nav);

/// Returns the steering target for a PIT from `side` (1 is the target's right): first alongside its
/// tail, and then into its rear quarter.
Vec2 pit_aim(const Vehicle& car, const Vehicle& target, float side, const NavContext& nav);

}  // namespace lockstep
