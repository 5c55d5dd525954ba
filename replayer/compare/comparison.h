#pragma once

// Compares two builds or two recordings, for `diff`. Running is separate from judging, so a
// scenario's seeds can run on different machines and be judged together.

#include <filesystem>
#include <span>

#include "replayer/compare/metric_diff.h"
#include "replayer/compare/runner_pair.h"
#include "replayer/frames/stored_source.h"

namespace lockstep {

struct InputChange {
  Tick tick = 0;
  std::vector<FieldChange> fields;
};

/// Why a build could not run a scenario of a suite.
struct ScenarioFailure {
  bool is_base = false;
  std::string what;
  LOCKSTEP_FIELDS(is_base, what)
};

struct Comparison {
  std::string name;
  BuildIdentity base_build;
  BuildIdentity head_build;
  std::vector<TuningChange> tuning;
  Tick ticks =
      0;  ///< of a scenario's runs, or 0 if they end by themselves; of files, those compared
  TickRate rate{};
  std::optional<Divergence> divergence;
  std::uint64_t seed = 0;      ///< of the run that `divergence` is from
  std::string look;            ///< the command that views that run, without `--tick`
  std::string blame{};         ///< the command that finds the write
  std::vector<RunPair> pairs;  ///< of a scenario, by rising seed; none for recordings
  std::vector<MetricRule> rules{};
  std::optional<ScenarioFailure> failure{};  ///< there are then no pairs
  std::vector<std::string> notes{};          ///< caveats about how it was run
  MetricDiff judgement;
  std::vector<std::string> damage;  ///< "a.replay is cut short at byte 812"
  // Only two recordings can differ in these.
  std::vector<FieldChange> setup;
  std::optional<InputChange> inputs;

  [[nodiscard]] bool is_of_scenario() const { return !pairs.empty() || failure; }

  /// Sets the builds, the rate and the tuning.
  void describe(const Header& base, const Header& head);

  /// Sets the divergence of a recording, and the verdict that follows from it.
  void conclude(std::optional<Divergence> found);

  void note_damage(const std::filesystem::path& file, const Ending& ending);
};

/// Returns the first pair whose observations differ, else the first whose state does, else null.
const RunPair* first_differing_pair(const std::vector<RunPair>& pairs);

/// Merges two comparisons of one scenario, as if one had run the seeds of both.
Comparison joined(Comparison a, Comparison b);

/// Judges all comparisons of scenarios, as one family of statistical tests.
void judge_comparisons(std::span<Comparison> comparisons, const Criteria& criteria);

/// Runs a recording's seed and inputs on both builds. Its stored hashes play no part. If the builds
/// are timed, their cost is judged over `repeats` runs.
Comparison compare_on_recording(const Builds& builds, const std::filesystem::path& file,
                                const Criteria& criteria, std::size_t repeats);

/// Compares two recordings or two traces, from their first frames to their ends. The fields of
/// recordings are diffed at the divergent tick if `game` reproduces both runs, and otherwise at the
/// next keyframe that they share.
Comparison compare_stored_runs(const Game& game, StoredSource& base, StoredSource& head,
                               double epsilon = 0.0);

}  // namespace lockstep
