#pragma once

// Builds a run's table of metrics, and looks up how each metric is judged.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/contract/game.h"

namespace lockstep {

/// The first part of the names of the metrics that every game has.
inline constexpr std::string_view counter_group = "counter";
inline constexpr std::string_view cost_group = "cost";
inline constexpr std::string_view expectations_held = "expectations.held";

/// The group under which reports list the metrics that have none.
inline constexpr std::string_view whole_game = "game";

/// A row of a scenario's `[metrics]`. It is plain data, so that a recording can keep it.
struct MetricDeclaration {
  std::string name;
  std::optional<Name> counter{};
  std::optional<Name> event{};
  std::optional<Name> time_to{};
  std::optional<Name> mode{};
  std::optional<std::string> speed{};
  Name kind{};
  Name detail{};
  bool sum = false;
  std::optional<MetricDirection> better{};
  std::optional<MetricMargin> margin{};
  std::optional<std::string> unit{};
  LOCKSTEP_FIELDS(name, counter, event, time_to, mode, speed, kind, detail, sum, better, margin,
                  unit)

  [[nodiscard]] bool has_source() const { return counter || event || time_to || mode || speed; }
};

/// Returns the default table as the game edits it, followed by a scenario's rows. A row with a
/// source replaces any earlier row of its name. Throws `Error` for a row that cannot be measured.
MetricTable metric_table(const Game& game, std::span<const MetricDeclaration> declared = {});

/// A metric's name, split at its first dot. The group is empty if there is none.
struct MetricName {
  std::string_view group;  ///< usually a kind
  std::string_view name;
};
MetricName split_metric_name(std::string_view full_name);

/// Returns the last part of each row's name, once, for suggesting a spelling.
std::vector<std::string_view> metric_names(const MetricTable& table);

/// Whether a row's name, which may have a `*` for either part, names a metric.
bool names_metric(std::string_view pattern, std::string_view full_name);

/// What judging needs of a row. It is plain data, so that a shard can hand it to `merge`.
struct MetricRule {
  std::string pattern;
  MetricDirection better = MetricDirection::none;
  std::optional<MetricMargin> margin{};
  bool measures = false;        ///< whether the row has a source
  bool zero_if_absent = false;  ///< as for a count; a mean is just unknown
  bool is_presence = false;
  std::string counter{};     ///< `counter.NAME`, if the row reads one
  bool is_required = false;  ///< whether a comparison in which no run has it is `unmeasured`
  bool is_alias = false;     ///< a counter that is judged as the metric that reads it
  LOCKSTEP_FIELDS(pattern, better, margin, measures, zero_if_absent, is_presence, counter,
                  is_required, is_alias)
};

std::vector<MetricRule> rules_of(const MetricTable& table);

/// Returns the rules of `metric_table`. A scenario's row on a counter is required, unless the game
/// has a vocabulary to catch a misspelt one.
std::vector<MetricRule> rules_of(const Game& game, std::span<const MetricDeclaration> declared);

/// Combines the rules that name a metric.
MetricRule rule_for(std::span<const MetricRule> rules, std::string_view full_name);

}  // namespace lockstep
