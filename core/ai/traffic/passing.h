#pragma once

#include "core/ai/traffic/leader.h"

namespace lockstep {

/// m that a car hangs back from an obstacle, or a vehicle that pulls in, which it may want to steer
/// round; 0 for anything else.
float room_to_pull_out(const Driver& self, const Car& car, const Leader& leader,
                       const Surroundings& around);

/// Moves a car that one of those holds over to a lane beside its own, if one goes its way and is
/// clear. Returns whether it did.
bool move_over(Driver& self, const Car& car, const Leader& leader, const Surroundings& around);

/// Moves a bus one lane toward the kerb, if that is clear and leaves it room to reach a stop there.
void make_for_the_kerb(Driver& self, const Car& car, const Surroundings& around);

/// Whether a car could start from rest on that stretch of a lane and make nobody brake hard.
bool is_clear(TrackId lane, Interval stretch, EntityId self, const Surroundings& around);

}  // namespace lockstep
