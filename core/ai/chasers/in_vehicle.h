#pragma once

// What a chaser does in a car.

#include "core/ai/chasers/chaser.h"

namespace lockstep::chasers {

/// Returns the input of a chaser who drives: toward its mode's goal, or stopping to get out.
Input act_as_driver(Chaser& self, const ChaserContext& context, const Perception& perception);

/// Returns the input of a passenger, who only decides when to get out.
Input act_as_passenger(const ChaserContext& context);

}  // namespace lockstep::chasers
