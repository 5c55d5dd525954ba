#include "replayer/gate/vacuity_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/base/text.h"
#include "core/contract/entity_alias.h"

namespace lockstep {
namespace {

/// The values that a quantity can take.
enum class Domain { any, not_negative, count };

constexpr double huge = std::numeric_limits<double>::max() / 2;

bool admits_everything(const std::optional<Limits>& bounds, Domain domain) {
  return bounds && bounds->hold_for(domain == Domain::any ? -huge : 0.0) && bounds->hold_for(huge);
}

/// If any value is within the bounds, then so is one of their ends, or the middle of two of them.
/// For a count, so is a whole number next to one of those.
bool admits_nothing(const std::optional<Limits>& bounds, Domain domain) {
  if (!bounds) {
    return false;
  }
  std::vector<double> ends{-huge, 0.0, huge};
  for_each_field(*bounds, [&](std::string_view /*name*/, const std::optional<double>& end) {
    ends.push_back(end.value_or(0.0));
  });
  const auto admits = [&](double value) {
    if (domain == Domain::count) {
      return value >= 0 &&
             (bounds->hold_for(std::floor(value)) || bounds->hold_for(std::ceil(value)));
    }
    return (domain == Domain::any || value >= 0) && bounds->hold_for(value);
  };
  return std::ranges::none_of(ends, [&](double a) {
    return std::ranges::any_of(ends, [&](double b) { return admits((a + b) / 2); });
  });
}

/// Whether bounds tell no two values apart.
bool is_trivial(const std::optional<Limits>& bounds, Domain domain) {
  return admits_everything(bounds, domain) || admits_nothing(bounds, domain);
}

constexpr const char* trivial_bounds = "with these bounds no run could fail it";

}  // namespace

VacuityCheck::VacuityCheck(const Expectations& expectations) : expectations_(expectations) {
  const auto add_ids = [&](const auto& rules) {
    for (const auto& [rule, where] : rules) {
      for (const auto member : id_members(rule)) {
        if (const std::optional<EntityId> id = rule.*member;
            id && *id != EntityId{}) {  // 0 stands for nobody
          unseen_.insert(*id);
        }
      }
    }
  };
  add_ids(expectations.events);
  add_ids(expectations.entities);
  add_ids(expectations.counters);
  awaits_entity_0_ = std::ranges::any_of(
      expectations.entities, [](const auto& each) { return each.rule.id == EntityId{}; });
}

void VacuityCheck::observe(const Observation& seen) {
  if (!seen.entities.empty() && seen.entities.front().id == EntityId{}) {
    awaits_entity_0_ = false;
  }
  if (unseen_.empty()) {
    return;
  }
  for (const ObservedEntity& entity : seen.entities) {
    unseen_.erase(entity.id);
  }
  for (const Event& event : seen.events) {
    unseen_.erase(event.subject);
    unseen_.erase(event.other);
    if (event.type == event_type::named) {
      unseen_.erase(alias_of(event.detail.view()));
      names_.emplace(event.detail.view());
    }
  }
  for (const Counter& counter : seen.counters) {
    unseen_.erase(counter.owner);
  }
}

std::string VacuityCheck::describe_unseen(EntityId id) const {
  for (const Name& name : expectations_.names) {
    if (alias_of(name.view()) == id) {
      const std::vector<std::string_view> given(names_.begin(), names_.end());
      return given.empty()
                 ? fmt::format("nothing in the run was named, so '{}' means no entity", name.view())
                 : "it has an " + unknown_name("entity", name.view(), given);
    }
  }
  return fmt::format("no entity with the id {} was ever in the run", index_of(id));
}

template <class Rule>
std::optional<std::string> VacuityCheck::verdict(const Rule& rule, bool cannot_fail) const {
  for (const auto member : id_members(rule)) {
    if (const std::optional<EntityId> id = rule.*member; id && unseen_.contains(*id)) {
      return describe_unseen(*id);
    }
  }
  return cannot_fail ? std::optional(trivial_bounds) : std::nullopt;
}

std::optional<std::string> VacuityCheck::verdict_on(const MetricExpectation& rule) {
  return admits_everything(rule.bounds, rule.may_be_negative ? Domain::any : Domain::not_negative)
             ? std::optional(trivial_bounds)
             : std::nullopt;
}

std::optional<std::string> VacuityCheck::verdict_on(const EventExpectation& rule) const {
  return verdict(rule,
                 is_trivial(rule.count, Domain::count) || admits_nothing(rule.value, Domain::any));
}

std::optional<std::string> VacuityCheck::verdict_on(const EntityExpectation& rule) const {
  if (rule.id == EntityId{} && awaits_entity_0_) {
    return "no entity has the id 0";
  }
  const auto is_empty = [](const auto& bounds) { return admits_nothing(bounds, Domain::any); };
  const bool only_distance =
      !(rule.mode || rule.speed || rule.health || rule.y || rule.count || rule.heading);
  return verdict(
      rule,
      is_trivial(rule.count, Domain::count) ||
          admits_nothing(rule.distance, Domain::not_negative) ||
          (only_distance && admits_everything(rule.distance, Domain::not_negative)) ||
          std::ranges::any_of(std::array{rule.speed, rule.health, rule.y, rule.heading}, is_empty));
}

std::optional<std::string> VacuityCheck::verdict_on(const CounterExpectation& rule) const {
  return verdict(rule, admits_nothing(rule.value, Domain::any));
}

}  // namespace lockstep
