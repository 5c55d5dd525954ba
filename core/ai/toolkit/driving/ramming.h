#pragma once

// The geometry of a ram and of a PIT.

#include "core/ai/toolkit/navigation/nav_context.h"

namespace lockstep {

/// Whether `target` is near enough and ahead, and `car` fast enough, for a blow.
bool can_ram(const Vehicle& car, const Vehicle& target, const DriveToTuning& tuning);

/// Whether the front of `car` is at `target`.
bool bumper_touches(const Vehicle& car, const Vehicle& target, const NavContext& nav);

/// Where to steer for a PIT from `side` (1 is the target's right): up alongside its tail, and then
/// into its rear quarter.
Vec2 pit_aim(const Vehicle& car, const Vehicle& target, float side, const NavContext& nav);

}  // namespace lockstep
