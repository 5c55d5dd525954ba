#pragma once

#include "core/ai/chasers/chaser.h"

namespace lockstep {

/// Whether it has fired all its rounds, and fights with its fists.
bool is_down_to_fists(const Chaser& self, const ChaseScene& scene);

/// Adds to `input` the slot that it holds, and in a chase its aim and its trigger.
void use_weapon(Input& input, const Chaser& self, const ChaseScene& scene, const Percept& percept);

}  // namespace lockstep
