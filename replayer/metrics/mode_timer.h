#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/contract/metric_table.h"
#include "core/contract/tick_rate.h"

namespace lockstep {

/// Measures one `TimeInMode` source from samples of the observation.
class ModeTimer {
 public:
  /// With `by_kind` it keeps a result for each kind; otherwise one, under the empty name.
  ModeTimer(metric_source::TimeInMode source, bool by_kind, TickRate rate)
      : source_(std::move(source)), by_kind_(by_kind), rate_(rate) {}

  /// Each sample stands for the `period` ticks that led to it.
  void sample(const Observation& seen, Tick period);

  /// Returns the statistic of each kind that had a spell.
  [[nodiscard]] std::map<std::string, double> results() const;

 private:
  struct Spell {
    EntityId id{};
    Tick length = 0;
  };
  struct Totals {
    Name kind;
    std::uint64_t spells = 0;
    std::uint64_t ticks = 0;
    Tick longest = 0;
    double distance = 0.0;  ///< m
  };

  [[nodiscard]] bool matches(const ObservedEntity& entity) const;
  Totals& totals_of(const Name& kind);

  metric_source::TimeInMode source_;
  bool by_kind_;
  TickRate rate_;
  std::vector<Spell> spells_;  ///< those under way, by rising id
  std::vector<Spell> earlier_;
  std::vector<Totals> totals_;
};

}  // namespace lockstep
