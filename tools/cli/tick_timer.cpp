#include "tools/cli/tick_timer.h"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>

namespace lockstep {
namespace {

constexpr std::size_t slowest_kept = 5;

double thread_ms() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
}

}  // namespace

std::string to_text(const TickTimes& times) {
  std::string text =
      fmt::format("{:.0f} ms to start, then {:.4f} ms a tick", times.start_ms, times.mean_ms);
  for (const TimedTick& each : times.slowest) {
    text += fmt::format("{} {} ({:.2f} ms)", &each == times.slowest.data() ? "; slowest" : ",",
                        each.tick, each.ms);
  }
  return text;
}

TickTimer::TickTimer() : last_ms_(thread_ms()) {}

void TickTimer::done(Tick tick) {
  const double now = thread_ms();
  const double took = now - std::exchange(last_ms_, now);
  if (tick == 0) {
    times_.start_ms = took;
    return;
  }
  times_.mean_ms += (took - times_.mean_ms) / tick;
  std::vector<TimedTick>& slowest = times_.slowest;
  slowest.insert(
      std::ranges::find_if(slowest, [&](const TimedTick& each) { return each.ms < took; }),
      {tick, took});
  slowest.resize(std::min(slowest.size(), slowest_kept));
}

}  // namespace lockstep
