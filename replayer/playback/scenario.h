#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "recorder/capture.h"
#include "replayer/gate/expectation_checker.h"
#include "replayer/playback/playback.h"

namespace lockstep {

/// A command or a script's step that the scenario sets a time for, and that its recorded inputs do
/// not already hold.
struct TimedCommandPlace {
  std::string where;  ///< `file:line:column: path`
  Tick tick = 0;
};

/// A run to make, and what must be true of it. tools/app/scenario reads one from TOML.
struct Scenario {
  std::string description;
  RunSpec spec;
  Tick ticks = 0;
  /// The recording that gives each tick's input; empty when the game's script does.
  std::filesystem::path inputs;
  Expectations expectations;
  std::vector<std::filesystem::path> files;  ///< the TOML files that it was read from
  std::vector<TimedCommandPlace> commands{};
};

/// Returns a line for each of the scenario's commands that will never run, with the reason.
std::vector<std::string> commands_never_run(const Scenario& scenario);

/// Returns those lines, and one for each expectation that the finished run failed.
std::vector<std::string> failures_of(const Scenario& scenario, const ExpectationChecker& checker,
                                     const MetricSummary& summary);

/// Builds a scenario from a recording's spec, inputs and intact length. Any `Error` names the file.
Scenario scenario_from_recording(const std::filesystem::path& recording, const Game& game);

/// Returns a recording's inputs from tick 1, and none once they run out. An empty path gives no
/// source.
InputSource recorded_inputs(const std::filesystem::path& recording);

/// Returns the script for the scenario's players in `run`, which is at tick 0, or null for none.
std::unique_ptr<Script> script_of(const Game& game, const Scenario& scenario, const Run& run);

struct RecordResult {
  MetricSummary summary;
  std::vector<std::string> failures;  ///< of expectations, and of commands that never ran
};

/// Plays the scenario into a capture that is at tick 0, and finishes the recording. `keep_going` is
/// called before each step. If it returns false, the recording is finished early but is valid.
RecordResult record_scenario(const Game& game, const Scenario& scenario, Capture& capture,
                             const std::function<bool(Tick)>& keep_going);

}  // namespace lockstep
