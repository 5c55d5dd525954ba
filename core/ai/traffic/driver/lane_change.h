#pragma once

#include "core/ai/traffic/perception/leader.h"

namespace lockstep::traffic {

/// m that a car hangs back from an obstacle, or a vehicle that pulls in, which it may want to steer
/// round; 0 for anything else.
float room_to_pull_out(const Driver& self, const Car& car, const Leader& leader,
                       const TrafficContext& context);

/// Moves a car that one of those holds over to a lane beside its own, if one goes its way and is
/// clear. Returns whether it did.
bool change_lane_to_pass(Driver& self, const Car& car, const Leader& leader,
                         const TrafficContext& context);

/// Moves a bus one lane toward the kerb, if that is clear and leaves it room to reach a stop there.
void change_lane_for_stop(Driver& self, const Car& car, const TrafficContext& context);

/// Whether a car could start from rest on that stretch of a lane and make nobody brake hard.
bool is_clear(TrackId lane, Interval stretch, EntityId self, const TrafficContext& context);

}  // namespace lockstep::traffic
