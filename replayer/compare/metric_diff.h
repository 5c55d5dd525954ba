#pragma once

// Better, worse or noise: the verdict on the metrics of paired runs. docs/reference/diff.md has the
// method.

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "replayer/compare/confidence_interval.h"
#include "replayer/compare/lockstep.h"

namespace lockstep {

/// Of a metric, a comparison, or several. The verdict on several is the last of theirs.
enum class DiffVerdict {
  unpaired,  ///< of a metric: no seed has it on both sides
  identical,
  state_only,
  changed,  ///< of a metric: it differs, and is not judged
  within_noise,
  improved,
  diverged,
  regressed,
};

std::string_view to_text(DiffVerdict verdict);

/// One seed, on both builds.
struct RunPair {
  std::uint64_t seed = 0;
  RunDigest base;
  RunDigest head;
  LOCKSTEP_FIELDS(seed, base, head)
};

struct Tolerance {
  double amount = 0.0;
  bool relative = false;  ///< whether `amount` is a share of the base's mean
};

struct Criteria {
  double confidence = 0.95;  ///< that every interval of the whole report holds
  /// In place of the defaults, by `traffic.jerk_p99`, else by `jerk_p99`, else by the empty name.
  std::map<std::string, Tolerance, std::less<>> tolerances{};
};

/// The figures that are compared: `accel_p99`...
std::vector<std::string_view> compared_metrics();

struct MetricChange {
  std::string name;              ///< `traffic.accel_p99`
  std::optional<double> base{};  ///< the mean over the seeds
  std::optional<double> head{};
  std::optional<ConfidenceInterval> interval{};  ///< of head minus base
  std::optional<double> tolerance{};
  std::size_t pairs = 0;  ///< the seeds that have it on both sides
  DiffVerdict verdict = DiffVerdict::unpaired;
  LOCKSTEP_FIELDS(name, base, head, interval, tolerance, pairs, verdict)
};

struct MetricDiff {
  DiffVerdict verdict = DiffVerdict::identical;
  std::vector<MetricChange> metrics;
  std::vector<std::string> notes;  ///< what a reader must know to trust it
  LOCKSTEP_FIELDS(verdict, metrics, notes)
};

/// The number of metrics that `compare_paired_metrics` tests on these pairs.
std::size_t count_tests(std::span<const RunPair> pairs);

/// `tests` is the number in the whole report, among which the risk of a false alarm is divided.
MetricDiff compare_paired_metrics(std::span<const RunPair> pairs, const Criteria& criteria,
                                  std::size_t tests);

/// The metrics of one pair of runs, `identical` or `changed`.
std::vector<MetricChange> compare_metrics(const MetricSummary& base, const MetricSummary& head);

}  // namespace lockstep
