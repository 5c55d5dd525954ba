#include "replayer/metrics/metric_values.h"

#include <algorithm>
#include <tuple>

#include "replayer/metrics/default_metrics.h"

namespace lockstep {

const MetricValue* MetricSummary::find(std::string_view group, std::string_view name,
                                       std::string_view class_name) const {
  const auto found = std::ranges::find_if(values, [&](const MetricValue& each) {
    return each.name == name && each.group == group && each.class_ == class_name;
  });
  return found != values.end() ? &*found : nullptr;
}

void MetricSummary::add_speed_values(const MetricSpec& row) {
  const auto& source = std::get<metric_source::SpeedTracker>(row.source);
  const MetricName parts = split_metric_name(row.name);
  const bool each_kind = parts.group == "*";
  for (const MetricGroup& group : groups) {
    if (!each_kind && (group.kind != source.kind.view() || !group.class_.empty())) {
      continue;
    }
    for_each_field(group.figures, [&]<class T>(std::string_view figure, const T& value) {
      if (figure == source.figure) {
        values.push_back({each_kind ? group.kind : std::string(parts.group), group.class_,
                          std::string(parts.name), row.unit, static_cast<double>(value),
                          std::is_integral_v<T>});
      }
    });
  }
}

void MetricSummary::drop_redefined(const std::vector<MetricDeclaration>& rows) {
  std::erase_if(values, [&](const MetricValue& value) {
    const auto source_in = [&](const std::vector<MetricDeclaration>& all) {
      MetricDeclaration found;
      for (const MetricDeclaration& row : all) {
        found = row.has_source() && names_metric(row.name, value.full_name()) ? row : found;
      }
      found.better.reset();
      found.margin.reset();
      return pack(found);
    };
    return source_in(declared) != source_in(rows);
  });
}

void MetricSummary::sort_values() {
  std::ranges::stable_sort(
      values, {}, [](const MetricValue& each) { return std::tie(each.group, each.class_); });
}

MetricSummary summary_of_speeds(std::vector<MetricGroup> groups) {
  MetricSummary summary{std::move(groups)};
  for (const MetricSpec& row : default_metrics()) {
    if (std::holds_alternative<metric_source::SpeedTracker>(row.source)) {
      summary.add_speed_values(row);
    }
  }
  summary.sort_values();
  return summary;
}

}  // namespace lockstep
