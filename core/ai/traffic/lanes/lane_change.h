#pragma once

// How a car changes lane, and how it gets out from behind something that stands.

#include "core/ai/traffic/context.h"
#include "core/ai/traffic/perception/leader.h"

namespace lockstep::traffic {

/// A lane beside a car's own, and where the car would be on it.
struct LaneBeside {
  TrackId id{};
  float axle = 0.0F;    ///< m along it
  float offset = 0.0F;  ///< m that the car is to the right of it
};

/// Returns the next lane out (1) or in (-1), if there is one that is open to the car.
std::optional<LaneBeside> lane_beside(const Driver& self, const Car& car, int outward,
                                      const TrafficContext& context);

/// Returns the sideways metres for each metre driven of a lane change at the car's speed.
inline float change_slope(const Car& car, const Tuning& tuning) {
  if (car.speed < tuning.drive.crawl) {
    return tuning.trouble.pass_slope;
  }
  return min(tuning.trouble.pass_slope,
             min(tuning.lanes.side_speed / car.speed, tuning.lanes.nose_swing / car.nose));
}

/// Puts the car's route on the lane beside. The car steers over from then on.
void start_lane_change(Driver& self, const Car& car, const LaneBeside& lane,
                       const TrafficContext& context);

/// Moves a lane change on by the metres that the car has moved. It steepens as the car slows.
void advance_lane_change(Driver& self, const Car& car, const TrafficContext& context);

/// Returns what a car that is changing lane at speed could still run into in the lane that it
/// leaves.
std::optional<Leader> leader_in_lane_left(const Driver& self, const Car& car,
                                          const TrafficContext& context);

/// Returns the extra metres that a car keeps from an obstacle or a stopping vehicle, so that it can
/// steer around it. Returns 0 for any other leader.
float room_to_pull_out(const Driver& self, const Car& car, const Leader& leader,
                       const TrafficContext& context);

/// Changes lane to pass such a leader, if a lane alongside runs the same way and is clear. Returns
/// whether it did.
bool change_lane_to_pass(Driver& self, const Car& car, const Leader& leader,
                         const TrafficContext& context);

/// Returns whether a car could start from rest on that stretch of a lane without making anybody
/// brake hard.
bool is_clear(TrackId lane, Interval stretch, EntityId self, const TrafficContext& context);

}  // namespace lockstep::traffic
