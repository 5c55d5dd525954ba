#pragma once

// Swept-path analysis: the ground that a vehicle covers as it follows a track.

#include <span>
#include <vector>

#include "core/world/roads/road_tuning.h"
#include "core/world/roads/track.h"

namespace lockstep {

/// The farthest that two poses of a sweep lie apart, in lengths of the vehicle.
inline constexpr float max_pose_spacing = 0.6F;

/// Places on sweeps that are this close, in metres, count as the same. Rounding moves them less.
inline constexpr float sweep_tolerance = 0.01F;

/// One sample of a design vehicle's pose along a track.
struct SweptPose {
  Box body;        ///< with its clearance
  Bounds bounds;   ///< of the body
  float y = 0.0F;  ///< m
  Interval along;  ///< m along the track, from its rear to its front
};

/// The swept path of one size of vehicle on one track. It is wider than the track's line: a vehicle
/// cuts corners with its rear and swings its nose wide, a bus by several metres.
struct Sweep {
  TrackId track{};
  VehicleSize size = VehicleSize::car;
  std::vector<SweptPose> poses;
  bool followed = true;  ///< false when the track bends more tightly than the vehicle can

  Bounds bounds;
};

void shift(Sweep& sweep, Vec2 by);

/// Consecutive poses of a sweep, and a box that contains them all.
struct PoseGroup {
  std::span<const SweptPose> poses;
  Box box;
};

/// Splits a sweep into groups, in order, so that a search can skip the poses that are far away. The
/// bounds of a long diagonal sweep are no help there: they cover many other roads.
std::vector<PoseGroup> group_poses(const Sweep& sweep);

/// Calls `visit(pose)`, in order, for each pose whose bounds overlap those of `area`, but for
/// groups that miss it.
template <class Visit>
void for_each_pose_near(std::span<const PoseGroup> groups, const Box& area, Visit&& visit) {
  const BoundsTest test(bounds_of(area));
  for (const PoseGroup& group : groups) {
    if (!overlap(group.box, area)) {
      continue;
    }
    for (const SweptPose& pose : group.poses) {
      if (test.overlaps(pose.bounds)) {
        visit(pose);
      }
    }
  }
}

/// Returns whether two stretches of one route are too far apart along it for bodies there to be
/// following each other. If such bodies overlap, the route has looped back on itself.
constexpr bool apart_along(Interval a, Interval b, float b_starts_at) {
  constexpr float slack = 3.0F;  // m that a body gains by cutting a corner
  return a.from > b_starts_at + b.to + slack || a.to < b_starts_at + b.from - slack;
}

inline const DesignVehicle& design_vehicle(VehicleSize size, const RoadTuning& tuning) {
  return size == VehicleSize::car ? tuning.car : tuning.bus;
}

/// Returns how far from its track a sweep can reach, in metres. It begins a length and a half
/// before the stop line, and may stray to one side.
inline float sweep_reach(const RoadTuning& tuning) {
  const auto of = [](const DesignVehicle& each) { return 2.0F * each.length + each.lookahead; };
  return tuning.most_setback + max(of(tuning.car), of(tuning.bus));
}

/// Drives a design vehicle along a track by pure pursuit, as the traffic does. A turn's sweep
/// includes the ends of its two lanes, as far as a stop line may be set back.
Sweep sweep_along(const Tracks& tracks, TrackId id, VehicleSize size, const RoadTuning& tuning);

}  // namespace lockstep
