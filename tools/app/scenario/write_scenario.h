#pragma once

#include <string>

#include "replayer/playback/scenario.h"

namespace lockstep {

/// Quotes text for TOML.
std::string toml_string(std::string_view text);

/// Returns the TOML of a scenario that plays recorded inputs: its description, seed, length, setup
/// and tuning. `inputs` is the path to write for them. Keys that have their default are left out.
std::string scenario_toml(const Game& game, const Scenario& scenario, const std::string& inputs);

}  // namespace lockstep
