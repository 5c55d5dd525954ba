#pragma once

// Remembers when a ring's NaNs began, on the timeline that rollbacks leave.

#include <string>
#include <vector>

#include "recorder/ring/packed_tick.h"

namespace lockstep {

class NanHistory {
 public:
  /// Forgets the ticks from `tick` on.
  void drop_from(Tick tick) noexcept {
    while (!runs_.empty() && runs_.back().first >= tick) {
      runs_.pop_back();
    }
    if (!runs_.empty()) {
      runs_.back().last = std::min(runs_.back().last, tick - 1);
    }
  }

  /// Adds the newest tick, in which `packer` has found a NaN, and returns the message for it.
  /// Finding the field is slow, so a NaN that stays is reported as it was first found.
  const std::string& add(Tick tick, const TickPacker& packer, bool knows_tick_before) {
    if (runs_.empty() || runs_.back().last + 1 != tick) {
      if (runs_.size() == max_runs) {
        forgotten_end_ = runs_.front().last + 1;
        runs_.erase(runs_.begin());
      }
      const bool is_exact = tick == 0 || (knows_tick_before && tick > forgotten_end_);
      runs_.push_back({tick, tick,
                       packer.find_nan() + ": became NaN " + (is_exact ? "at" : "by") + " tick " +
                           std::to_string(tick) + ", and a NaN's bits differ between processors"});
    }
    runs_.back().last = tick;
    return runs_.back().message;
  }

 private:
  static constexpr std::size_t max_runs = 64;

  /// Consecutive ticks that each have a NaN.
  struct NanRun {
    Tick first = 0;
    Tick last = 0;
    std::string message;
  };

  std::vector<NanRun> runs_;  ///< the newest last
  Tick forgotten_end_ = 0;    ///< the tick after the last run that made room
};

}  // namespace lockstep
