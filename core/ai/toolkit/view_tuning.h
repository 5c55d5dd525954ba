#pragma once

#include "core/base/fields.h"
#include "core/base/tunable.h"

namespace lockstep {

/// The part of the level that a player sees plainly, where nothing should appear or vanish.
struct ViewTuning {
  Tunable<float> range{95.0F, 0.0F, 500.0F, "m",
                       "Distance within which nothing spawns in a player's line of sight"};
  Tunable<float> angle{200.0F, 0.0F, 360.0F, "degrees",
                       "Width of the view ahead of a player in which nothing spawns"};
  Tunable<float> first_fill{2.0F, 0.0F, 60.0F, "s",
                            "Time in which a level without buildings may fill in plain view"};
  LOCKSTEP_FIELDS(range, angle, first_fill)
};

}  // namespace lockstep
