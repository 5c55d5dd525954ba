#pragma once

#include "core/ai/chasers/chaser.h"

namespace lockstep {

/// Looks and listens, and brings the chaser's memory up to date.
Percept take_notice(Chaser& self, const ChaseScene& scene);

}  // namespace lockstep
