#pragma once

// Goldens store no tuning defaults. One text file at the top of their folder holds those of the
// last `accept`, so that a report can say which have changed since. No verdict depends on it.

#include <filesystem>
#include <string>
#include <string_view>

#include "core/contract/tuning.h"

namespace lockstep {

inline constexpr std::string_view golden_tuning_file = "tuning.ini";

std::string golden_tuning_text(const TuningOverrides& defaults);

/// Reads the nearest such file in a golden's folder or above it. Returns no numbers if there is
/// none, and skips lines that are not its own, such as the markers of a merge conflict.
TuningOverrides read_golden_tuning(const std::filesystem::path& golden);

}  // namespace lockstep
