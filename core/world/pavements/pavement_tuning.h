#pragma once

#include "core/base/fields.h"
#include "core/base/tunable.h"

namespace lockstep {

/// How pavements are laid beside a level's roads.
struct PavementTuning {
  Tunable<float> offset{2.2F, 1.0F, 10.0F};         ///< m from a road's edge to its line of nodes
  Tunable<float> spacing{6.0F, 3.0F, 20.0F};        ///< m between nodes, at most
  Tunable<float> sidestep{1.8F, 0.0F, 5.0F};        ///< m that a node moves out or in to find room
  Tunable<float> room{0.9F, 0.4F, 2.0F};            ///< m kept clear to either side of a link
  Tunable<float> swing{0.4F, 0.0F, 2.0F};           ///< m more, beside ground that a turn sweeps
  Tunable<float> crossing_back{2.0F, 0.0F, 10.0F};  ///< m from a junction's box
  Tunable<float> door_out{1.2F, 0.6F, 4.0F};        ///< m in front of a building
  Tunable<float> reach{25.0F, 3.0F, 60.0F};         ///< m from a door or a spot to its node
  Tunable<float> stop_back{1.0F, 0.6F, 4.0F};       ///< m from the kerb to a bus stop's queue
  LOCKSTEP_FIELDS(offset, spacing, sidestep, room, swing, crossing_back, door_out, reach, stop_back)
};

}  // namespace lockstep
