#pragma once

// Tuning for `walk_to` and `drive_to`.

#include "core/ai/toolkit/driving/swerve_tuning.h"
#include "core/world/nav/nav_tuning.h"

namespace lockstep {

/// Path following on foot.
struct WalkTuning {
  Tunable<float> goal_moved{4.0F, 0.5F, 50.0F, "m",
                            "Distance that a walker's goal must move to force a new plan"};
  Tunable<float> walk_lookahead{0.6F, 0.1F, 3.0F, "m",
                                "Distance at which a waypoint counts as reached when walking"};
  Tunable<float> run_lookahead{1.4F, 0.1F, 5.0F, "m",
                               "Distance at which a waypoint counts as reached when running"};
  Tunable<float> arrival{0.25F, 0.05F, 2.0F, "s",
                         "A walker slows down within this travel time of its goal"};
  Tunable<float> ray_length{1.2F, 0.3F, 5.0F, "m", "Length of a walker's obstacle rays at rest"};
  Tunable<float> ray_time{0.25F, 0.0F, 1.0F, "s",
                          "Travel time added to the length of a walker's obstacle rays"};
  Tunable<float> ray_angle{35.0F, 10.0F, 80.0F, "degrees", "Angle of a walker's two side rays"};
  Tunable<float> stuck_after{0.5F, 0.1F, 5.0F, "s",
                             "Time without progress after which a walker is stuck"};
  Tunable<float> sidestep{0.4F, 0.1F, 3.0F, "s", "Duration of a stuck walker's sidestep"};
  Tunable<float> avoid_radius{3.0F, 1.0F, 10.0F, "m",
                              "Radius that plans avoid around a spot where a walker got stuck"};
  Tunable<float> turn_radius{1.5F, 0.2F, 10.0F, "m",
                             "Radius of the arc that starts a smoothed path"};
  Tunable<float> curve_step{2.0F, 0.5F, 10.0F, "m", "Spacing of the points on a smoothed path"};
  LOCKSTEP_FIELDS(goal_moved, walk_lookahead, run_lookahead, arrival, ray_length, ray_time,
                  ray_angle, stuck_after, sidestep, avoid_radius, turn_radius, curve_step)
};

/// Driving to a goal, for any driver that is not traffic.
struct DriveToTuning {
  Tunable<float> straight_reach{60.0F, 5.0F, 200.0F, "m",
                                "Longest clear line that is driven without planning a route"};
  Tunable<float> goal_moved{8.0F, 1.0F, 50.0F, "m",
                            "Distance that a driver's goal must move to force a new plan"};
  Tunable<float> lookahead{0.6F, 0.1F, 3.0F, "s",
                           "Travel time to the point on the route that a driver steers at"};
  Tunable<float> least_lookahead{6.0F, 2.0F, 20.0F, "m",
                                 "Shortest distance to the point that a driver steers at"};
  Tunable<float> most_lookahead{30.0F, 10.0F, 100.0F, "m",
                                "Longest distance to the point that a driver steers at"};
  Tunable<float> lateral{7.0F, 1.0F, 20.0F, "m/s²",
                         "Sideways acceleration that a driver accepts in a bend"};
  Tunable<float> braking{12.0F, 1.0F, 30.0F, "m/s²",
                         "Deceleration that a driver plans with, if its brakes allow"};
  Tunable<float> gap_gain{0.8F, 0.1F, 5.0F, "1/s",
                          "Closing speed per metre of distance beyond the desired gap"};
  Tunable<float> speed_gain{6.0F, 0.5F, 30.0F, "1/s", "Acceleration per unit of speed error"};
  Tunable<float> sharp_bend{50.0F, 10.0F, 120.0F, "degrees",
                            "Angle off course above which a driver may use the handbrake"};
  Tunable<float> ram_reach{12.0F, 3.0F, 40.0F, "m",
                           "Distance between centres within which a ram starts"};
  Tunable<float> ram_angle{35.0F, 5.0F, 90.0F, "degrees",
                           "Largest angle from the nose to the target for a ram"};
  Tunable<float> ram_closing{8.0F, 1.0F, 30.0F, "m/s", "Speed of a ram above the target's"};
  Tunable<float> ram_touch{0.6F, 0.0F, 2.0F, "m",
                           "Gap to the target at which a ram counts as a hit"};
  Tunable<float> back_off{1.25F, 0.1F, 10.0F, "s", "Time for which a driver backs off after a ram"};
  Tunable<float> behind{110.0F, 90.0F, 175.0F, "degrees",
                        "Angle off course above which a driver reverses to turn round"};
  Tunable<float> turned{50.0F, 10.0F, 90.0F, "degrees",
                        "Angle off course at which reversing to turn round ends"};
  Tunable<float> reverse_speed{5.0F, 1.0F, 15.0F, "m/s", "Speed at which a driver reverses"};
  Tunable<float> stall{0.75F, 0.1F, 5.0F, "s",
                       "Time of trying to move and failing that counts as a stall"};
  Tunable<float> reverse_out{1.0F, 0.1F, 5.0F, "s",
                             "Time for which a driver reverses after a stall"};
  Tunable<float> stall_memory{10.0F, 1.0F, 60.0F, "s",
                              "Time within which three stalls mean that a driver is stuck"};
  Tunable<float> turning_pace{
      3.0F, 0.5F, 20.0F, "m/s",
      "Speed below which a driver can turn round, or a target is too slow to PIT"};
  Tunable<float> longest_backing{3.0F, 0.2F, 20.0F, "s",
                                 "Longest time for which a driver reverses to turn round"};
  Tunable<float> boost_shortfall{2.0F, 0.0F, 30.0F, "m/s",
                                 "Shortfall from the desired speed at which a driver boosts"};
  Tunable<float> handbrake_pace{6.0F, 0.0F, 50.0F, "m/s", "Lowest speed for a handbrake turn"};
  Tunable<float> pit_closing{0.5F, 0.1F, 1.0F, "ratio",
                             "Closing speed of a PIT, relative to ram_closing"};
  Tunable<float> least_ram_speed{4.0F, 0.5F, 30.0F, "m/s",
                                 "Lowest speed at which a driver starts a ram"};
  SwerveTuning swerve;
  LOCKSTEP_FIELDS(straight_reach, goal_moved, lookahead, least_lookahead, most_lookahead, lateral,
                  braking, gap_gain, speed_gain, sharp_bend, ram_reach, ram_angle, ram_closing,
                  ram_touch, back_off, behind, turned, reverse_speed, stall, reverse_out,
                  stall_memory, turning_pace, longest_backing, boost_shortfall, handbrake_pace,
                  pit_closing, least_ram_speed, swerve)
};

/// All tuning that a `NavContext` refers to.
struct MovementTuning {
  NavTuning nav;
  WalkTuning walk;
  DriveToTuning wheel;
};

}  // namespace lockstep
