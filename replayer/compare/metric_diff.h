#pragma once

// Decides whether the metrics of paired runs are better, worse or shown to be no worse.
// docs/reference/verdicts.md describes the method.

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "replayer/compare/confidence_interval.h"
#include "replayer/compare/diff_verdict.h"
#include "replayer/compare/run_pair.h"

namespace lockstep {

struct Criteria {
  /// That no metric of the whole report is wrongly said to have moved. Also, for each metric, that
  /// no more than its stated loss could hide.
  double confidence = 0.95;
  /// Overrides of the table's margins. The lookup tries `KIND.NAME`, then `NAME`, then the empty
  /// name.
  std::map<std::string, MetricMargin, std::less<>> margins{};
  bool proving = false;  ///< whether seeds are added until there is a verdict
};

struct MetricChange {
  std::string name;
  std::string unit{};
  MetricDirection better = MetricDirection::none;
  std::optional<double> base{};  ///< the mean over the seeds
  std::optional<double> head{};
  std::optional<ConfidenceInterval> interval{};  ///< of head minus base
  std::optional<double> margin{};
  std::optional<double> could_hide{};  ///< the largest loss that the seeds leave possible
  std::size_t pairs = 0;               ///< the seeds that have it on both sides
  std::uint64_t worst_seed = 0;        ///< the one with the largest loss
  bool is_alias = false;               ///< a counter that repeats a declared metric
  bool is_count = false;
  std::size_t differing = 0;  ///< the seeds on which the builds differ in it
  DiffVerdict verdict = DiffVerdict::unpaired;
  LOCKSTEP_FIELDS(name, unit, better, base, head, interval, margin, could_hide, pairs, worst_seed,
                  is_alias, is_count, differing, verdict)

  [[nodiscard]] bool is_judged() const { return verdict > DiffVerdict::ignored && !is_alias; }
  [[nodiscard]] bool is_no_worse() const { return could_hide && margin && *could_hide <= *margin; }
  [[nodiscard]] bool has_moved() const {
    return verdict == DiffVerdict::improved || verdict == DiffVerdict::changed ||
           verdict == DiffVerdict::regressed;
  }
};

/// An expectation that holds less often in the head.
struct BrokenExpectation {
  std::string failure;  ///< on `seed`
  std::uint64_t seed = 0;
  std::uint64_t base_failures = 0;
  std::uint64_t head_failures = 0;
  LOCKSTEP_FIELDS(failure, seed, base_failures, head_failures)
};

struct MetricDiff {
  DiffVerdict verdict = DiffVerdict::identical;
  std::vector<MetricChange> metrics{};
  std::vector<std::string> notes{};  ///< caveats for the reader
  std::vector<BrokenExpectation> broken{};
  std::vector<BrokenExpectation> suspect{};  ///< fail in the head alone, too seldom for a verdict
  bool is_one_run = false;   ///< whether the runs differ, and every seed gives the same two
  bool is_no_worse = false;  ///< whether every metric is shown to be
  bool is_settled = false;   ///< whether more seeds would be wasted
  LOCKSTEP_FIELDS(verdict, metrics, notes, broken, suspect, is_one_run, is_no_worse, is_settled)
};

/// Judges each metric over the pairs. The risk of a false alarm is divided among `scenarios`, those
/// of the report in which there is something to judge.
MetricDiff compare_paired_metrics(std::span<const RunPair> pairs, std::span<const MetricRule> rules,
                                  const Criteria& criteria, std::size_t scenarios = 1);

/// Compares the metrics of a single pair of runs. Each is `identical` or `changed`. A metric that
/// one side's build did not measure is `unpaired`.
std::vector<MetricChange> compare_metrics(const MetricSummary& base, const MetricSummary& head,
                                          std::span<const MetricRule> rules);

}  // namespace lockstep
