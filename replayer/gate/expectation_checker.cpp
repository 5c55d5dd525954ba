#include "replayer/gate/expectation_checker.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/contract/document.h"
#include "core/contract/entity_alias.h"
#include "replayer/metrics/default_metrics.h"

namespace lockstep {
namespace {

bool exceeds(const Limits& bounds, double value) {
  return (bounds.equals && value > *bounds.equals) || (bounds.at_most && value > *bounds.at_most) ||
         (bounds.below && value >= *bounds.below);
}

template <class T>
bool allows(const std::optional<T>& wanted, const T& found) {
  return !wanted || *wanted == found;
}

bool admits(const std::optional<Limits>& bounds, double value) {
  return !bounds || bounds->hold_for(value);
}

bool in_period(Tick tick, std::optional<double> from, std::optional<double> by, TickRate rate) {
  return (!from || tick >= rate.to_ticks(*from)) && (!by || tick <= rate.to_ticks(*by));
}

template <class Rule>
bool in_period(Tick tick, const Rule& rule, TickRate rate) {
  return in_period(tick, rule.at ? rule.at : rule.from, rule.at ? rule.at : rule.by, rate);
}

bool matches(const EventExpectation& rule, const Event& event) {
  return rule.type == event.type && allows(rule.kind, event.kind) &&
         allows(rule.subject, event.subject) && allows(rule.other, event.other) &&
         allows(rule.detail, event.detail) && admits(rule.value, event.value) &&
         (!rule.near || within(*rule.near, event.position, rule.within));
}

bool picks(const EntityExpectation& rule, const ObservedEntity& entity) {
  return allows(rule.id, entity.id) && rule.of != entity.id && allows(rule.form, entity.form) &&
         allows(rule.kind, entity.kind) && allows(rule.class_, entity.class_) &&
         allows(rule.role, entity.role);
}

double degrees_of(const ObservedEntity& entity) {
  return std::remainder(entity.heading * 180.0 / std::numbers::pi, 360.0);
}

bool admits_heading(const std::optional<Limits>& bounds, const ObservedEntity& entity) {
  return !bounds || std::ranges::any_of(std::array{0.0, 360.0, -360.0}, [&](double turn) {
    return bounds->hold_for(degrees_of(entity) + turn);
  });
}

bool meets(const EntityExpectation& rule, const ObservedEntity& entity, std::optional<float> away) {
  return allows(rule.mode, entity.mode) && admits(rule.speed, entity.speed) &&
         admits(rule.health, entity.health) && admits(rule.y, entity.y) &&
         admits_heading(rule.heading, entity) &&
         (!away || (rule.distance ? rule.distance->hold_for(*away) : *away <= rule.within));
}

/// Returns the place that a rule measures distances from, if it has one now.
std::optional<Vec2> anchor_of(const EntityExpectation& rule, const Observation& seen) {
  if (!rule.of) {
    return rule.near;
  }
  const auto found = std::find_if(seen.entities.begin(), seen.entities.end(),
                                  [&](const ObservedEntity& each) { return each.id == *rule.of; });
  return found != seen.entities.end() ? std::optional(found->position) : std::nullopt;
}

/// Returns the fields of `given` that differ from those of `blank`, at any depth.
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

/// Formats a rule roughly as it is written in the scenario.
template <class Rule>
std::string quote(const Rule& rule) {
  return to_text(without_defaults(to_value(rule), to_value(Rule{})));
}

/// The same, with names in place of their aliases.
template <class Rule>
std::string quote(const Rule& rule, const Expectations& all) {
  std::string text = quote(rule);
  for (const auto member : id_members(rule)) {
    if (const std::optional<EntityId> id = rule.*member; id && is_alias(*id)) {
      const std::string number = std::to_string(index_of(*id));
      text.replace(text.find(number), number.size(), all.id_text(*id));
    }
  }
  return text;
}

/// Returns the metric that a rule bounds, or nothing if the run lacks it.
std::optional<double> metric_for(const MetricExpectation& rule, const MetricSummary& summary) {
  const MetricValue* found = summary.find(rule.kind, rule.metric, rule.class_);
  const bool has_no_sample = std::ranges::any_of(summary.groups, [&](const MetricGroup& each) {
    return each.kind == rule.kind && each.class_ == rule.class_ && each.figures.samples == 0;
  });
  const bool is_of_vehicles = is_default_figure(rule.metric);
  return found == nullptr || (has_no_sample && is_of_vehicles) ? std::nullopt
                                                               : std::optional(found->value);
}

std::optional<std::string> verdict_on_metric(const MetricExpectation& rule,
                                             const MetricSummary& summary) {
  const std::optional<double> value = metric_for(rule, summary);
  if (!value) {
    return is_default_figure(rule.metric) ? "no such vehicle was in the run"
                                          : "the run has no such metric";
  }
  return rule.bounds.hold_for(*value) ? VacuityCheck::verdict_on(rule)
                                      : std::optional(fmt::format("it is {:.6g}", *value));
}

}  // namespace

ExpectationChecker::ExpectationChecker(const Expectations& expectations, TickRate rate)
    : written_(expectations),
      rate_(rate),
      expectations_(expectations),
      events_(expectations.events.size()),
      entities_(expectations.entities.size()),
      counters_(expectations.counters.size()),
      vacuity_(expectations) {}

void ExpectationChecker::EventProgress::note(Tick tick, const EventExpectation& rule,
                                             TickRate rate) {
  if (in_period(tick, rule.from, rule.by, rate)) {
    first = count++ == 0 ? tick : first;
  } else if (!near_miss || in_period(*near_miss, {}, rule.by, rate)) {
    near_miss = tick;
  }
}

void ExpectationChecker::bind(const Event& named) {
  const EntityId alias = alias_of(named.detail.view());
  const auto bind_in = [&](auto list) {
    for (std::size_t index = 0; index < (written_.*list).size(); ++index) {
      const auto& written = (written_.*list)[index].rule;
      for (const auto member : id_members(written)) {
        if (written.*member == alias) {
          (expectations_.*list)[index].rule.*member = named.subject;
        }
      }
    }
  };
  bind_in(&Expectations::events);
  bind_in(&Expectations::entities);
  bind_in(&Expectations::counters);
}

void ExpectationChecker::observe(Tick tick, const Observation& seen) {
  vacuity_.observe(seen);
  // On the tick that a name passes on, the events of its last bearer still count.
  std::vector<Located<EventExpectation>> before;
  for (const Event& event : seen.events) {
    if (event.type == event_type::named) {
      if (before.empty()) {
        before = expectations_.events;
      }
      bind(event);
    }
  }
  for (std::size_t index = 0; index < events_.size(); ++index) {
    const EventExpectation& rule = expectations_.events[index].rule;
    for (const Event& event : seen.events) {
      if (matches(rule, event) || (!before.empty() && matches(before[index].rule, event))) {
        events_[index].note(tick, rule, rate_);
      }
    }
  }
  for (std::size_t index = 0; index < entities_.size(); ++index) {
    follow(expectations_.entities[index].rule, tick, seen, entities_[index]);
  }
  for (std::size_t index = 0; index < counters_.size(); ++index) {
    follow(expectations_.counters[index].rule, tick, seen, counters_[index]);
  }
}

void ExpectationChecker::follow(const EntityExpectation& rule, Tick tick, const Observation& seen,
                                EntityProgress& progress) const {
  const auto picked = [&](const ObservedEntity& entity) { return picks(rule, entity); };
  progress.ever_there =
      progress.ever_there || std::any_of(seen.entities.begin(), seen.entities.end(), picked);
  if (!in_period(tick, rule, rate_)) {
    return;
  }
  const std::optional<Vec2> anchor = anchor_of(rule, seen);
  if (rule.of && !anchor) {
    return;
  }
  double count = 0.0;
  for (const ObservedEntity& entity : seen.entities) {
    if (!picked(entity)) {
      continue;
    }
    Sighting sighting{tick, entity};
    if (anchor) {
      sighting.distance = distance(*anchor, entity.position);
    }
    const bool met = meets(rule, entity, sighting.distance);
    count += met ? 1.0 : 0.0;
    progress.sightings.note(met, sighting);
    if (auto& best = progress.sightings.best;
        !best || !anchor || sighting.distance < best->distance) {
      best = sighting;
    }
  }
  progress.counts.best = {tick, count};
  progress.counts.note(admits(rule.count, count), {tick, count});
}

void ExpectationChecker::follow(const CounterExpectation& rule, Tick tick, const Observation& seen,
                                Evidence<Reading>& progress) const {
  if (!in_period(tick, rule, rate_)) {
    return;
  }
  Reading reading{tick};
  for (const Counter& counter : seen.counters) {
    if (counter.name == rule.name && allows(rule.owner, counter.owner)) {
      reading.value = counter.value;
      progress.note(admits(rule.value, counter.value), reading);
    }
  }
  if (!reading.value) {
    progress.note(false, reading);
  }
  if (reading.value || !progress.best) {
    progress.best = reading;
  }
}

std::vector<std::string> ExpectationChecker::failures(const MetricSummary& summary) const {
  std::vector<std::string> lines = verdicts(summary);
  std::erase(lines, "");
  return lines;
}

std::vector<std::string> ExpectationChecker::verdicts(const MetricSummary& summary) const {
  std::vector<std::string> lines;
  for (const MetricExpectation& rule : expectations_.metrics) {
    std::string& line = lines.emplace_back();
    if (const auto found = verdict_on_metric(rule, summary)) {
      const std::string group = rule.class_.empty() ? rule.kind : rule.kind + "." + rule.class_;
      line = fmt::format("{}: expected {} {}, but {}", rule.where, field_path(group, rule.metric),
                         quote(rule.bounds), *found);
    }
  }
  const auto judge = [&](std::string_view noun, const auto& rules, const auto& progress) {
    for (std::size_t index = 0; index < rules.size(); ++index) {
      const auto& rule = rules[index].rule;
      const std::optional<std::string> verdict = verdict_on(rule, progress[index]);
      std::string& line = lines.emplace_back();
      const std::optional<std::string> vacuous = vacuity_.verdict_on(rule);
      // A misspelt name is the more useful thing to say.
      const bool has_names = std::ranges::any_of(id_members(rule), [&](auto member) {
        return is_alias((rule.*member).value_or(EntityId::none));
      });
      if (const auto found = vacuous && (has_names || !verdict) ? vacuous : verdict) {
        line = fmt::format("{}: expected {} {}, but {}", rules[index].where, noun,
                           quote(rule, written_), *found);
      }
    }
  };
  judge("events", written_.events, events_);
  judge("entity", written_.entities, entities_);
  judge("counter", written_.counters, counters_);
  return lines;
}

bool ExpectationChecker::failed_by_occurrence(const MetricSummary& summary) const {
  bool found = std::ranges::any_of(expectations_.metrics, [&](const MetricExpectation& rule) {
    const std::optional<double> value = metric_for(rule, summary);
    return value && exceeds(rule.bounds, *value);
  });
  for (std::size_t index = 0; index < events_.size(); ++index) {
    const EventExpectation& rule = expectations_.events[index].rule;
    const auto count = static_cast<double>(events_[index].count);
    found = found || (rule.count ? exceeds(*rule.count, count) : rule.never && count > 0);
  }
  const auto witnessed = [](const auto& rule, const auto& progress) {
    return (rule.never || rule.always) && progress.against(rule);
  };
  for (std::size_t index = 0; index < entities_.size(); ++index) {
    const EntityExpectation& rule = expectations_.entities[index].rule;
    const EntityProgress& progress = entities_[index];
    found = found ||
            (rule.count ? witnessed(rule, progress.counts) : witnessed(rule, progress.sightings));
  }
  for (std::size_t index = 0; index < counters_.size(); ++index) {
    found = found || witnessed(expectations_.counters[index].rule, counters_[index]);
  }
  return found;
}

std::optional<std::string> ExpectationChecker::verdict_on(const EventExpectation& rule,
                                                          const EventProgress& progress) const {
  const auto& [count, first, near_miss] = progress;
  if (rule.count ? rule.count->hold_for(static_cast<double>(count)) : rule.never == (count == 0)) {
    return std::nullopt;
  }
  if (count == 0 && near_miss) {
    return fmt::format("none occurred in that time; one did at {:.2f} s",
                       rate_.to_seconds(*near_miss));
  }
  return count == 0
             ? "none occurred"
             : fmt::format("{} occurred, the first at {:.2f} s", count, rate_.to_seconds(first));
}

std::optional<std::string> ExpectationChecker::verdict_on(const EntityExpectation& rule,
                                                          const EntityProgress& progress) const {
  // Otherwise a misspelt kind would pass every `never`, and every upper bound on a count.
  if (rule.count ? !progress.counts.best || !(progress.ever_there || rule.count->equals == 0.0)
                 : !progress.sightings.best) {
    return rule.of ? fmt::format("no such entity was there together with entity {}",
                                 written_.id_text(*rule.of))
                   : "no such entity was there";
  }
  if (rule.count) {
    const std::optional<Reading> count = progress.counts.against(rule);
    return count ? std::optional(fmt::format("at {:.2f} s the count was {}",
                                             rate_.to_seconds(count->tick), *count->value))
                 : std::nullopt;
  }
  const std::optional<Sighting> example = progress.sightings.against(rule);
  if (!example) {
    return std::nullopt;
  }
  const ObservedEntity& entity = example->entity;
  return fmt::format(
      "at {:.2f} s {} {} was at [{:.1f}, {:.1f}], at {:.2f} m/s, in mode '{}'{}{}{}{}",
      rate_.to_seconds(example->tick), entity.kind.view(), index_of(entity.id), entity.position.x,
      entity.position.z, entity.speed, entity.mode.view(),
      example->distance ? fmt::format(", {:.2f} m away", *example->distance) : "",
      rule.heading ? fmt::format(", heading {:.1f}°", degrees_of(entity)) : "",
      rule.y ? fmt::format(", at a height of {:.2f} m", entity.y) : "",
      rule.health ? fmt::format(", with a health of {:.6g}", entity.health) : "");
}

std::optional<std::string> ExpectationChecker::verdict_on(const CounterExpectation& rule,
                                                          const Evidence<Reading>& progress) const {
  if (!progress.best) {
    return "the run has no tick at that time";
  }
  const std::optional<Reading> example = progress.against(rule);
  if (!example) {
    return std::nullopt;
  }
  return fmt::format(
      "at {:.2f} s {}", rate_.to_seconds(example->tick),
      example->value ? fmt::format("it was {:.6g}", *example->value) : "there was no such counter");
}

}  // namespace lockstep
