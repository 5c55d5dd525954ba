#pragma once

#include <chrono>
#include <string_view>
#include <vector>

#include "recorder/run.h"
#include "replayer/metrics/metric_values.h"

namespace lockstep {

/// Measures the processor time of a game's steps, in all threads of this process. Hashing and
/// observing are left out. The processor's clock can take as long to read as a tick, so it is read
/// for each batch, whose time is divided among steps and systems by wall-clock time.
class CostMeter final : public StepTimer {
 public:
  void begin_batch();
  void end_batch();
  void begin_step() override;
  void end_step() override;

  /// Charges the time since the last mark to `system`, which must outlive the meter.
  void profile_mark(std::string_view system);

  /// Returns `cost.tick` and each `cost.SYSTEM`, in µs a tick.
  [[nodiscard]] std::vector<MetricValue> values() const;

 private:
  using Clock = std::chrono::steady_clock;

  struct Account {
    std::string_view name;
    Clock::duration this_batch{};
    double total = 0.0;  ///< µs
  };

  bool is_in_step_ = false;
  double batch_began_ = 0.0;  ///< µs of processor time
  Clock::time_point batch_began_at_;
  Clock::time_point step_began_at_;
  Clock::time_point last_mark_;
  std::vector<Account> accounts_{{"tick"}};  ///< then each system
  Tick steps_ = 0;
};

}  // namespace lockstep
