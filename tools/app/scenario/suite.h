#pragma once

// Finds a project's scenarios and pairs each with its golden.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "replayer/playback/scenario.h"

namespace lockstep {

/// One name under `scenarios/` or `goldens/`. Either file may be missing.
struct SuiteEntry {
  std::string name;  ///< its path below the folder, without the extension
  std::filesystem::path golden;
  std::optional<Scenario> scenario{};
  std::string error{};           ///< why a scenario that exists could not be read
  std::filesystem::path file{};  ///< of the scenario, if there is one
};

/// Reads the entries of `root` that `names` pick, or all of them, in the order of their names. A
/// name may also be a folder, a file's path or a pattern with `*`, and may leave out its folder if
/// it is unique. Throws `Error` when there is no scenario, or when a name picks nothing. No
/// scenario is started, so the game under test does not run in this process.
std::vector<SuiteEntry> read_suite(const Game& game, const std::filesystem::path& root,
                                   const std::vector<std::string>& names);

/// Returns the scenarios, levels and recordings that the suite reads.
std::vector<std::filesystem::path> files_of(const std::vector<SuiteEntry>& suite);

/// Returns the total length of the suite's scenarios.
std::uint64_t ticks_in(const std::vector<SuiteEntry>& suite);

}  // namespace lockstep
