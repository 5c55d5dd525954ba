#include "tools/app/report/metrics_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "replayer/metrics/default_metrics.h"
#include "replayer/metrics/metric_rules.h"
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

/// The values of one kind, or of one class of it.
struct Column {
  std::string group;
  std::string class_;
  std::vector<MetricValue> values{};
  const MetricGroup* vehicles = nullptr;
};

/// Returns each kind's columns: that of the whole kind, then one for each class.
std::vector<std::vector<Column>> columns_of(const MetricSummary& summary) {
  std::map<std::string, std::map<std::string, Column>> by_name;
  for (const MetricValue& value : summary.values) {
    const std::string group(value.group.empty() ? whole_game : value.group);
    by_name[group].try_emplace("", Column{group});
    by_name[group]
        .try_emplace(value.class_, Column{group, value.class_})
        .first->second.values.push_back(value);
  }
  for (const MetricGroup& group : summary.groups) {
    if (by_name.contains(group.kind) && by_name[group.kind].contains(group.class_)) {
      by_name[group.kind][group.class_].vehicles = &group;
    }
  }
  std::vector<std::vector<Column>> kinds;
  for (auto& [group, classes] : by_name) {
    kinds.emplace_back();
    for (auto& [name, column] : classes) {
      kinds.back().push_back(std::move(column));
    }
  }
  return kinds;
}

Value number_of(const MetricValue& value) {
  return value.is_count ? Value{static_cast<std::int64_t>(value.value)} : Value{value.value};
}

/// With `padded`, a column without vehicles still has their keys, since a script may read them from
/// every object.
Value::Record column_json(const Column& column, bool padded) {
  Value::Record fields;
  for (const MetricValue& value : column.values) {
    fields.push_back({value.name, number_of(value)});
  }
  if (padded && column.vehicles == nullptr) {
    for (const std::string_view name : DefaultFigures::field_names) {
      if (std::ranges::count(fields, name, &Value::Field::name) == 0) {
        fields.push_back({std::string(name), {std::int64_t{0}}});
      }
    }
  }
  if (padded) {
    fields.push_back(entry(
        "worst",
        present(to_value(column.vehicles != nullptr ? column.vehicles->worst : WorstMoments{}))));
  }
  return fields;
}

std::string unit_text(const MetricValue& value) { return value.unit == "share" ? "%" : value.unit; }

std::string value_text(const MetricValue& value) {
  return value.unit == "share" ? fmt::format("{:.3f}", value.value * 100)
         : value.is_count      ? to_text(number_of(value))
                               : fmt::format("{:.2f}", value.value);
}

const MetricValue* value_in(const Column& column, std::string_view name) {
  const auto found = std::ranges::find(column.values, name, &MetricValue::name);
  return found != column.values.end() ? &*found : nullptr;
}

Row moment_row(const MetricValue& value, const SampleLocation& moment) {
  Row row{fmt::format("worst {}", value.name),
          fmt::format("{} {}", value_text(value), unit_text(value)),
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

std::string kind_text(const std::vector<Column>& columns, const LookCommand& look_at) {
  const Column& kind = columns[0];
  std::vector<Row> rows{{kind.group, ""}};
  for (const Column& column : columns) {
    rows[0].push_back(column.class_.empty() ? "all" : column.class_);
  }
  for (const MetricValue& value : kind.values) {
    rows.push_back({"  " + value.name, unit_text(value)});
    for (const Column& column : columns) {
      const MetricValue* own = value_in(column, value.name);
      rows.back().push_back(own != nullptr ? value_text(*own) : "");
    }
  }
  std::vector<Row> worst;
  for_each_field(kind.vehicles != nullptr ? kind.vehicles->worst : WorstMoments{},
                 [&](std::string_view metric, const std::optional<SampleLocation>& moment) {
                   if (const MetricValue* value = value_in(kind, metric);
                       moment && value != nullptr) {
                     worst.push_back(moment_row(*value, *moment));
                   }
                 });
  const std::optional<SampleLocation> braking =
      kind.vehicles != nullptr ? kind.vehicles->worst.decel_max : std::nullopt;
  const bool can_look =
      look_at && braking && braking->entity && value_in(kind, "decel_max") != nullptr;
  return table_text(rows, "") + table_text(worst) +
         (can_look ? table_text({{"look:", look_at(*braking)}}) : "");
}

}  // namespace

Value metrics_json(const MetricSummary& summary) {
  const bool padded = !summary.groups.empty();
  Value::Record kinds;
  for (const std::vector<Column>& columns : columns_of(summary)) {
    Value::Record classes;
    for (const Column& column : std::span(columns).subspan(1)) {
      classes.push_back(entry(column.class_, column_json(column, padded)));
    }
    Value::Record fields = column_json(columns[0], padded);
    if (padded) {
      fields.push_back(entry("classes", classes));
    }
    kinds.push_back(entry(columns[0].group, fields));
  }
  return {std::move(kinds)};
}

std::string metrics_text(const MetricSummary& summary, const LookCommand& look_at) {
  std::string text;
  for (const std::vector<Column>& columns : columns_of(summary)) {
    text += text.empty() ? "" : "\n";
    text += kind_text(columns, look_at);
  }
  return text.empty() ? "no vehicles, and no other metric\n" : text;
}

std::string metrics_outline(const MetricSummary& summary) {
  std::string text;
  std::optional<std::string> group;
  for (const MetricValue& value : summary.values) {
    const std::string number = value_text(value);
    if (number.find_first_not_of("-0.") == std::string::npos || value.name == "samples") {
      continue;
    }
    if (std::exchange(group, value.group) != value.group) {
      text += (value.group.empty() ? "game" : value.group) + "\n";
    }
    text += fmt::format("  {} {}{}{}\n", value.name, number, value.unit.empty() ? "" : " ",
                        unit_text(value));
  }
  return text;
}

std::string metrics_lines(const MetricSummary& summary) {
  std::vector<Row> rows;
  for (const MetricValue& value : summary.values) {
    // Stored summaries list the default figures even at 0, and must still match their goldens.
    const bool is_listed = value.value != 0.0 || is_default_figure(value.name);
    if (value.class_.empty() && is_listed) {
      rows.push_back(
          {value.full_name(), fmt::format("{} {}", value_text(value), unit_text(value))});
    }
  }
  return table_text(rows);
}

}  // namespace lockstep
