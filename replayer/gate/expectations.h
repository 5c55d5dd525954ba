#pragma once

// What a scenario says must be true of its run. The structs are the keys under `[expect]`.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/base/tick.h"
#include "core/contract/observation.h"
#include "replayer/metrics/metric_values.h"

namespace lockstep {

struct Limits {
  std::optional<double> above;
  std::optional<double> at_least;
  std::optional<double> equals;
  std::optional<double> at_most;
  std::optional<double> below;
  LOCKSTEP_FIELDS(above, at_least, equals, at_most, below)

  [[nodiscard]] bool hold_for(double value) const {
    return (!above || value > *above) && (!at_least || value >= *at_least) &&
           (!equals || value == *equals) && (!at_most || value <= *at_most) &&
           (!below || value < *below);
  }
};

struct MetricExpectation {
  std::string kind;    ///< the part of the metric's name before its dot, if it has one
  std::string class_;  ///< empty for the whole kind
  std::string metric;
  Limits bounds;
  std::string where;  ///< `file:line:column`
  bool may_be_negative = false;
  /// The scenario's row for the metric, if any, so that a saved failure can be checked again.
  std::optional<MetricDeclaration> declaration{};
  LOCKSTEP_FIELDS(kind, class_, metric, bounds, where, may_be_negative, declaration)
};

/// Counts the events that match. Without `count` or `never`, there must be at least one.
struct EventExpectation {
  Name type;
  std::optional<Name> kind;
  std::optional<EntityId> subject;
  std::optional<EntityId> other;
  std::optional<Name> detail;
  std::optional<Limits> value;
  std::optional<Vec2> near;
  float within = 2.0F;         ///< m, of `near`
  std::optional<double> from;  ///< s
  std::optional<double> by;    ///< s
  std::optional<Limits> count;
  bool never = false;
  LOCKSTEP_FIELDS(type, kind, subject, other, detail, value, near, within, from, by, count, never)
  LOCKSTEP_REQUIRED(type)
};

/// Selects entities by id, form, kind, class and role. By default, one of them must meet all the
/// conditions at some tick of the period. With `never` none may, and with `always` all must. With
/// `count`, the number that meet them must be within bounds: once, `never` or `always`.
struct EntityExpectation {
  std::optional<EntityId> id;
  std::optional<Form> form;
  std::optional<Name> kind;
  std::optional<Name> class_;
  std::optional<Name> role;
  std::optional<Name> mode;
  std::optional<Vec2> near;
  std::optional<EntityId> of;      ///< in place of `near`: wherever this entity is
  float within = 2.0F;             ///< m, of `near` or `of`
  std::optional<Limits> distance;  ///< m, in place of `within`
  std::optional<Limits> speed;
  std::optional<Limits> health;
  std::optional<Limits> y;
  std::optional<Limits> count;
  std::optional<double> at;    ///< s
  std::optional<double> from;  ///< s
  std::optional<double> by;    ///< s
  bool never = false;
  bool always = false;
  std::optional<Limits> heading;  ///< degrees from +z toward +x, give or take a full turn
  LOCKSTEP_FIELDS(id, form, kind, class_, role, mode, near, of, within, distance, speed, health, y,
                  count, at, from, by, never, always, heading)
};

/// Requires a counter with a matching value at some tick of the period, or `never`, or `always`.
struct CounterExpectation {
  Name name;
  std::optional<EntityId> owner;
  std::optional<Limits> value;
  std::optional<double> at;    ///< s
  std::optional<double> from;  ///< s
  std::optional<double> by;    ///< s
  bool never = false;
  bool always = false;
  LOCKSTEP_FIELDS(name, owner, value, at, from, by, never, always)
  LOCKSTEP_REQUIRED(name)
};

/// Each returns pointers to the members of a rule that hold an entity's id.
inline auto id_members(const EventExpectation& /*rule*/) {
  return std::array{&EventExpectation::subject, &EventExpectation::other};
}
inline auto id_members(const EntityExpectation& /*rule*/) {
  return std::array{&EntityExpectation::id, &EntityExpectation::of};
}
inline auto id_members(const CounterExpectation& /*rule*/) {
  return std::array{&CounterExpectation::owner};
}

template <class Rule>
struct Located {
  Rule rule;
  std::string where;  ///< `file:line:column`
  LOCKSTEP_FIELDS(rule, where)
};

struct Expectations {
  std::vector<MetricExpectation> metrics;
  std::vector<Located<EventExpectation>> events;
  std::vector<Located<EntityExpectation>> entities;
  std::vector<Located<CounterExpectation>> counters;
  std::vector<Name> names{};  ///< of entities; the rules hold their aliases in place of ids
  LOCKSTEP_FIELDS(metrics, events, entities, counters, names)

  [[nodiscard]] std::size_t size() const {
    return metrics.size() + events.size() + entities.size() + counters.size();
  }

  /// Returns an id as the scenario writes it: a number, or a name in quotes.
  [[nodiscard]] std::string id_text(EntityId id) const;

  /// Returns a separate `Expectations` for each rule.
  [[nodiscard]] std::vector<Expectations> split() const;

  /// Returns the rows of `[metrics]` that its rules need.
  [[nodiscard]] std::vector<MetricDeclaration> declared_metrics() const;
};

}  // namespace lockstep
