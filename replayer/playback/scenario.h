#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "recorder/capture.h"
#include "replayer/gate/expectations.h"
#include "replayer/playback/playback.h"

namespace lockstep {

/// A run to make, and what must be true of it. tools/app/scenario reads one from TOML.
struct Scenario {
  std::string description;
  RunSpec spec;
  Tick ticks = 0;
  /// The recording that gives each tick's input; empty when the game's script does.
  std::filesystem::path inputs;
  Expectations expectations;
  std::vector<std::filesystem::path> files;  ///< the TOML files that it was read from
};

/// Builds a scenario from a recording's spec, inputs and intact length. Any `Error` names the file.
Scenario scenario_from_recording(const std::filesystem::path& recording, const Game& game);

/// Returns a recording's inputs from tick 1, and none once they run out. An empty path gives no
/// source.
InputSource recorded_inputs(const std::filesystem::path& recording);

/// Returns the script for the scenario's players in `run`, which is at tick 0, or null for none.
std::unique_ptr<Script> script_of(const Game& game, const Scenario& scenario, const Run& run);

struct RecordResult {
  MetricSummary summary;
  std::vector<std::string> failures;  ///< of expectations
};

/// Plays the scenario into a capture that is at tick 0, and finishes the recording. `keep_going` is
/// called before each step. If it returns false, the recording is finished early but is valid.
RecordResult record_scenario(const Game& game, const Scenario& scenario, Capture& capture,
                             const std::function<bool(Tick)>& keep_going);

}  // namespace lockstep
