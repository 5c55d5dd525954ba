#pragma once

// The tuning of the actors.

#include "core/base/fields.h"
#include "core/base/tunable.h"

namespace lockstep::roles {

struct RoleTuning {
  Tunable<float> driver_share{0.55F, 0.05F, 1.0F};     ///< of its car's top speed
  Tunable<float> behind{10.0F, 5.0F, 100.0F};          ///< m from whom a driver follows
  Tunable<float> gate{8.0F, 2.0F, 50.0F};              ///< m from a gate that pass it
  Tunable<float> through_gates{30.0F, 1.0F, 100.0F};   ///< m/s, where the next lies straight on
  Tunable<float> aimed_within{18.0F, 0.0F, 200.0F};    ///< m from a gun that threatens a target
  Tunable<float> aimed_angle{0.3F, 0.0F, 1.5F};        ///< rad off its aim
  Tunable<float> gunfire{22.0F, 0.0F, 200.0F};         ///< m
  Tunable<float> guard_on_alert{25.0F, 0.0F, 200.0F};  ///< m
  Tunable<float> refuge{1.0F, 0.5F, 10.0F};            ///< m from it at which a target is in
  Tunable<float> joins{3.0F, 1.0F, 50.0F};             ///< m from a player that a VIP goes with
  Tunable<float> keeps{2.5F, 1.0F, 20.0F};             ///< m that it walks up to
  Tunable<float> runs_beyond{6.0F, 1.0F, 100.0F};      ///< m
  Tunable<float> racing_gap{3.0F, 0.5F, 30.0F};      ///< m that a racer leaves to what is in front
  Tunable<float> racer_brakes_at{0.6F, 0.1F, 1.0F};  ///< share of its brakes that this takes
  LOCKSTEP_FIELDS(driver_share, behind, gate, through_gates, aimed_within, aimed_angle, gunfire,
                  guard_on_alert, refuge, joins, keeps, runs_beyond, racing_gap, racer_brakes_at)
};

struct Tuning {
  RoleTuning roles;
  LOCKSTEP_FIELDS(roles)
};

}  // namespace lockstep::roles
