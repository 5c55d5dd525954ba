#pragma once

// The tuning of the actors.

#include "core/base/fields.h"
#include "core/base/tunable.h"

namespace lockstep::roles {

struct RoleTuning {
  Tunable<float> driver_share{0.55F, 0.05F, 1.0F, "ratio",
                              "Default share of its top speed at which a driver actor cruises"};
  Tunable<float> behind{10.0F, 5.0F, 100.0F, "m",
                        "Distance that a driver actor keeps from what it follows"};
  Tunable<float> gate{8.0F, 2.0F, 50.0F, "m",
                      "Distance from a gate at which a racer has passed it"};
  Tunable<float> through_gates{
      30.0F, 1.0F, 100.0F, "m/s",
      "Speed that a racer aims for through a gate if the next is straight ahead"};
  Tunable<float> aimed_within{18.0F, 0.0F, 200.0F, "m",
                              "Range within which an aimed gun threatens a target"};
  Tunable<float> aimed_angle{0.3F, 0.0F, 1.5F, "rad",
                             "Angle off a player's aim within which a target is threatened"};
  Tunable<float> gunfire{22.0F, 0.0F, 200.0F, "m", "Range within which gunfire threatens a target"};
  Tunable<float> guard_on_alert{25.0F, 0.0F, 200.0F, "m",
                                "Range within which a guard on alert threatens a target"};
  Tunable<float> refuge{1.0F, 0.5F, 10.0F, "m",
                        "Distance from its refuge at which a target is safe"};
  Tunable<float> joins{3.0F, 1.0F, 50.0F, "m",
                       "Distance from a player at which a VIP starts to follow"};
  Tunable<float> keeps{2.5F, 1.0F, 20.0F, "m",
                       "Distance that a VIP or an escort on foot keeps from whom it follows"};
  Tunable<float> runs_beyond{6.0F, 1.0F, 100.0F, "m",
                             "Distance from whom it follows beyond which a VIP or an escort runs"};
  Tunable<float> racing_gap{3.0F, 0.5F, 30.0F, "m",
                            "Gap that a racer leaves to whatever is in front"};
  Tunable<float> racer_brakes_at{
      0.6F, 0.1F, 1.0F, "ratio",
      "Share of its brakes that keeping the gap must need before a racer brakes"};
  Tunable<float> catches{1.0F, 0.3F, 10.0F, "m",
                         "Gap to its target at which a chasing actor on foot has caught it"};
  Tunable<float> catches_by_car{
      5.0F, 1.0F, 30.0F, "m",
      "Gap to its target at which a chasing actor at the wheel has caught it"};
  Tunable<float> delivered{8.0F, 1.0F, 100.0F, "m",
                           "Distance from an escort's destination at which its target has arrived"};
  Tunable<float> escorts_within{20.0F, 3.0F, 200.0F, "m",
                                "Gap to its target within which an escort must be to succeed"};
  LOCKSTEP_FIELDS(driver_share, behind, gate, through_gates, aimed_within, aimed_angle, gunfire,
                  guard_on_alert, refuge, joins, keeps, runs_beyond, racing_gap, racer_brakes_at,
                  catches, catches_by_car, delivered, escorts_within)
};

struct Tuning {
  RoleTuning roles;
  LOCKSTEP_FIELDS(roles)
};

}  // namespace lockstep::roles
