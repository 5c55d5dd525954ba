#pragma once

// Compares two builds or two recordings, for `diff`. Running is separate from judging, so a
// scenario's seeds can run on different machines and be judged together.

#include <filesystem>
#include <functional>
#include <span>

#include "replayer/compare/metric_diff.h"

namespace lockstep {

struct InputChange {
  Tick tick = 0;
  std::vector<FieldChange> fields;
};

struct Comparison {
  std::string name;
  BuildIdentity base_build;
  BuildIdentity head_build;
  std::vector<TuningChange> tuning;
  Tick ticks = 0;  ///< of a scenario's runs; of recordings, those compared
  std::optional<Divergence> divergence;
  std::uint64_t seed = 0;      ///< of the run that `divergence` is from
  std::string look;            ///< the command that views that run, without `--tick`
  std::vector<RunPair> pairs;  ///< of a scenario, by rising seed; none for recordings
  MetricDiff judgement;
  std::vector<std::string> damage;  ///< "a.replay is cut short at byte 812"
  // Only two recordings can differ in these.
  std::vector<FieldChange> setup;
  std::optional<InputChange> inputs;

  /// Sets the builds and the tuning.
  void describe(const Header& base, const Header& head);

  /// Sets the divergence of a recording, and the verdict that follows from it.
  void conclude(std::optional<Divergence> found);

  void note_damage(const std::filesystem::path& file, const Ending& ending);
};

/// The builds to compare. Each thread makes runners of its own.
struct Builds {
  std::function<std::unique_ptr<Runner>()> base;
  std::function<std::unique_ptr<Runner>()> head;
  TuningOverrides head_overrides;
};

struct SeedPlan {
  std::vector<std::uint64_t> seeds;
  std::size_t jobs = 0;            ///< 0 means one per core
  std::function<void()> progress;  ///< called after each seed, on any thread
};

/// Runs each seed on both builds, then locates the divergence of the first pair that differs. The
/// metrics are judged later, by `compare_metrics_jointly`.
Comparison compare_on_seeds(const Builds& builds, const Scenario& scenario, const SeedPlan& plan);

/// Merges two comparisons of one scenario, as if `compare_on_seeds` had run the seeds of both.
Comparison joined(Comparison a, Comparison b);

/// Judges the metrics of all comparisons that have pairs, as one family of statistical tests.
void compare_metrics_jointly(std::span<Comparison> comparisons, const Criteria& criteria);

/// Runs a recording's seed and inputs on both builds. Its stored hashes play no part.
Comparison compare_on_recording(const Game& game, const Builds& builds,
                                const std::filesystem::path& file);

/// Compares two recording files. Fields are diffed at the divergent tick if `game` reproduces both
/// runs, and otherwise at the next keyframe that they share.
Comparison compare_recordings(const Game& game, const std::filesystem::path& base,
                              const std::filesystem::path& head);

}  // namespace lockstep
