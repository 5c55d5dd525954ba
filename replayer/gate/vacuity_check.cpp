#include "replayer/gate/vacuity_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

namespace lockstep {
namespace {

using NamedIds = std::array<std::optional<EntityId>, 2>;
NamedIds ids_in(const EventExpectation& rule) { return {rule.subject, rule.other}; }
NamedIds ids_in(const EntityExpectation& rule) { return {rule.id, rule.of}; }
NamedIds ids_in(const CounterExpectation& rule) { return {rule.owner}; }

bool admits_every_count(const std::optional<Limits>& count) {
  return count && !count->equals && !count->at_most && !count->below && count->hold_for(0.0);
}

/// If any value is within the bounds, then so is one of their ends, or the middle of two of them.
bool admits_nothing(const std::optional<Limits>& bounds) {
  if (!bounds) {
    return false;
  }
  std::vector<double> ends{std::numeric_limits<double>::lowest() / 2,
                           std::numeric_limits<double>::max() / 2};
  for_each_field(*bounds, [&](std::string_view /*name*/, const std::optional<double>& end) {
    ends.push_back(end.value_or(0.0));
  });
  return std::ranges::none_of(ends, [&](double a) {
    return std::ranges::any_of(ends, [&](double b) { return bounds->hold_for((a + b) / 2); });
  });
}

}  // namespace

VacuityCheck::VacuityCheck(const Expectations& expectations) {
  const auto add_ids = [&](const auto& rules) {
    for (const auto& [rule, where] : rules) {
      for (const std::optional<EntityId> id : ids_in(rule)) {
        if (id && *id != EntityId{}) {  // 0 stands for nobody
          unseen_.insert(*id);
        }
      }
    }
  };
  add_ids(expectations.events);
  add_ids(expectations.entities);
  add_ids(expectations.counters);
}

void VacuityCheck::observe(const Observation& seen) {
  if (unseen_.empty()) {
    return;
  }
  for (const ObservedEntity& entity : seen.entities) {
    unseen_.erase(entity.id);
  }
  for (const Event& event : seen.events) {
    unseen_.erase(event.subject);
    unseen_.erase(event.other);
  }
  for (const Counter& counter : seen.counters) {
    unseen_.erase(counter.owner);
  }
}

template <class Rule>
std::optional<std::string> VacuityCheck::verdict(const Rule& rule, bool cannot_fail) const {
  for (const std::optional<EntityId> id : ids_in(rule)) {
    if (id && unseen_.contains(*id)) {
      return fmt::format("no entity with the id {} was ever in the run", index_of(*id));
    }
  }
  return cannot_fail ? std::optional("with these bounds no run could fail it") : std::nullopt;
}

std::optional<std::string> VacuityCheck::verdict_on(const EventExpectation& rule) const {
  return verdict(rule, admits_every_count(rule.count) || admits_nothing(rule.value));
}

std::optional<std::string> VacuityCheck::verdict_on(const EntityExpectation& rule) const {
  return verdict(rule, admits_every_count(rule.count) ||
                           std::ranges::any_of(std::array{rule.distance, rule.speed, rule.health,
                                                          rule.y, rule.count},
                                               admits_nothing));
}

std::optional<std::string> VacuityCheck::verdict_on(const CounterExpectation& rule) const {
  return verdict(rule, admits_nothing(rule.value));
}

}  // namespace lockstep
