#include "replayer/metrics/metrics.h"

#include <algorithm>
#include <cmath>

#include "replayer/metrics/default_metrics.h"

namespace lockstep {
namespace {

/// A runaway value stays one whose square the statistics can hold.
constexpr double max_value = 1e100;

bool matches(const metric_source::Events& source, const Event& event) {
  return std::ranges::find(source.types, event.type) != source.types.end() &&
         (source.kind == event.kind || source.kind == Name{}) &&
         (source.detail == event.detail || source.detail == Name{});
}

/// Beyond 2^53, a double skips whole numbers.
bool is_whole(double value) { return std::floor(value) == value && std::abs(value) < 0x1p53; }

std::string kind_name(std::string_view kind) { return std::string(kind.empty() ? "none" : kind); }

}  // namespace

Metrics::Metrics() { add_rows(default_metrics()); }

Metrics::Metrics(const Game& game, std::vector<MetricDeclaration> declared)
    : rate_(game.tick_rate()), declared_(std::move(declared)) {
  add_rows(metric_table(game, declared_));
}

void Metrics::add_rows(const MetricTable& table) {
  rules_ = rules_of(table);
  rows_.reserve(table.size());  // a row points into itself
  for (const MetricSpec& spec : table) {
    Row& row = rows_.emplace_back(Row{spec, split_metric_name(spec.name).group == "*"});
    if (const auto* time_to = std::get_if<metric_source::TimeToEvent>(&row.spec.source)) {
      row.events = &time_to->events;
    } else if (const auto* time_in = std::get_if<metric_source::TimeInMode>(&spec.source)) {
      row.timer.emplace(*time_in, row.each_kind, rate_);
    } else {
      row.events = std::get_if<metric_source::Events>(&row.spec.source);
    }
  }
}

void Metrics::observe(Tick tick, const Observation& seen) {
  last_tick_ = tick;
  for (const Event& event : seen.events) {
    note(tick, event, seen);
  }
  sum_counters(tick, seen);
  if (clock_.is_due(tick)) {
    sample(tick, seen);
  }
}

void Metrics::note(Tick tick, const Event& event, const Observation& seen) {
  ++event_counts_[std::string(event.type.view())];
  if (event.type == event_type::spawn || event.type == event_type::placed) {
    vehicles_.interrupt(event.subject);
  }
  for (Row& row : rows_) {
    if (row.events != nullptr && matches(*row.events, event)) {
      if (Event selected = event; !row.events->select || row.events->select(selected, seen)) {
        row.first = row.first.value_or(tick);
        count(row, selected, seen);
      }
    }
  }
}

/// An event counts once for each kind and class, even if both of its entities are of it.
void Metrics::count(Row& row, const Event& event, const Observation& seen) {
  using metric_source::Owner;
  std::vector<GroupName> groups;
  const auto add = [&](const std::optional<GroupName>& group) {
    if (group && row.spec.kinds_of == Form::vehicle) {
      vehicles_.list(group->first, group->second);
      groups.push_back(*group);
    }
    if (group) {
      groups.emplace_back(group->first, "");
    }
  };
  if (!row.each_kind) {
    groups.emplace_back();
  }
  if (row.each_kind && row.events->owner != Owner::other) {
    add(group_of(event.subject, event.kind, seen));
  }
  if (row.each_kind && row.events->owner != Owner::subject) {
    add(group_of(event.other, {}, seen));
  }
  for (auto group = groups.begin(); group != groups.end(); ++group) {
    if (std::find(groups.begin(), group, *group) == group) {
      row.totals[*group] += row.events->sum_values ? event.value : 1.0;
    }
  }
}

/// `kind` comes from the event and may be empty. The entity may no longer exist.
std::optional<Metrics::GroupName> Metrics::group_of(EntityId id, const Name& kind,
                                                    const Observation& seen) const {
  const bool stated = kind != Name{};
  const auto group = [&](const auto& entity) {
    return GroupName(kind_name((stated ? kind : entity.kind).view()), entity.class_.view());
  };
  if (const ObservedEntity* entity = find_by_id(seen.entities, id)) {
    return group(*entity);
  }
  if (const VehicleTracker::Vehicle* vehicle = vehicles_.find(id)) {
    return group(*vehicle);
  }
  return stated ? std::optional(GroupName(kind.view(), "")) : std::nullopt;
}

void Metrics::sum_counters(Tick tick, const Observation& seen) {
  for (const Counter& counter : seen.counters) {
    auto sum = counters_.find(counter.name.view());
    if (sum == counters_.end()) {
      sum = counters_.emplace(counter.name.view(), CounterSum{}).first;
    }
    sum->second = {tick, counter.value + (sum->second.tick == tick ? sum->second.value : 0.0)};
  }
}

void Metrics::sample(Tick tick, const Observation& seen) {
  vehicles_.sample(rate_.to_seconds(tick), seen);
  const Tick elapsed = tick - std::exchange(last_sample_, tick).value_or(tick);
  const ObservedEntity* previous = nullptr;
  for (const ObservedEntity& entity : seen.entities) {
    const bool is_like_previous =
        previous != nullptr && previous->form == entity.form && previous->kind == entity.kind;
    if (!is_like_previous && std::ranges::count(kinds_, std::pair(entity.form, entity.kind)) == 0) {
      kinds_.emplace_back(entity.form, entity.kind);
    }
    previous = &entity;
  }
  for (Row& row : rows_) {
    if (row.timer && elapsed > 0) {
      row.timer->sample(seen, elapsed);
    }
    const auto* until = std::get_if<metric_source::TimeUntil>(&row.spec.source);
    if (until != nullptr && !row.first && until->condition(seen)) {
      row.first = tick;
    }
  }
}

/// Returns a row's values by kind and class, or its one value under empty names.
std::map<Metrics::GroupName, double> Metrics::values_of(const Row& row,
                                                        const MetricSummary& summary) const {
  using namespace metric_source;
  const MetricSpec& spec = row.spec;
  if (const auto* last = std::get_if<LastValue>(&spec.source)) {
    const auto sum = counters_.find(last->counter.view());
    return sum != counters_.end() ? std::map{std::pair(GroupName{}, sum->second.value)}
                                  : std::map<GroupName, double>{};
  }
  const auto is_needed = [&](const auto& seen) { return seen.second == spec.only_with; };
  if (spec.only_with != Name{} && !row.first && std::ranges::none_of(kinds_, is_needed)) {
    return {};
  }
  if (std::holds_alternative<TimeToEvent>(spec.source) ||
      std::holds_alternative<TimeUntil>(spec.source)) {
    return {{{}, rate_.to_seconds(row.first.value_or(last_tick_))}};
  }
  std::map<GroupName, double> values = row.totals;
  if (row.timer) {
    for (const auto& [kind, value] : row.timer->results()) {
      values[{row.each_kind ? kind_name(kind) : "", ""}] = value;
    }
  }
  if ((!row.timer && row.events == nullptr) || !rule_for(rules_, spec.name).zero_if_absent) {
    return values;
  }
  if (!row.each_kind) {
    values.try_emplace({});
  } else if (spec.kinds_of == Form::vehicle && !row.timer) {
    for (const MetricGroup& group : summary.groups) {
      values.try_emplace({group.kind, group.class_});
    }
  }
  for (const auto& [form, kind] : kinds_) {
    if (row.each_kind && form == spec.kinds_of) {
      values.try_emplace({kind_name(kind.view()), ""});
    }
  }
  return values;
}

MetricSummary Metrics::summary() const {
  MetricSummary summary{.groups = vehicles_.groups(), .declared = declared_};
  for (const auto& [type, count] : event_counts_) {
    summary.events.push_back({type, count});
  }
  for (const Row& row : rows_) {
    if (std::holds_alternative<metric_source::SpeedTracker>(row.spec.source)) {
      summary.add_speed_values(row.spec);
    }
    const MetricName parts = split_metric_name(row.spec.name);
    const bool counts =
        std::holds_alternative<metric_source::LastValue>(row.spec.source) ||
        (std::holds_alternative<metric_source::Events>(row.spec.source) && !row.events->sum_values);
    for (const auto& [group, value] : values_of(row, summary)) {
      summary.values.push_back({row.each_kind ? group.first : std::string(parts.group),
                                group.second, std::string(parts.name), row.spec.unit, value,
                                counts && is_whole(value)});
    }
  }
  for (const auto& [name, sum] : counters_) {
    if (rule_for(rules_, field_path(counter_group, name)).better != MetricDirection::ignore) {
      summary.values.push_back(
          {std::string(counter_group), "", name, "", sum.value, is_whole(sum.value)});
    }
  }
  std::erase_if(summary.values, [](const MetricValue& each) { return std::isnan(each.value); });
  for (MetricValue& each : summary.values) {
    each.value = std::clamp(each.value, -max_value, max_value);
  }
  summary.sort_values();
  return summary;
}

}  // namespace lockstep
