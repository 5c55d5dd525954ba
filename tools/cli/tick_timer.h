#pragma once

#include <string>
#include <vector>

#include "core/base/fields.h"
#include "core/base/tick.h"

namespace lockstep {

struct TimedTick {
  Tick tick = 0;
  double ms = 0.0;
  LOCKSTEP_FIELDS(tick, ms)
};

/// Where the time of a replay went. A tick includes its hashing, its metrics and its reading.
struct TickTimes {
  double start_ms = 0.0;  ///< up to and including tick 0
  double mean_ms = 0.0;
  std::vector<TimedTick> slowest;  ///< the slowest first
  LOCKSTEP_FIELDS(start_ms, mean_ms, slowest)
};

std::string to_text(const TickTimes& times);

/// Measures in the processor time of the thread that makes it, so other work does not count.
class TickTimer {
 public:
  TickTimer();

  /// Call it as each tick is done.
  void done(Tick tick);

  [[nodiscard]] const TickTimes& times() const { return times_; }

 private:
  double last_ms_;
  TickTimes times_;
};

}  // namespace lockstep
