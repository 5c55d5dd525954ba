#pragma once

#include "core/ai/traffic/speed.h"

namespace lockstep {

/// Keeps the driver's account of trouble and picks the remedy: the lane beside,
/// backing off, creeping through, or in the end giving up as stuck.
void mind_trouble(Driver& self, const Car& car, const Outlook& outlook, const Surroundings& around);

}  // namespace lockstep
