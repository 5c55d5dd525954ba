#pragma once

// OpenStreetMap to a level. docs/city/import.md says what is kept and why.

#include <filesystem>

#include "core/world/level/level.h"
#include "tools/city/import/report.h"

namespace lockstep::osm {

struct Imported {
  Level level;
  Report report;
};

/// The level is named after the file. Throws `Error` for a map that cannot be read or has no roads.
Imported import_map(const std::filesystem::path& file, Side drive_on);

}  // namespace lockstep::osm
