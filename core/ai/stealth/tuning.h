#pragma once

// The tuning of the sentries, the cameras and the restricted zones.

#include "core/base/fields.h"
#include "core/base/tunable.h"

namespace lockstep::stealth {

struct SentryTuning {
  Tunable<float> sight{20.0F, 1.0F, 200.0F, "m", "Sight range of a sentry"};
  Tunable<float> sight_angle{110.0F, 5.0F, 360.0F, "degrees", "Full angle of a sentry's view cone"};
  Tunable<float> break_sight{0.4F, 0.05F, 1.0F, "ratio",
                             "Share of its sight range that a sentry has on a break"};
  Tunable<float> break_angle{60.0F, 5.0F, 360.0F, "degrees",
                             "Full angle of the view cone on a break"};
  Tunable<float> hearing{30.0F, 0.0F, 200.0F, "m",
                         "Range at which a sentry hears a shot; quieter sounds carry less far"};
  Tunable<float> noise{0.5F, 0.0F, 1.0F, "ratio",
                       "Awareness level that a noise, a dart or a zone entry raises a sentry to"};
  Tunable<float> body{0.6F, 0.0F, 1.0F, "ratio", "Awareness that finding a body adds"};
  Tunable<float> stare{1.0F, 0.0F, 30.0F, "s",
                       "Time that a suspicious guard stares before it goes to look"};
  Tunable<float> pace{2.5F, 0.5F, 10.0F, "m/s", "Speed while investigating and sweeping"};
  Tunable<float> arrived{1.2F, 0.8F, 5.0F, "m",
                         "Distance from what a sentry investigates that counts as there"};
  Tunable<float> sweep{8.0F, 1.0F, 50.0F, "m",
                       "Radius that a guard sweeps around where it lost a player"};
  Tunable<float> sweep_leg{3.0F, 0.5F, 30.0F, "s", "Time spent on each point of a sweep"};
  Tunable<float> reaction{0.6F, 0.0F, 10.0F, "s",
                          "Time on alert before a sentry raises the alarm or fires"};
  Tunable<float> fire_range{12.0F, 2.0F, 150.0F, "m", "Range from which a guard fires"};
  Tunable<float> aim_error{3.0F, 0.0F, 45.0F, "degrees", "Largest aim error to either side"};
  Tunable<float> flees{25.0F, 2.0F, 200.0F, "m", "Distance that a civilian runs from danger"};
  LOCKSTEP_FIELDS(sight, sight_angle, break_sight, break_angle, hearing, noise, body, stare, pace,
                  arrived, sweep, sweep_leg, reaction, fire_range, aim_error, flees)
};

struct StealthTuning {
  Tunable<float> call{25.0F, 0.0F, 500.0F, "m", "Range within which an alarm reaches guards"};
  Tunable<float> camera_sight{15.0F, 1.0F, 200.0F, "m", "Sight range of a camera"};
  Tunable<float> camera_angle{60.0F, 5.0F, 360.0F, "degrees", "Full angle of a camera's view cone"};
  Tunable<float> camera_spots{1.0F, 0.05F, 30.0F, "s",
                              "Time in a camera's view before it raises the alarm"};
  Tunable<float> zone_reach{
      20.0F, 0.0F, 500.0F, "m",
      "Distance from a restricted zone's edge within which sentries react to it"};
  Tunable<float> zone_grace{4.0F, 0.1F, 120.0F, "s",
                            "Time in a restricted zone before the alarm is raised"};
  Tunable<float> spawn_within{40.0F, 0.0F, 500.0F, "m",
                              "Radius around a guard group's place in which spawn points are used"};
  Tunable<float> group_ring{2.0F, 1.0F, 30.0F, "m",
                            "Radius of the ring on which a guard group takes its posts"};
  LOCKSTEP_FIELDS(call, camera_sight, camera_angle, camera_spots, zone_reach, zone_grace,
                  spawn_within, group_ring)
};

struct Tuning {
  SentryTuning sentries;
  StealthTuning stealth;
  LOCKSTEP_FIELDS(sentries, stealth)
};

}  // namespace lockstep::stealth
