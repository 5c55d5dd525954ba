#pragma once

#include <cmath>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "recorder/capture.h"
#include "replayer/gate/expectation_checker.h"
#include "replayer/playback/playback.h"
#include "replayer/programs/program.h"

namespace lockstep {

/// A command or a script's step that the scenario sets a time for, and that its recorded inputs do
/// not already hold.
struct TimedCommandPlace {
  std::string where;  ///< `file:line:column: path`
  Tick tick = 0;
};

/// The key `seeds`: expectations must hold on a share of these seeds, from the scenario's own.
struct SeedShare {
  std::uint32_t count = 0;
  double share = 1.0;
  LOCKSTEP_FIELDS(count, share)
  LOCKSTEP_REQUIRED(count)

  /// Returns on how many. The margin keeps 0.7 of 10 from rounding up to 8.
  [[nodiscard]] std::uint32_t needed() const {
    return static_cast<std::uint32_t>(std::max(std::ceil(share * count - 1e-9), 1.0));
  }
};

/// A run to make, and what must be true of it. tools/app/scenario reads one from TOML.
struct Scenario {
  std::string description;
  RunSpec spec;
  Tick ticks = 0;  ///< 0 for a program, which ends by itself
  /// The recording that gives each tick's input; empty when the game's script does.
  std::filesystem::path inputs;
  Expectations expectations;
  std::vector<std::filesystem::path> files;  ///< the TOML files that it was read from
  std::vector<TimedCommandPlace> commands{};
  std::vector<MetricDeclaration> metrics{};  ///< its `[metrics]`
  bool random_players = false;               ///< whether they replace the script and `inputs`
  std::optional<SeedShare> seeds{};          ///< set when it has no golden
  TickRate rate{};                           ///< a program's is known only from its trace
  std::optional<ScenarioProgram> program{};  ///< set when it runs that, and not the linked game
};

/// Returns the rate of the scenario's runs, if it is known before them.
inline std::optional<TickRate> known_rate(const Scenario& scenario) {
  return scenario.program ? std::nullopt : std::optional(scenario.rate);
}

/// Returns the game whose tuning and metrics apply: `linked`, unless the scenario runs a program.
const Game& game_of(const Scenario& scenario, const Game& linked);

/// Returns a line for each of the scenario's commands that will never run, with the reason.
std::vector<std::string> commands_never_run(const Scenario& scenario);

/// Observes a scenario's run, and reports its failed expectations and its commands that did not
/// run.
class ScenarioChecker {
 public:
  /// `scenario` must outlive the checker.
  explicit ScenarioChecker(const Scenario& scenario);

  void observe(Tick tick, const Observation& seen);

  [[nodiscard]] std::vector<std::string> failures(const MetricSummary& summary) const;

  /// Returns a line for each command that the game refused, unless a rule is about refusals. That
  /// is no failure, since a scenario may check a refusal by its effect.
  [[nodiscard]] const std::vector<std::string>& refusals() const { return refusals_; }

 private:
  const Scenario& scenario_;
  ExpectationChecker expectations_;
  std::multimap<Tick, std::string> watched_;  ///< the commands' places, by the tick that runs them
  std::vector<std::string> refusals_;
};

/// Builds a scenario from a recording's spec, inputs and intact length. Any `Error` names the file.
Scenario scenario_from_recording(const std::filesystem::path& recording, const Game& game);

/// Returns a recording's inputs from tick 1, and none once they run out. An empty path gives no
/// source.
InputSource recorded_inputs(const std::filesystem::path& recording);

/// Returns the script for the scenario's players in `run`, which is at tick 0, or null for none.
std::unique_ptr<Script> script_of(const Game& game, const Scenario& scenario, const Run& run);

/// Returns the game's random players for `run`, which is at tick 0. Throws `Error` if it has none.
std::unique_ptr<Script> random_players_of(const Game& game, const Run& run, std::uint64_t seed);

/// Returns the scenario as random players play it. Its expectations are about its own players, so
/// they are dropped.
Scenario with_random_players(Scenario scenario, const Game& game);

struct RecordResult {
  MetricSummary summary;
  std::vector<std::string> failures;    ///< of expectations, and of commands that never ran
  std::vector<std::string> warnings{};  ///< of refused commands, or of a trace
  bool is_cut_short = false;            ///< by a step that the game could not make
  Tick ticks = 0;
  TickRate rate{};
};

/// Is shown each tick of a run that is being recorded, from 0. If it returns false, the recording
/// is finished early but is valid.
using KeepGoing = std::function<bool(Tick, const Observation&)>;

/// Plays the scenario into `file`, and closes it. The file is published as soon as it holds a run,
/// so a failure leaves the part before it. `on_wait` is called while a program runs.
RecordResult record_scenario(const Game& game, const Scenario& scenario, OutputFile& file,
                             const KeepGoing& keep_going, const std::function<void()>& on_wait);

/// Plays the scenario into a golden, and closes `file`. `each_tick` may throw to stop.
RecordResult record_golden(const Game& game, const Scenario& scenario, OutputFile& file,
                           const std::function<void()>& each_tick);

/// Plays the scenario without recording it. A step that the game cannot make ends the run, and is
/// its one failure; a program that fails is a `ProgramError`. `each_tick` may throw to stop.
RecordResult play_scenario(const Game& game, const Scenario& scenario,
                           const std::function<void()>& each_tick);

}  // namespace lockstep
