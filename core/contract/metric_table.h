#pragma once

// What a game measures, and what "better" means for it. One table drives summaries, expectations,
// `metrics`, `diff` and the reports. docs/reference/metrics.md is the manual.

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/contract/observation.h"

namespace lockstep {

/// Which way a metric is better. With `same`, any shift is worse. With `none`, a shift is reported
/// as `changed`. With `ignore`, the metric is never judged, and a counter is left out.
LOCKSTEP_ENUM(MetricDirection, none, lower, higher, same, ignore)

/// A loss too small to matter: the larger of an amount and a share of the base's mean.
struct MetricMargin {
  double amount = 0.0;  ///< in the metric's unit
  double share = 0.0;
  LOCKSTEP_FIELDS(amount, share)
};

/// The ways to measure a run. All work from observations alone. An empty name matches anything.
namespace metric_source {

/// A counter's last value, summed over its owners.
struct LastValue {
  Name counter;
};

/// Whose kind an event counts for, in a metric that has a value for each kind.
enum class Owner { subject, other, both };

/// The number of matching events.
struct Events {
  std::vector<Name> types;
  Name kind{};  ///< of the subject
  Name detail{};
  bool sum_values = false;  ///< add up their `value`s instead of counting them
  Owner owner = Owner::subject;
  /// Sees each event that matches so far. It may edit the event, and returns whether it counts.
  std::function<bool(Event&, const Observation&)> select{};
};

/// The seconds until the first matching event, or the run's length if there is none.
struct TimeToEvent {
  Events events;
};

/// The seconds until a condition first holds, or the run's length if it never does.
struct TimeUntil {
  std::function<bool(const Observation&)> condition;
};

/// A spell is one entity's unbroken stay in the modes.
enum class Statistic { total, mean_spell, longest_spell, mean_speed };

/// The seconds that entities spend in some modes, or their mean speed there.
struct TimeInMode {
  std::vector<Name> modes;
  Name kind{};
  std::optional<Form> form{};
  std::optional<float> slower_than{};  ///< m/s
  double grace = 0.0;                  ///< s at the start of each spell that do not count
  Statistic statistic = Statistic::total;
  Name except_role{};  ///< entities of this role do not count
};

/// A figure of the vehicles' measured speeds, such as `accel_p99`.
struct SpeedTracker {
  std::string figure;
  Name kind{};  ///< needed unless the metric has a value for each kind
};

/// 1 in a run where the kind has a vehicle. Only `diff` shows it, and only if it differs.
struct Presence {};

}  // namespace metric_source

/// One row of the table.
struct MetricSpec {
  /// `units_lost`, `guard.alarms`, or `*.deaths` for a value for each kind. A row without a source
  /// sets the direction and the margin of the metrics that it names, such as `counter.score`,
  /// `parked.*` or `counter.*`. Of the rows that name a metric, the last one decides.
  std::string name;
  std::variant<std::monostate, metric_source::LastValue, metric_source::Events,
               metric_source::TimeToEvent, metric_source::TimeUntil, metric_source::TimeInMode,
               metric_source::SpeedTracker, metric_source::Presence>
      source{};
  MetricDirection better = MetricDirection::none;
  std::optional<MetricMargin> margin{};  ///< 5% if no row gives one
  std::string unit{};                    ///< a `share` is shown in per cent
  /// A `*.` metric has a value for each kind that the run has in this form, even if that is 0.
  Form kinds_of = Form::vehicle;
  Name only_with{};  ///< a kind: runs without it lack this metric, unless its events occur
};

using MetricTable = std::vector<MetricSpec>;

}  // namespace lockstep
