#pragma once

// What a scenario says must be true of its run. The structs are the keys under `[expect]`.

#include <optional>
#include <string>
#include <vector>

#include "core/base/tick.h"
#include "core/contract/observation.h"
#include "replayer/figures.h"

namespace lockstep {

struct Limits {
  std::optional<double> above;
  std::optional<double> at_least;
  std::optional<double> equals;
  std::optional<double> at_most;
  std::optional<double> below;
  LOCKSTEP_FIELDS(above, at_least, equals, at_most, below)
};

struct MetricExpectation {
  std::string kind;
  std::string class_;  ///< empty for the whole kind
  std::string metric;  ///< a field of `Figures`
  Limits bounds;
  std::string where;  ///< `file:line:column`
};

/// Counts the events that match. Without `count` or `never`, there must be at least one.
struct EventExpectation {
  Name type;
  std::optional<Name> kind;
  std::optional<EntityId> subject;
  std::optional<EntityId> other;
  std::optional<Name> detail;
  std::optional<Limits> value;
  std::optional<double> from;  ///< s
  std::optional<double> by;    ///< s
  std::optional<Limits> count;
  bool never = false;
  LOCKSTEP_FIELDS(type, kind, subject, other, detail, value, from, by, count, never)
  LOCKSTEP_REQUIRED(type)
};

/// Picks entities by id, kind, class and role. One of them must meet the conditions (mode, place
/// and speed, all at once) at some tick of the period; or none `never`; or all `always`.
struct EntityExpectation {
  std::optional<EntityId> id;
  std::optional<Name> kind;
  std::optional<Name> class_;
  std::optional<Name> role;
  std::optional<Name> mode;
  std::optional<Vec2> near;
  float within = 2.0F;  ///< m, of `near`
  std::optional<Limits> speed;
  std::optional<double> at;    ///< s
  std::optional<double> from;  ///< s
  std::optional<double> by;    ///< s
  bool never = false;
  bool always = false;
  LOCKSTEP_FIELDS(id, kind, class_, role, mode, near, within, speed, at, from, by, never, always)
};

template <class Rule>
struct Stated {
  Rule rule;
  std::string where;  ///< `file:line:column`
};

struct Expectations {
  std::vector<MetricExpectation> metrics;
  std::vector<Stated<EventExpectation>> events;
  std::vector<Stated<EntityExpectation>> entities;

  [[nodiscard]] std::size_t size() const {
    return metrics.size() + events.size() + entities.size();
  }
};

/// Follows a run and says which expectations it failed.
class Judge {
 public:
  /// `expectations` outlives the judge.
  explicit Judge(const Expectations& expectations);

  void observe(Tick tick, const Observation& seen);

  /// One line each: where it is stated, what it expects and what happened instead.
  [[nodiscard]] std::vector<std::string> failures(const Summary& summary) const;

 private:
  struct EventTally {
    std::uint64_t count = 0;
    Tick first = 0;
  };
  struct Sighting {
    Tick tick = 0;
    ObservedEntity entity;
  };
  struct EntityTally {
    std::optional<Sighting> first_met;
    std::optional<Sighting> first_missed;
    std::optional<Sighting> nearest;  ///< to `near`, or else the last
  };

  static std::optional<std::string> verdict_on(const EntityExpectation& rule,
                                               const EntityTally& tally);

  const Expectations& expectations_;
  std::vector<EventTally> events_;
  std::vector<EntityTally> entities_;
};

}  // namespace lockstep
