#pragma once

// The metrics of a run or a speed trace. docs/reference/metrics.md defines them.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/fields.h"
#include "core/base/ids.h"
#include "core/base/vec2.h"
#include "replayer/metrics/accel_distribution.h"
#include "replayer/metrics/metric_rules.h"

namespace lockstep {

/// When and where a sample was taken. A recording knows the entity and a trace knows the line.
struct SampleLocation {
  double time = 0.0;  ///< s
  std::optional<EntityId> entity{};
  std::optional<Vec2> position{};
  std::optional<std::uint64_t> line{};
  LOCKSTEP_FIELDS(time, entity, position, line)
};

/// When and where each metric of the same name reached its worst value.
struct WorstMoments {
  std::optional<SampleLocation> accel_max;
  std::optional<SampleLocation> decel_max;
  std::optional<SampleLocation> jerk_max;
  std::optional<SampleLocation> longest_wait;
  LOCKSTEP_FIELDS(accel_max, decel_max, jerk_max, longest_wait)
};

/// The speed tracker's figures.
struct MetricValues {
  std::uint64_t samples = 0;
  double accel_p50 = 0.0;  ///< m/s², of the magnitude
  double accel_p99 = 0.0;  ///< m/s², of the magnitude
  double accel_max = 0.0;  ///< m/s²
  double decel_max = 0.0;  ///< m/s², positive
  double accel_over5_share = 0.0;
  std::uint64_t hard_flips = 0;
  double jerk_p99 = 0.0;      ///< m/s³, of the magnitude
  double jerk_max = 0.0;      ///< m/s³, of the magnitude
  double mean_speed = 0.0;    ///< m/s
  double longest_wait = 0.0;  ///< s
  LOCKSTEP_FIELDS(samples, accel_p50, accel_p99, accel_max, decel_max, accel_over5_share,
                  hard_flips, jerk_p99, jerk_max, mean_speed, longest_wait)
};

/// What the speed tracker found for the vehicles of a kind, or of one class within it.
struct MetricGroup {
  std::string kind;
  std::string class_;  ///< empty for the whole kind
  MetricValues figures;
  WorstMoments worst;
  AccelDistribution spread{};  ///< of a whole kind only
  LOCKSTEP_FIELDS(kind, class_, figures, worst, spread)
};

struct EventCount {
  std::string type;
  std::uint64_t count = 0;
  LOCKSTEP_FIELDS(type, count)
};

/// The value of one metric of the table.
struct MetricValue {
  std::string group;   ///< a kind, `counter`, or empty for a metric whose name has no dot
  std::string class_;  ///< empty for the whole kind
  std::string name;
  std::string unit;
  double value = 0.0;
  bool is_count = false;
  LOCKSTEP_FIELDS(group, class_, name, unit, value, is_count)

  [[nodiscard]] std::string full_name() const { return field_path(group, name); }
};

struct MetricSummary {
  std::vector<MetricGroup> groups;            ///< by name, each kind before its classes
  std::vector<EventCount> events{};           ///< by name
  std::vector<MetricValue> values{};          ///< by group and class, then in the table's order
  std::vector<MetricDeclaration> declared{};  ///< the rows that the scenario added
  LOCKSTEP_FIELDS(groups, events, values, declared)

  /// Returns null if the run lacks the metric.
  [[nodiscard]] const MetricValue* find(std::string_view group, std::string_view name,
                                        std::string_view class_name = {}) const;

  /// Adds the values of a row whose source is the speed tracker, from `groups`.
  void add_speed_values(const MetricSpec& row);

  /// Drops the values that a scenario with these rows would measure in another way.
  void drop_redefined(const std::vector<MetricDeclaration>& rows);

  /// Puts `values` in their order, once all are added.
  void sort_values();
};

/// Returns the summary of a speed trace, which has the default table's speed figures alone.
MetricSummary summary_of_speeds(std::vector<MetricGroup> groups);

}  // namespace lockstep
