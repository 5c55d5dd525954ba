#pragma once

#include "core/ai/chasers/chaser.h"

namespace lockstep::chasers {

/// Where a chaser drives in its mode, and when it gets out.
Input act_as_driver(Chaser& self, const ChaserContext& context, const Perception& perception);

/// A passenger only decides when to get out.
Input act_as_passenger(const ChaserContext& context);

}  // namespace lockstep::chasers
