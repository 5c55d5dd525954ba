#include "tools/app/report/metrics_report.h"

#include <fmt/format.h>

#include "tools/app/report/json.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {
namespace {

/// Returns the fields of a record that have a value, at any depth.
Value::Record present(const Value& record) {
  Value::Record fields;
  for (const auto& [name, value] : *record.as<Value::Record>()) {
    if (value.as<Value::Record>() != nullptr) {
      fields.push_back(entry(name, present(value)));
    } else if (value.as<std::monostate>() == nullptr) {
      fields.push_back({name, value});
    }
  }
  return fields;
}

Value::Record group_json(const MetricGroup& group) {
  Value::Record fields = present(to_value(group.figures));
  fields.push_back(entry("worst", present(to_value(group.worst))));
  return fields;
}

std::vector<MetricGroup> classes_of(const MetricGroup& kind, const MetricSummary& summary) {
  std::vector<MetricGroup> classes;
  for (const MetricGroup& group : summary.groups) {
    if (group.kind == kind.kind && !group.class_.empty()) {
      classes.push_back(group);
    }
  }
  return classes;
}

std::string_view unit_of(std::string_view metric) {
  if (metric.ends_with("_share")) {
    return "%";
  }
  if (metric.starts_with("accel_") || metric.starts_with("decel_")) {
    return "m/s²";
  }
  if (metric.starts_with("jerk_")) {
    return "m/s³";
  }
  return metric.ends_with("_speed") ? "m/s" : metric.ends_with("_wait") ? "s" : "";
}

std::string figure_text(std::string_view metric, const Value& value) {
  if (const auto* real = value.as<double>()) {
    return unit_of(metric) == "%" ? fmt::format("{:.3f}", *real * 100)
                                  : fmt::format("{:.2f}", *real);
  }
  return to_text(value);
}

Row moment_row(std::string_view metric, const MetricValues& figures, const SampleLocation& moment) {
  Row row{
      fmt::format("worst {}", metric),
      fmt::format("{} {}", figure_text(metric, *to_value(figures).field(metric)), unit_of(metric)),
      fmt::format("at {:.2f} s", moment.time)};
  if (moment.entity) {
    row.push_back(fmt::format("entity {}", index_of(*moment.entity)));
  }
  if (moment.position) {
    row.push_back(fmt::format("at [{:.1f}, {:.1f}]", moment.position->x, moment.position->z));
  }
  if (moment.line) {
    row.push_back(fmt::format("line {}", *moment.line));
  }
  return row;
}

std::string kind_text(const MetricGroup& kind, const std::vector<MetricGroup>& classes) {
  std::vector<Row> rows{{kind.kind, "", "all"}};
  for (const MetricGroup& group : classes) {
    rows[0].push_back(group.class_);
  }
  for (const auto& [metric, value] : present(to_value(kind.figures))) {
    rows.push_back({"  " + metric, std::string(unit_of(metric)), figure_text(metric, value)});
    for (const MetricGroup& group : classes) {
      rows.back().push_back(figure_text(metric, *to_value(group.figures).field(metric)));
    }
  }
  std::vector<Row> worst;
  for_each_field(kind.worst,
                 [&](std::string_view metric, const std::optional<SampleLocation>& moment) {
                   if (moment) {
                     worst.push_back(moment_row(metric, kind.figures, *moment));
                   }
                 });
  return table_text(rows, "") + table_text(worst);
}

}  // namespace

Value metrics_json(const MetricSummary& summary) {
  Value::Record kinds;
  for (const MetricGroup& kind : summary.groups) {
    if (kind.class_.empty()) {
      Value::Record classes;
      for (const MetricGroup& group : classes_of(kind, summary)) {
        classes.push_back(entry(group.class_, group_json(group)));
      }
      Value::Record fields = group_json(kind);
      fields.push_back(entry("classes", classes));
      kinds.push_back(entry(kind.kind, fields));
    }
  }
  return {std::move(kinds)};
}

std::string metrics_text(const MetricSummary& summary) {
  std::string text;
  for (const MetricGroup& kind : summary.groups) {
    if (kind.class_.empty()) {
      text += text.empty() ? "" : "\n";
      text += kind_text(kind, classes_of(kind, summary));
    }
  }
  return text.empty() ? "no vehicles\n" : text;
}

std::string metrics_lines(const MetricSummary& summary) {
  std::vector<Row> rows;
  for (const MetricGroup& kind : summary.groups) {
    if (kind.class_.empty()) {
      for (const auto& [metric, value] : present(to_value(kind.figures))) {
        rows.push_back({field_path(kind.kind, metric),
                        fmt::format("{} {}", figure_text(metric, value), unit_of(metric))});
      }
    }
  }
  return table_text(rows);
}

}  // namespace lockstep
