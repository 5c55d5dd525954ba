#pragma once

// Saves and restores the whole state of a simulation.

#include <string>
#include <vector>

#include "core/contract/document.h"
#include "core/contract/simulation.h"

namespace lockstep {

struct SavedSection {
  std::string name;
  Document state;
};

/// All state at one tick: the sections that are not empty, in the order of their declaration.
using Snapshot = std::vector<SavedSection>;

Snapshot take_snapshot(Simulation& simulation);

/// Returns why the simulation cannot be restored, or an empty string if it can.
std::string restore_obstacle(Simulation& simulation);

/// Replaces all state; a section that the snapshot lacks is emptied. Throws `Error` unless the
/// simulation can be restored, the layout is the same and the content fits it.
void restore(Simulation& simulation, const Snapshot& snapshot);

}  // namespace lockstep
