#pragma once

#include "tools/app/cli/command.h"

namespace lockstep {

/// For `accept NAME --from FILE`: writes `scenarios/NAME.toml`, and a copy of the recording for its
/// inputs. It replaces nothing, and writes nothing unless the scenario gives the recorded run.
/// Returns the files.
std::vector<std::string> write_session_scenario(const Invocation& invocation,
                                                const std::filesystem::path& root);

}  // namespace lockstep
