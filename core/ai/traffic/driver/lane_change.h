#pragma once

// Lane changes: to pass something that stands, and to reach a bus stop.

#include "core/ai/traffic/perception/leader.h"

namespace lockstep::traffic {

/// Returns the extra metres that a car keeps from an obstacle or a stopping vehicle, so that it can
/// steer around it. Returns 0 for any other leader.
float room_to_pull_out(const Driver& self, const Car& car, const Leader& leader,
                       const TrafficContext& context);

/// Changes lane to pass such a leader, if a lane alongside runs the same way and is clear. Returns
/// whether it did.
bool change_lane_to_pass(Driver& self, const Car& car, const Leader& leader,
                         const TrafficContext& context);

/// Moves a bus one lane toward the kerb, if that is clear and leaves it room to reach a stop there.
void change_lane_for_stop(Driver& self, const Car& car, const TrafficContext& context);

/// Returns whether a car could start from rest on that stretch of a lane without making anybody
/// brake hard.
bool is_clear(TrackId lane, Interval stretch, EntityId self, const TrafficContext& context);

}  // namespace lockstep::traffic
