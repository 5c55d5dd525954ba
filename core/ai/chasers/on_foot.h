#pragma once

#include "core/ai/chasers/chaser.h"

namespace lockstep::chasers {

/// Where a chaser on foot goes in its mode, and where it looks.
Input act_on_foot(Chaser& self, const ChaserContext& context, const Perception& perception);

}  // namespace lockstep::chasers
