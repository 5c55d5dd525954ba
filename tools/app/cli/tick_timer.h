#pragma once

// The profiler behind `replay --profile`.

#include <chrono>
#include <string>
#include <vector>

#include "core/base/fields.h"
#include "core/base/tick.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {

struct TimedTick {
  Tick tick = 0;
  double ms = 0.0;
  std::string system;  ///< the one that took most of it
  LOCKSTEP_FIELDS(tick, ms, system)
};

struct TimedSystem {
  std::string name;
  double mean_ms = 0.0;
  LOCKSTEP_FIELDS(name, mean_ms)
};

/// Where the time of a replay went. A tick includes its reading and its hashing.
struct TickTimes {
  double start_ms = 0.0;  ///< up to and including tick 0
  double mean_ms = 0.0;
  std::vector<TimedTick> slowest;    ///< the slowest first
  std::vector<TimedSystem> systems;  ///< likewise
  std::vector<double> seconds_ms;    ///< what each whole second of the run took
  LOCKSTEP_FIELDS(start_ms, mean_ms, slowest, systems, seconds_ms)
};

std::vector<Row> time_rows(const TickTimes& times, TickRate rate);

/// Measures ticks in the calling thread's CPU time, so that other work does not count. That clock
/// is too slow to read for each system, so a tick's time is divided among them by wall-clock time.
class TickTimer {
 public:
  explicit TickTimer(TickRate rate);

  /// Charges the time since the last mark to `system`, which must outlive the timer.
  void profile_mark(std::string_view system);
  /// Call it as each tick is done.
  void done(Tick tick);

  [[nodiscard]] TickTimes times() const;

 private:
  using Clock = std::chrono::steady_clock;

  struct SystemTime {
    std::string_view system;
    Clock::duration this_tick{};
    double total_ms = 0.0;
  };

  Tick ticks_in_second_;
  double last_ms_;
  Clock::time_point tick_began_ = Clock::now();
  Clock::time_point last_lap_ = tick_began_;
  std::optional<Tick> first_tick_;
  Tick ticks_ = 0;  ///< steps since it
  double this_second_ms_ = 0.0;
  std::vector<SystemTime> accounts_;
  std::size_t latest_ = 0;  ///< of `accounts_`
  TickTimes times_;
};

}  // namespace lockstep
