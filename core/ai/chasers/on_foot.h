#pragma once

#include "core/ai/chasers/chaser.h"

namespace lockstep {

/// Where a chaser on foot goes in its mode, and where it looks.
Input act_on_foot(Chaser& self, const ChaseScene& scene, const Percept& percept);

}  // namespace lockstep
