#pragma once

#include <filesystem>
#include <string_view>

namespace lockstep {

/// Refuses, in one quick pass, a text that would cost the TOML parser too much stack, time or
/// memory. It throws an `Error` with the file and the line, and leaves the syntax to the parser.
void check_toml_limits(std::string_view text, const std::filesystem::path& file);

}  // namespace lockstep
