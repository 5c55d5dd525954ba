#pragma once

#include "core/ai/chasers/chaser.h"

namespace lockstep {

/// Where a chaser drives in its mode, and when it gets out.
Input act_at_the_wheel(Chaser& self, const ChaseScene& scene, const Percept& percept);

/// A passenger only decides when to get out.
Input ride_along(const ChaseScene& scene);

}  // namespace lockstep
