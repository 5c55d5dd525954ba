#pragma once

// Measures a run by a table of metrics.

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "replayer/metrics/mode_timer.h"
#include "replayer/metrics/vehicle_tracker.h"

namespace lockstep {

/// Picks the ticks at which speeds and modes are sampled and exported: every 50 ms, as nearly as
/// the rate allows. Where a trace skips such a tick, its next one stands in.
class SampleClock {
 public:
  explicit SampleClock(TickRate rate) : period_(rate.period(0.05)) {}

  /// Call it for each tick, in order.
  bool is_due(Tick tick) {
    const Tick before = std::exchange(last_, tick).value_or(tick);
    return tick % period_ == 0 || tick / period_ > before / period_;
  }

  [[nodiscard]] Tick period() const { return period_; }

 private:
  Tick period_;
  std::optional<Tick> last_;
};

/// Measures a run from its observations alone. Its memory does not grow with the run's length.
class Metrics {
 public:
  /// Measures by the default table.
  Metrics();

  /// Measures by the game's table and a scenario's rows. Throws as `metric_table` does.
  explicit Metrics(const Game& game, std::vector<MetricDeclaration> declared = {});

  /// Call it for every tick, in order.
  void observe(Tick tick, const Observation& seen);

  [[nodiscard]] MetricSummary summary() const;

 private:
  using GroupName = std::pair<std::string, std::string>;  ///< a kind and a class

  /// A row of the table, and what has been found for it.
  struct Row {
    MetricSpec spec;
    bool each_kind = false;
    const metric_source::Events* events = nullptr;  ///< within `spec`
    std::map<GroupName, double> totals{};           ///< of events
    std::optional<Tick> first{};                    ///< of an event or a condition
    std::optional<ModeTimer> timer{};
  };
  struct CounterSum {
    Tick tick = 0;
    double value = 0.0;
  };

  void add_rows(const MetricTable& table);
  void note(Tick tick, const Event& event, const Observation& seen);
  void count(Row& row, const Event& event, const Observation& seen);
  void sum_counters(Tick tick, const Observation& seen);
  void sample(Tick tick, const Observation& seen);
  [[nodiscard]] std::optional<GroupName> group_of(EntityId id, const Name& kind,
                                                  const Observation& seen) const;
  [[nodiscard]] std::map<GroupName, double> values_of(const Row& row,
                                                      const MetricSummary& summary) const;

  TickRate rate_;
  SampleClock clock_{rate_};
  std::optional<Tick> last_sample_;
  std::vector<Row> rows_;
  std::vector<MetricRule> rules_;
  std::vector<MetricDeclaration> declared_;
  VehicleTracker vehicles_;
  std::vector<std::pair<Form, Name>> kinds_;  ///< all that were seen
  std::map<std::string, std::uint64_t, std::less<>> event_counts_;
  std::map<std::string, CounterSum, std::less<>> counters_;
  Tick last_tick_ = 0;
};

}  // namespace lockstep
