#pragma once

#include "core/ai/police/context.h"

namespace lockstep::police {

/// Drives to its side of a car that has stopped: ahead, behind, left or right, by its rank among
/// those who box it in. There the crew gets out, if the car is still.
Input box_in(Officer& self, const Vehicle& own, const Vehicle& boxed, const PoliceContext& context);

}  // namespace lockstep::police
