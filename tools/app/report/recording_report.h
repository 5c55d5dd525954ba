#pragma once

// Describes the contents of a recording without running it.

#include <filesystem>
#include <string>

#include "core/contract/value.h"
#include "replayer/frames/stored_source.h"

namespace lockstep {

/// Describes the header, the length and the keyframes. Reads the file to its end.
Value header_json(StoredSource& run);
std::string header_text(const Value& json);

/// Returns a line `path = value` for each field, at any depth.
std::string fields_text(const Value& value, const std::string& path);

/// Returns the text beside a golden. It depends on the recording alone and leaves out the build, so
/// it changes exactly when the run does.
std::string golden_text(const std::filesystem::path& recording);

}  // namespace lockstep
