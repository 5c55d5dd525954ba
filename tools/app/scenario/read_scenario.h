#pragma once

// Reads scenario files.

#include <filesystem>
#include <string_view>

#include "replayer/playback/scenario.h"

namespace lockstep {

/// Whether reading a scenario also starts it once, to be sure that it can start.
enum class TrialStart { yes, no };

/// Reads a scenario of any game. Whatever is wrong is an `Error` of the form
/// `file:line:column: cause`.
Scenario read_scenario(const Game& game, const std::filesystem::path& file,
                       TrialStart trial = TrialStart::yes);

/// Like `read_scenario`, for a command that cannot take one with `[run]`.
Scenario read_game_scenario(const Game& game, const std::filesystem::path& file);

/// Like `read_scenario`, from text. `file` is used in errors and to resolve relative paths.
Scenario parse_scenario(const Game& game, std::string_view text, const std::filesystem::path& file,
                        TrialStart trial = TrialStart::yes);

/// Throws a `FieldError` at `path` unless a run may last this long: from one tick to thirty days.
void check_length(double seconds, TickRate rate, const std::string& path);

}  // namespace lockstep
