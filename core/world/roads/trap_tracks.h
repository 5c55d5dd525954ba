#pragma once

#include "core/world/roads/track.h"

namespace lockstep {

/// Closes, for one size of vehicle, the tracks from which it could not drive on for ever: one-way
/// roads that leave the map, and those that lead only into some small loop. A level with no circuit
/// at all stays as it is, and its routes end.
void close_trap_tracks(Tracks& tracks, VehicleSize size);

/// Closes to buses the turns of each lane that also has an open way straight on, since their turns
/// sweep the lanes beside them.
void keep_buses_straight(Tracks& tracks);

}  // namespace lockstep
