#pragma once

#include "core/world/nav/nav_tuning.h"

namespace lockstep {

/// How anyone on foot follows a path.
struct WalkTuning {
  Tunable<float> goal_moved{4.0F, 0.5F, 50.0F};     ///< m before it plans anew
  Tunable<float> walk_lookahead{0.6F, 0.1F, 3.0F};  ///< m from a waypoint, to go on to the next
  Tunable<float> run_lookahead{1.4F, 0.1F, 5.0F};   ///< m
  Tunable<float> arrival{0.25F, 0.05F, 2.0F};       ///< s over which it slows at the end
  Tunable<float> ray_length{1.2F, 0.3F, 5.0F};      ///< m, at rest
  Tunable<float> ray_time{0.25F, 0.0F, 1.0F};       ///< s of its speed on top of that
  Tunable<float> ray_angle{35.0F, 10.0F, 80.0F};    ///< degrees, of the two side rays
  Tunable<float> stuck_after{0.5F, 0.1F, 5.0F};     ///< s without headway
  Tunable<float> sidestep{0.4F, 0.1F, 3.0F};        ///< s
  Tunable<float> avoid_radius{3.0F, 1.0F, 10.0F};   ///< m around a spot that stuck it
  Tunable<float> turn_radius{1.5F, 0.2F, 10.0F};    ///< m, of the arc that begins a rounded path
  Tunable<float> curve_step{2.0F, 0.5F, 10.0F};     ///< m between the points of its curves
  LOCKSTEP_FIELDS(goal_moved, walk_lookahead, run_lookahead, arrival, ray_length, ray_time,
                  ray_angle, stuck_after, sidestep, avoid_radius, turn_radius, curve_step)
};

/// How anyone drives who is not traffic.
struct DriveToTuning {
  Tunable<float> straight_reach{60.0F, 5.0F, 200.0F};   ///< m of clear line that need no plan
  Tunable<float> goal_moved{8.0F, 1.0F, 50.0F};         ///< m before it plans anew
  Tunable<float> lookahead{0.6F, 0.1F, 3.0F};           ///< s
  Tunable<float> least_lookahead{6.0F, 2.0F, 20.0F};    ///< m
  Tunable<float> most_lookahead{30.0F, 10.0F, 100.0F};  ///< m
  Tunable<float> lateral{7.0F, 1.0F, 20.0F};            ///< m/s² in a bend
  Tunable<float> braking{12.0F, 1.0F, 30.0F};           ///< m/s², if the brakes give that much
  Tunable<float> gap_gain{0.8F, 0.1F, 5.0F};            ///< m/s for each metre beyond the gap
  Tunable<float> speed_gain{6.0F, 0.5F, 30.0F};         ///< m/s² for each m/s of error
  Tunable<float> sharp_bend{50.0F, 10.0F, 120.0F};      ///< degrees, for the handbrake
  Tunable<float> ram_reach{12.0F, 3.0F, 40.0F};         ///< m, between centres
  Tunable<float> ram_angle{35.0F, 5.0F, 90.0F};         ///< degrees off the nose
  Tunable<float> ram_closing{8.0F, 1.0F, 30.0F};        ///< m/s faster than the target
  Tunable<float> ram_touch{0.6F, 0.0F, 2.0F};           ///< m between the two that end a ram
  Tunable<float> back_off{1.25F, 0.1F, 10.0F};          ///< s after a blow
  Tunable<float> behind{110.0F, 90.0F, 175.0F};         ///< degrees off the nose, to back round
  Tunable<float> turned{50.0F, 10.0F, 90.0F};           ///< degrees at which that is done
  Tunable<float> reverse_speed{5.0F, 1.0F, 15.0F};      ///< m/s
  Tunable<float> stall{0.75F, 0.1F, 5.0F};              ///< s of asking for speed and getting none
  Tunable<float> reverse_out{1.0F, 0.1F, 5.0F};         ///< s after that
  Tunable<float> stall_memory{10.0F, 1.0F, 60.0F};      ///< s in which three stalls are hopeless
  Tunable<float> turning_pace{3.0F, 0.5F, 20.0F};       ///< m/s below which it backs round
  Tunable<float> longest_backing{3.0F, 0.2F, 20.0F};    ///< s that it backs round
  Tunable<float> boost_shortfall{2.0F, 0.0F, 30.0F};    ///< m/s too slow, to boost
  Tunable<float> handbrake_pace{6.0F, 0.0F, 50.0F};     ///< m/s, for the handbrake
  Tunable<float> pit_closing{0.5F, 0.1F, 1.0F};         ///< share of `ram_closing`, in a PIT
  Tunable<float> least_ram_speed{4.0F, 0.5F, 30.0F};    ///< m/s
  LOCKSTEP_FIELDS(straight_reach, goal_moved, lookahead, least_lookahead, most_lookahead, lateral,
                  braking, gap_gain, speed_gain, sharp_bend, ram_reach, ram_angle, ram_closing,
                  ram_touch, back_off, behind, turned, reverse_speed, stall, reverse_out,
                  stall_memory, turning_pace, longest_backing, boost_shortfall, handbrake_pace,
                  pit_closing, least_ram_speed)
};

struct MovementTuning {
  NavTuning nav;
  WalkTuning walk;
  DriveToTuning wheel;
};

}  // namespace lockstep
