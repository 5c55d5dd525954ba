#pragma once

#include "replayer/gate/expectations.h"

namespace lockstep {

/// Observes a run and reports which of a scenario's expectations it failed.
class ExpectationChecker {
 public:
  /// `expectations` must outlive the checker.
  explicit ExpectationChecker(const Expectations& expectations);

  void observe(Tick tick, const Observation& seen);

  /// Returns a line per failure: its source location, what was expected and what happened.
  [[nodiscard]] std::vector<std::string> failures(const MetricSummary& summary) const;

  /// Whether an expectation failed because something happened, rather than because something did
  /// not. Only the first kind is meaningful in a truncated run: any short enough run has the
  /// second.
  [[nodiscard]] bool failed_by_occurrence(const MetricSummary& summary) const;

 private:
  struct EventTally {
    std::uint64_t count = 0;
    Tick first = 0;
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
  template <class Witness>
  struct Witnesses {
    std::optional<Witness> first_met;
    std::optional<Witness> first_missed;
    std::optional<Witness> best;  ///< the nearest to `near` or `of`, or else the last

    void note(bool met, const Witness& witness) {
      if (std::optional<Witness>& first = met ? first_met : first_missed; !first) {
        first = witness;
      }
    }

    /// Returns the evidence that the rule failed, if it did.
    template <class Rule>
    [[nodiscard]] std::optional<Witness> against(const Rule& rule) const {
      return rule.never ? first_met : rule.always ? first_missed : first_met ? std::nullopt : best;
    }
  };
  struct EntityTally {
    Witnesses<Sighting> sightings;
    Witnesses<Reading> counts;
    bool ever_there = false;  ///< in the period or outside it
  };

  static void follow(const EntityExpectation& rule, Tick tick, const Observation& seen,
                     EntityTally& tally);
  static void follow(const CounterExpectation& rule, Tick tick, const Observation& seen,
                     Witnesses<Reading>& tally);
  static std::optional<std::string> verdict_on(const EntityExpectation& rule,
                                               const EntityTally& tally);
  static std::optional<std::string> verdict_on(const CounterExpectation& rule,
                                               const Witnesses<Reading>& tally);

  const Expectations& expectations_;
  std::vector<EventTally> events_;
  std::vector<EntityTally> entities_;
  std::vector<Witnesses<Reading>> counters_;
};

}  // namespace lockstep
