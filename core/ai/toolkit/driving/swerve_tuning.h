#pragma once

#include "core/base/fields.h"
#include "core/base/tunable.h"

namespace lockstep {

/// How `drive_to` keeps clear of vehicles, people and walls.
struct SwerveTuning {
  Tunable<float> horizon{2.5F, 0.5F, 6.0F, "s",
                         "Time that a driver looks ahead to choose its line"};
  Tunable<float> spacing{1.2F, 0.3F, 4.0F, "m",
                         "Distance between the lines that a driver tries beside its route"};
  Tunable<std::int32_t> lines{6, 0, 12, "count",
                              "Lines that a driver tries to each side of its route"};
  Tunable<float> aside_cost{0.05F, 0.0F, 1.0F, "1/m",
                            "Share of its speed that a driver gives up to stay nearer its route"};
  Tunable<float> change_cost{0.03F, 0.0F, 1.0F, "1/m",
                             "Share of its speed that a driver gives up to hold its line"};
  Tunable<float> reaction{0.15F, 0.05F, 2.0F, "s",
                          "Time that a driver allows itself before it must brake"};
  Tunable<float> brake_share{0.85F, 0.2F, 1.0F, "ratio",
                             "Share of its brakes that a driver counts on to avoid a collision"};
  Tunable<float> berth{0.06F, 0.0F, 0.5F, "s",
                       "Room left beside a vehicle, per unit of the driver's own speed"};
  Tunable<float> most_berth{0.8F, 0.0F, 3.0F, "m", "Most room left beside a vehicle for speed"};
  Tunable<float> headway{0.6F, 0.0F, 3.0F, "s", "Time gap kept behind any vehicle but the target"};
  Tunable<float> standoff{2.5F, 0.0F, 10.0F, "m",
                          "Room to steer out that a driver leaves when it stops behind a vehicle"};
  Tunable<float> others_accel{2.0F, 0.0F, 20.0F, "m/s²",
                              "Acceleration that a driver allows for in other drivers"};
  Tunable<float> harmless{4.0F, 0.0F, 30.0F, "m/s",
                          "Speed up to which a driver passes close by a person"};
  Tunable<float> person_berth{1.0F, 0.0F, 5.0F, "m", "Room left to a person at any higher speed"};
  Tunable<float> person_stray{0.6F, 0.0F, 2.0F, "ratio",
                              "Share of a person's travel by which it may stray from its course"};
  Tunable<float> patience{2.0F, 0.1F, 60.0F, "s",
                          "Time held up by a vehicle or a person that counts as a stall"};
  LOCKSTEP_FIELDS(horizon, spacing, lines, aside_cost, change_cost, reaction, brake_share, berth,
                  most_berth, headway, standoff, others_accel, harmless, person_berth, person_stray,
                  patience)
};

}  // namespace lockstep
