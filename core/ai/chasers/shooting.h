#pragma once

#include "core/ai/chasers/chaser.h"

namespace lockstep::chasers {

/// Whether it has fired all its rounds, and fights with its fists.
bool is_out_of_ammo(const Chaser& self, const ChaserContext& context);

/// Adds to `input` the slot that it holds, and in a chase its aim and its trigger.
void use_weapon(Input& input, const Chaser& self, const ChaserContext& context,
                const Perception& perception);

}  // namespace lockstep::chasers
