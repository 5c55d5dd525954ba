#pragma once

#include <set>

#include "replayer/gate/expectations.h"

namespace lockstep {

/// Finds the rules that would hold whatever the game did: those that name an id which the run never
/// shows, and those whose bounds leave no way to fail.
class VacuityCheck {
 public:
  /// `expectations` must outlive the check.
  explicit VacuityCheck(const Expectations& expectations);

  void observe(const Observation& seen);

  // Each returns why the rule checks nothing, if that is so.
  [[nodiscard]] static std::optional<std::string> verdict_on(const MetricExpectation& rule);
  [[nodiscard]] std::optional<std::string> verdict_on(const EventExpectation& rule) const;
  [[nodiscard]] std::optional<std::string> verdict_on(const EntityExpectation& rule) const;
  [[nodiscard]] std::optional<std::string> verdict_on(const CounterExpectation& rule) const;

 private:
  template <class Rule>
  [[nodiscard]] std::optional<std::string> verdict(const Rule& rule, bool cannot_fail) const;

  [[nodiscard]] std::string describe_unseen(EntityId id) const;

  const Expectations& expectations_;
  std::set<EntityId> unseen_;     ///< the ids that rules name, until each appears
  bool awaits_entity_0_ = false;  ///< only a trace has one
  std::set<std::string> names_;   ///< that the run has given to entities
};

}  // namespace lockstep
