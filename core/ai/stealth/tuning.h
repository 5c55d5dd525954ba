#pragma once

// The tuning of the sentries, the cameras and the restricted zones.

#include "core/base/fields.h"
#include "core/base/tunable.h"

namespace lockstep::stealth {

struct SentryTuning {
  Tunable<float> sight{20.0F, 1.0F, 200.0F};         ///< m
  Tunable<float> sight_angle{110.0F, 5.0F, 360.0F};  ///< degrees
  Tunable<float> break_sight{0.4F, 0.05F, 1.0F};     ///< share of the range, on a break
  Tunable<float> break_angle{60.0F, 5.0F, 360.0F};   ///< degrees
  Tunable<float> hearing{30.0F, 0.0F, 200.0F};       ///< m, of a shot
  Tunable<float> noise{0.5F, 0.0F, 1.0F};            ///< level that a noise or a dart raises it to
  Tunable<float> body{0.6F, 0.0F, 1.0F};             ///< level that a body adds
  Tunable<float> stare{1.0F, 0.0F, 30.0F};           ///< s before it goes to look
  Tunable<float> pace{2.5F, 0.5F, 10.0F};            ///< m/s, looking and sweeping
  Tunable<float> arrived{1.2F, 0.8F, 5.0F};          ///< m from what it goes to look at
  Tunable<float> sweep{8.0F, 1.0F, 50.0F};           ///< m around where it lost somebody
  Tunable<float> sweep_leg{3.0F, 0.5F, 30.0F};       ///< s for each place of a sweep
  Tunable<float> reaction{0.6F, 0.0F, 10.0F};        ///< s of alert before it calls or fires
  Tunable<float> fire_range{12.0F, 2.0F, 150.0F};    ///< m
  Tunable<float> aim_error{3.0F, 0.0F, 45.0F};       ///< degrees either way
  Tunable<float> flees{25.0F, 2.0F, 200.0F};         ///< m that a civilian gets away
  LOCKSTEP_FIELDS(sight, sight_angle, break_sight, break_angle, hearing, noise, body, stare, pace,
                  arrived, sweep, sweep_leg, reaction, fire_range, aim_error, flees)
};

struct StealthTuning {
  Tunable<float> call{25.0F, 0.0F, 500.0F};          ///< m
  Tunable<float> camera_sight{15.0F, 1.0F, 200.0F};  ///< m
  Tunable<float> camera_angle{60.0F, 5.0F, 360.0F};  ///< degrees
  Tunable<float> camera_spots{1.0F, 0.05F, 30.0F};   ///< s
  Tunable<float> zone_reach{20.0F, 0.0F, 500.0F};    ///< m from a zone's edge
  Tunable<float> zone_grace{4.0F, 0.1F, 120.0F};     ///< s in a zone before the alert
  Tunable<float> spawn_within{40.0F, 0.0F, 500.0F};  ///< m from a group's place
  Tunable<float> group_ring{2.0F, 1.0F, 30.0F};      ///< m from it to each one's post
  LOCKSTEP_FIELDS(call, camera_sight, camera_angle, camera_spots, zone_reach, zone_grace,
                  spawn_within, group_ring)
};

struct Tuning {
  SentryTuning sentries;
  StealthTuning stealth;
  LOCKSTEP_FIELDS(sentries, stealth)
};

}  // namespace lockstep::stealth
