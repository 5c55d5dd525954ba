#pragma once

#include "core/contract/tick_rate.h"
#include "replayer/gate/expectations.h"
#include "replayer/gate/vacuity_check.h"

namespace lockstep {

/// Observes a run and reports which of a scenario's expectations it failed.
class ExpectationChecker {
 public:
  /// `expectations` must outlive the checker.
  explicit ExpectationChecker(const Expectations& expectations, TickRate rate = {});

  void observe(Tick tick, const Observation& seen);

  /// Returns a line per failure: its source location, what was expected and what happened.
  [[nodiscard]] std::vector<std::string> failures(const MetricSummary& summary) const;

  /// Returns that line for each rule in turn, or an empty one if the rule holds.
  [[nodiscard]] std::vector<std::string> verdicts(const MetricSummary& summary) const;

  /// Whether an expectation failed because something happened, rather than because something did
  /// not. Only the first kind is meaningful in a truncated run: any short enough run has the
  /// second.
  [[nodiscard]] bool failed_by_occurrence(const MetricSummary& summary) const;

 private:
  struct EventProgress {
    std::uint64_t count = 0;
    Tick first = 0;
    std::optional<Tick> near_miss;  ///< the first after the period, or else the last before it

    void note(Tick tick, const EventExpectation& rule, TickRate rate);
  };
  struct Sighting {
    Tick tick = 0;
    ObservedEntity entity;
    std::optional<float> distance;  ///< m, from `near` or `of`
  };
  struct Reading {
    Tick tick = 0;
    std::optional<double> value;
  };
  template <class Item>
  struct Evidence {
    std::optional<Item> first_met;
    std::optional<Item> first_missed;
    std::optional<Item> best;  ///< the nearest to `near` or `of`, or else the last

    void note(bool met, const Item& example) {
      if (std::optional<Item>& first = met ? first_met : first_missed; !first) {
        first = example;
      }
    }

    /// Returns the evidence that the rule failed, if it did.
    template <class Rule>
    [[nodiscard]] std::optional<Item> against(const Rule& rule) const {
      return rule.never ? first_met : rule.always ? first_missed : first_met ? std::nullopt : best;
    }
  };
  struct EntityProgress {
    Evidence<Sighting> sightings;
    Evidence<Reading> counts;
    bool ever_there = false;  ///< in the period or outside it
  };

  void follow(const EntityExpectation& rule, Tick tick, const Observation& seen,
              EntityProgress& progress) const;
  void follow(const CounterExpectation& rule, Tick tick, const Observation& seen,
              Evidence<Reading>& progress) const;
  [[nodiscard]] std::optional<std::string> verdict_on(const EventExpectation& rule,
                                                      const EventProgress& progress) const;
  [[nodiscard]] std::optional<std::string> verdict_on(const EntityExpectation& rule,
                                                      const EntityProgress& progress) const;
  [[nodiscard]] std::optional<std::string> verdict_on(const CounterExpectation& rule,
                                                      const Evidence<Reading>& progress) const;

  /// Makes the rules that use the name mean the entity that has just been given it.
  void bind(const Event& named);

  const Expectations& written_;
  TickRate rate_;
  Expectations expectations_;  ///< with the id that each name has now
  std::vector<EventProgress> events_;
  std::vector<EntityProgress> entities_;
  std::vector<Evidence<Reading>> counters_;
  VacuityCheck vacuity_;
};

}  // namespace lockstep
