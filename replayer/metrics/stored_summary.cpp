#include "replayer/metrics/stored_summary.h"

#include <algorithm>

#include "replayer/compare/schema_projection.h"

namespace lockstep {
namespace {

struct StoredGroup {
  std::string kind;
  std::string class_;
  DefaultFigures figures;
  WorstMoments worst;
  AccelDistribution spread;
  LOCKSTEP_FIELDS(kind, class_, figures, worst, spread)
};

struct StoredSummary {
  std::vector<StoredGroup> groups;
  std::vector<EventCount> events;
  std::vector<MetricValue> values;
  std::vector<MetricDeclaration> declared;
  bool figures_are_values = true;  ///< whether `values` leaves out what the groups' figures hold
  LOCKSTEP_FIELDS(groups, events, values, declared, figures_are_values)
};

/// Returns the values that a group's figures stand for.
std::vector<MetricValue> values_in(const StoredGroup& group) {
  static const MetricTable table = default_metrics();
  std::vector<MetricValue> values;
  for_each_field(group.figures, [&]<class T>(std::string_view name, const T& figure) {
    if (const std::optional<double> value(figure); value) {
      values.push_back({group.kind, group.class_, std::string(name),
                        std::ranges::find(table, field_path("*", name), &MetricSpec::name)->unit,
                        *value, !std::same_as<T, double>});
    }
  });
  return values;
}

}  // namespace

DefaultFigures default_figures(const MetricSummary& summary, std::string_view kind,
                               std::string_view class_name) {
  DefaultFigures figures;
  for_each_field(figures, [&]<class T>(std::string_view name, T& figure) {
    const MetricValue* found = summary.find(kind, name, class_name);
    if constexpr (std::same_as<T, double>) {
      figure = found != nullptr ? found->value : 0.0;
    } else if (found != nullptr && found->is_count && found->value >= 0.0) {
      figure = static_cast<std::uint64_t>(found->value);
    }
  });
  return figures;
}

Document summary_document(const MetricSummary& summary) {
  StoredSummary stored{{}, summary.events, summary.values, summary.declared};
  for (const MetricGroup& group : summary.groups) {
    stored.groups.push_back({group.kind, group.class_,
                             default_figures(summary, group.kind, group.class_), group.worst,
                             group.spread});
    for (const MetricValue& value : values_in(stored.groups.back())) {
      const std::size_t held = std::erase_if(
          stored.values, [&](const MetricValue& each) { return each.fields() == value.fields(); });
      stored.figures_are_values = stored.figures_are_values && held == 1;
    }
  }
  if (!stored.figures_are_values) {  // the game has replaced a part of the default table
    stored.values = summary.values;
  }
  return to_document(stored);
}

MetricSummary brief_summary(MetricSummary summary) {
  const auto is_of_a_class = [](const auto& each) { return !each.class_.empty(); };
  std::erase_if(summary.groups, is_of_a_class);
  std::erase_if(summary.values, is_of_a_class);
  for (MetricGroup& group : summary.groups) {
    group.worst = {};
  }
  return summary;
}

std::optional<MetricSummary> stored_summary(const Ending& ending) {
  if (!ending.summary) {
    return std::nullopt;
  }
  StoredSummary stored;
  try {
    stored = read_known<StoredSummary>(*ending.summary);
  } catch (const Error& /*another shape*/) {
    return std::nullopt;
  }
  MetricSummary summary{.events = stored.events, .declared = stored.declared};
  for (const StoredGroup& group : stored.groups) {
    summary.groups.push_back({group.kind, group.class_,
                              read_known<MetricValues>(to_document(group.figures)), group.worst,
                              group.spread});
    if (stored.figures_are_values) {
      std::ranges::move(values_in(group), std::back_inserter(summary.values));
    }
  }
  std::ranges::move(stored.values, std::back_inserter(summary.values));
  summary.sort_values();
  return summary;
}

}  // namespace lockstep
