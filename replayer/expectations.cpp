#include "replayer/expectations.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/contract/document.h"
#include "core/contract/from_value.h"

namespace lockstep {
namespace {

bool holds(const Limits& bounds, double value) {
  return (!bounds.above || value > *bounds.above) &&
         (!bounds.at_least || value >= *bounds.at_least) &&
         (!bounds.equals || value == *bounds.equals) &&
         (!bounds.at_most || value <= *bounds.at_most) && (!bounds.below || value < *bounds.below);
}

template <class T>
bool allows(const std::optional<T>& wanted, const T& found) {
  return !wanted || *wanted == found;
}

bool in_period(Tick tick, std::optional<double> from, std::optional<double> by) {
  return (!from || tick >= to_ticks(*from)) && (!by || tick <= to_ticks(*by));
}

bool matches(const EventExpectation& rule, const Event& event) {
  return rule.type == event.type && allows(rule.kind, event.kind) &&
         allows(rule.subject, event.subject) && allows(rule.other, event.other) &&
         allows(rule.detail, event.detail) && (!rule.value || holds(*rule.value, event.value));
}

bool picks(const EntityExpectation& rule, const ObservedEntity& entity) {
  return allows(rule.id, entity.id) && allows(rule.kind, entity.kind) &&
         allows(rule.class_, entity.class_) && allows(rule.role, entity.role);
}

bool meets(const EntityExpectation& rule, const ObservedEntity& entity) {
  return allows(rule.mode, entity.mode) &&
         (!rule.near || within(*rule.near, entity.position, rule.within)) &&
         (!rule.speed || holds(*rule.speed, entity.speed));
}

/// The fields of `given` that differ from those of `blank`, at any depth.
Value without_defaults(const Value& given, const Value& blank) {
  if (given.as<Value::Record>() == nullptr) {
    return given;
  }
  const Value nothing;
  Value::Record fields;
  for (const auto& [name, value] : *given.as<Value::Record>()) {
    const Value& usual = blank.field(name) != nullptr ? *blank.field(name) : nothing;
    if (value != usual) {
      fields.push_back({name, without_defaults(value, usual)});
    }
  }
  return {std::move(fields)};
}

/// A rule much as its scenario states it.
template <class Rule>
std::string quote(const Rule& rule) {
  return to_text(without_defaults(to_value(rule), to_value(Rule{})));
}

std::optional<std::string> verdict_on_metric(const MetricExpectation& rule,
                                             const Summary& summary) {
  const auto group = std::find_if(
      summary.groups.begin(), summary.groups.end(),
      [&](const Group& each) { return each.kind == rule.kind && each.class_ == rule.class_; });
  if (group == summary.groups.end() || group->figures.samples == 0) {
    return "no such vehicle was in the run";
  }
  const auto value = from_value<double>(*to_value(group->figures).field(rule.metric));
  return holds(rule.bounds, value) ? std::nullopt
                                   : std::optional(fmt::format("it is {:.6g}", value));
}

}  // namespace

Judge::Judge(const Expectations& expectations)
    : expectations_(expectations),
      events_(expectations.events.size()),
      entities_(expectations.entities.size()) {}

void Judge::observe(Tick tick, const Observation& seen) {
  for (std::size_t index = 0; index < events_.size(); ++index) {
    const EventExpectation& rule = expectations_.events[index].rule;
    for (const Event& event : seen.events) {
      if (matches(rule, event) && in_period(tick, rule.from, rule.by) &&
          events_[index].count++ == 0) {
        events_[index].first = tick;
      }
    }
  }
  for (std::size_t index = 0; index < entities_.size(); ++index) {
    const EntityExpectation& rule = expectations_.entities[index].rule;
    if (!in_period(tick, rule.at ? rule.at : rule.from, rule.at ? rule.at : rule.by)) {
      continue;
    }
    EntityTally& tally = entities_[index];
    for (const ObservedEntity& entity : seen.entities) {
      if (!picks(rule, entity)) {
        continue;
      }
      if (auto& first = meets(rule, entity) ? tally.first_met : tally.first_missed; !first) {
        first = {tick, entity};
      }
      if (!tally.nearest || !rule.near ||
          distance(*rule.near, entity.position) <
              distance(*rule.near, tally.nearest->entity.position)) {
        tally.nearest = {tick, entity};
      }
    }
  }
}

std::vector<std::string> Judge::failures(const Summary& summary) const {
  std::vector<std::string> lines;
  for (const MetricExpectation& rule : expectations_.metrics) {
    if (const auto found = verdict_on_metric(rule, summary)) {
      const std::string group = rule.class_.empty() ? rule.kind : rule.kind + "." + rule.class_;
      lines.push_back(fmt::format("{}: expected {}.{} {}, but {}", rule.where, group, rule.metric,
                                  quote(rule.bounds), *found));
    }
  }
  for (std::size_t index = 0; index < events_.size(); ++index) {
    const auto& [rule, where] = expectations_.events[index];
    const auto& [count, first] = events_[index];
    if (rule.count ? !holds(*rule.count, static_cast<double>(count)) : rule.never == (count > 0)) {
      lines.push_back(fmt::format("{}: expected events {}, but {}", where, quote(rule),
                                  count == 0 ? "none occurred"
                                             : fmt::format("{} occurred, the first at {:.2f} s",
                                                           count, to_seconds(first))));
    }
  }
  for (std::size_t index = 0; index < entities_.size(); ++index) {
    const auto& [rule, where] = expectations_.entities[index];
    if (const auto found = verdict_on(rule, entities_[index])) {
      lines.push_back(fmt::format("{}: expected entity {}, but {}", where, quote(rule), *found));
    }
  }
  return lines;
}

std::optional<std::string> Judge::verdict_on(const EntityExpectation& rule,
                                             const EntityTally& tally) {
  if (!tally.nearest) {
    return "no such entity was there";  // or a misspelt kind would pass every `never`
  }
  const std::optional<Sighting> witness = rule.never        ? tally.first_met
                                          : rule.always     ? tally.first_missed
                                          : tally.first_met ? std::nullopt
                                                            : tally.nearest;
  if (!witness) {
    return std::nullopt;
  }
  const ObservedEntity& entity = witness->entity;
  return fmt::format("at {:.2f} s {} {} was at [{:.1f}, {:.1f}], at {:.2f} m/s, in mode '{}'",
                     to_seconds(witness->tick), entity.kind.view(), index_of(entity.id),
                     entity.position.x, entity.position.z, entity.speed, entity.mode.view());
}

}  // namespace lockstep
