#pragma once

// How police cars surround a stopped car.

#include "core/ai/police/context.h"

namespace lockstep::police {

/// Drives to one side of a stopped car: ahead, behind, left or right, by the unit's rank among
/// those boxing it in. The crew then gets out if that car is still.
Input box_in(Officer& self, const Vehicle& own, const Vehicle& boxed, const PoliceContext& context);

}  // namespace lockstep::police
