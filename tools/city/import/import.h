#pragma once

// Converts an OpenStreetMap extract to a level. docs/city/import.md says what is kept and why.

#include <filesystem>

#include "core/world/level/level.h"
#include "tools/city/import/report.h"

namespace lockstep::osm {

struct ImportResult {
  Level level;
  ImportReport report;
};

/// Imports a map as a level named after the file. Throws `Error` if the map cannot be read or has
/// no roads.
ImportResult import_map(const std::filesystem::path& file, Side drive_on);

}  // namespace lockstep::osm
