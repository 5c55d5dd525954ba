#pragma once

// Decides whether the metrics of paired runs improved, regressed or differ only by noise.
// docs/reference/diff.md describes the method.

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "replayer/compare/confidence_interval.h"
#include "replayer/compare/lockstep.h"

namespace lockstep {

/// The verdict on a metric or a comparison. Several combine into the one that is listed last here.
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

/// Whether `diff` fails with this verdict. Exit statuses and headlines both follow it.
inline bool fails(DiffVerdict verdict) {
  return verdict >= DiffVerdict::diverged || verdict == DiffVerdict::state_only;
}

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
  /// Overrides of the default tolerances. The lookup tries `traffic.jerk_p99`, then `jerk_p99`,
  /// then the empty name.
  std::map<std::string, Tolerance, std::less<>> tolerances{};
};

/// Returns the names of the metrics that are compared, such as `accel_p99`.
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
  std::vector<std::string> notes;  ///< caveats for the reader
  LOCKSTEP_FIELDS(verdict, metrics, notes)
};

/// Returns the number of metrics that `compare_paired_metrics` tests on these pairs.
std::size_t count_tests(std::span<const RunPair> pairs);

/// Judges each metric over the pairs. `tests` is the number of tests in the whole report, among
/// which the risk of a false alarm is divided.
MetricDiff compare_paired_metrics(std::span<const RunPair> pairs, const Criteria& criteria,
                                  std::size_t tests);

/// Compares the metrics of a single pair of runs. Each is `identical` or `changed`.
std::vector<MetricChange> compare_metrics(const MetricSummary& base, const MetricSummary& head);

}  // namespace lockstep
