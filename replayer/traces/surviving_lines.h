#pragma once

#include <cstdint>
#include <deque>

#include "core/base/tick.h"

namespace lockstep {

/// Works out which lines of a trace no rollback replaces: a tick that is written again replaces
/// itself and all after it. It holds evenly spaced lines as one run, so a trace without rollbacks
/// or gaps takes constant memory.
class SurvivingLines {
 public:
  /// Call it for each tick's line, in order. Lines are numbered without the chatter.
  void add(std::uint64_t line, Tick tick) {
    drop_from(tick);
    ++count_;
    if (!runs_.empty()) {
      Run& run = runs_.back();
      if (run.count == 1) {
        run.line_step = static_cast<std::uint32_t>(line - run.first_line);
        run.tick_step = tick - run.first_tick;
      }
      if (line == run.line_at(run.count) && tick == run.tick_at(run.count)) {
        ++run.count;
        return;
      }
    }
    runs_.push_back({line, tick});
  }

  /// Returns how many are left.
  [[nodiscard]] std::uint64_t size() const { return count_; }

  /// Each returns a tick of those that are left. There must be one.
  [[nodiscard]] Tick first_tick() const { return runs_.front().first_tick; }
  [[nodiscard]] Tick last_tick() const {
    return static_cast<Tick>(runs_.back().tick_at(runs_.back().count - 1));
  }

  /// Once all are added, takes the first survivor if it is `line`. Returns whether it was.
  bool take(std::uint64_t line) {
    if (runs_.empty() || runs_.front().first_line != line) {
      return false;
    }
    Run& run = runs_.front();
    run.first_line += run.line_step;
    run.first_tick += run.tick_step;
    if (--run.count == 0) {
      runs_.pop_front();
    }
    --count_;
    return true;
  }

 private:
  struct Run {
    std::uint64_t first_line = 0;
    Tick first_tick = 0;
    std::uint32_t count = 1;
    std::uint32_t line_step = 1;
    Tick tick_step = 1;

    [[nodiscard]] std::uint64_t line_at(std::uint64_t index) const {
      return first_line + index * line_step;
    }
    [[nodiscard]] std::uint64_t tick_at(std::uint64_t index) const {
      return first_tick + index * tick_step;
    }
  };

  void drop_from(Tick tick) {
    for (; !runs_.empty() && runs_.back().first_tick >= tick; runs_.pop_back()) {
      count_ -= runs_.back().count;
    }
    if (!runs_.empty() && runs_.back().tick_at(runs_.back().count - 1) >= tick) {
      Run& run = runs_.back();
      const std::uint32_t kept = (tick - 1 - run.first_tick) / run.tick_step + 1;
      count_ -= run.count - kept;
      run.count = kept;
    }
  }

  std::deque<Run> runs_;
  std::uint64_t count_ = 0;
};

}  // namespace lockstep
