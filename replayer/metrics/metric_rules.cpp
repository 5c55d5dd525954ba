#include "replayer/metrics/metric_rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/contract/vocabulary.h"
#include "replayer/metrics/default_metrics.h"
#include "replayer/metrics/metric_values.h"

namespace lockstep {
namespace {

bool has_source(const MetricSpec& row) { return row.source.index() != 0; }

/// `table` holds the earlier rows, which give what the declaration leaves out.
MetricSpec row_of(const MetricDeclaration& keys, const MetricTable& table) {
  using namespace metric_source;
  MetricSpec row{.name = keys.name, .margin = keys.margin, .kinds_of = Form::character};
  if (keys.counter) {
    row.source = LastValue{*keys.counter};
  } else if (keys.event) {
    row.source = Events{{*keys.event}, keys.kind, keys.detail, keys.sum};
  } else if (keys.time_to) {
    row.source = TimeToEvent{{{*keys.time_to}, keys.kind, keys.detail}};
  } else if (keys.mode) {
    row.source = TimeInMode{{*keys.mode}, keys.kind};
  } else if (keys.speed) {
    row.source = SpeedTracker{*keys.speed, keys.kind};
  }
  row.unit = keys.unit.value_or(keys.time_to || keys.mode ? "s" : "");
  row.better = keys.better.value_or(
      keys.has_source() ? MetricDirection::none : rule_for(rules_of(table), keys.name).better);
  return row;
}

void check_row(const MetricSpec& row) {
  using namespace metric_source;
  const auto require = [&](bool holds, std::string_view otherwise) {
    if (!holds) {
      throw Error(fmt::format("the metric '{}' {}", row.name, otherwise));
    }
  };
  const auto [group, name] = split_metric_name(row.name);
  require(!name.empty() && name.find('.') == std::string_view::npos,
          "needs a name such as 'units_lost' or 'guard.alarms'");
  const auto is_valid = [](double part) { return std::isfinite(part) && part >= 0.0; };
  require(!row.margin || (is_valid(row.margin->amount) && is_valid(row.margin->share)),
          "needs a margin of 0 or more");
  if (!has_source(row)) {
    return;
  }
  require(name != "*" && group != counter_group && group != cost_group && group != whole_game &&
              row.name != expectations_held,
          "has a reserved name, so it takes no source");
  const auto* speed = std::get_if<SpeedTracker>(&row.source);
  const auto* until = std::get_if<TimeUntil>(&row.source);
  const bool is_presence = std::holds_alternative<Presence>(row.source);
  require(group != "*" || speed != nullptr || is_presence ||
              std::holds_alternative<Events>(row.source) ||
              std::holds_alternative<TimeInMode>(row.source),
          "has a source with no value for each kind");
  require(!is_presence || group == "*", "needs a name that begins with '*.'");
  require(until == nullptr || until->condition, "needs a condition");
  if (speed != nullptr) {
    require(std::ranges::count(MetricValues::field_names, speed->figure) > 0,
            "has an " + unknown_name("figure", speed->figure, MetricValues::field_names));
    require(group == "*" || speed->kind != Name{}, "needs the kind of its vehicles");
  }
}

bool is_total(const MetricSpec& row) {
  const auto* time = std::get_if<metric_source::TimeInMode>(&row.source);
  return time != nullptr ? time->statistic == metric_source::Statistic::total ||
                               time->statistic == metric_source::Statistic::longest_spell
                         : std::holds_alternative<metric_source::Events>(row.source) ||
                               std::holds_alternative<metric_source::LastValue>(row.source) ||
                               std::holds_alternative<metric_source::Presence>(row.source);
}

}  // namespace

MetricTable metric_table(const Game& game, std::span<const MetricDeclaration> declared) {
  MetricTable rows = default_metrics();
  game.declare_metrics(rows);
  for (const MetricDeclaration& keys : declared) {
    rows.push_back(row_of(keys, rows));
  }
  MetricTable table;
  for (MetricSpec& row : rows) {
    check_row(row);
    if (has_source(row)) {
      std::erase_if(table, [&](const MetricSpec& earlier) { return earlier.name == row.name; });
    }
    table.push_back(std::move(row));
  }
  return table;
}

MetricName split_metric_name(std::string_view full_name) {
  const std::size_t dot = full_name.find('.');
  return dot == std::string_view::npos
             ? MetricName{{}, full_name}
             : MetricName{full_name.substr(0, dot), full_name.substr(dot + 1)};
}

std::vector<std::string_view> metric_names(const MetricTable& table) {
  std::vector<std::string_view> names;
  for (const MetricSpec& row : table) {
    const std::string_view name = split_metric_name(row.name).name;
    if (name != "*" && std::ranges::count(names, name) == 0) {
      names.push_back(name);
    }
  }
  return names;
}

bool names_metric(std::string_view pattern, std::string_view full_name) {
  const MetricName wanted = split_metric_name(pattern);
  const MetricName found = split_metric_name(full_name);
  const bool is_kind = !found.group.empty() && found.group != counter_group &&
                       found.group != cost_group && full_name != expectations_held;
  return (wanted.group == found.group || (wanted.group == "*" && is_kind)) &&
         (wanted.name == found.name || wanted.name == "*");
}

std::vector<MetricRule> rules_of(const MetricTable& table) {
  // Timing on a shared machine is only good to a few per cent, even when it is interleaved.
  std::vector<MetricRule> rules{
      {field_path(counter_group, "*"), MetricDirection::none, {}, true, true},
      {field_path(cost_group, "*"), MetricDirection::lower, MetricMargin{.share = 0.1}, true},
      {std::string(expectations_held), MetricDirection::higher, {}, true}};
  for (const MetricSpec& row : table) {
    rules.push_back({row.name, row.better, row.margin, has_source(row), is_total(row),
                     std::holds_alternative<metric_source::Presence>(row.source)});
    if (const auto* last = std::get_if<metric_source::LastValue>(&row.source)) {
      const std::string counter = field_path(counter_group, last->counter.view());
      rules.back().counter = counter;
      rules.push_back(
          {.pattern = counter, .better = row.better, .margin = row.margin, .is_alias = true});
    }
  }
  return rules;
}

std::vector<MetricRule> rules_of(const Game& game, std::span<const MetricDeclaration> declared) {
  std::vector<MetricRule> rules = rules_of(metric_table(game, declared));
  const auto* named = dynamic_cast<const HasVocabulary*>(&game);
  if (named == nullptr || named->vocabulary().counters.empty()) {
    for (MetricRule& rule : rules) {
      const bool is_of_counter =
          !rule.counter.empty() || split_metric_name(rule.pattern).group == counter_group;
      rule.is_required = is_of_counter &&
                         rule_for(rules, rule.pattern).better != MetricDirection::ignore &&
                         !rule.pattern.ends_with('*') &&
                         std::ranges::count(declared, rule.pattern, &MetricDeclaration::name) > 0;
    }
  }
  return rules;
}

MetricRule rule_for(std::span<const MetricRule> rules, std::string_view full_name) {
  MetricRule result{.pattern = std::string(full_name)};
  for (const MetricRule& rule : rules) {
    if (!names_metric(rule.pattern, full_name)) {
      continue;
    }
    if (rule.measures) {
      result = rule;
    }
    result.better = rule.better;
    result.is_alias = rule.is_alias;
    result.margin = rule.margin ? rule.margin : result.margin;
  }
  return result;
}

}  // namespace lockstep
