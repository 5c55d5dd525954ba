#include "tools/app/cli/tick_timer.h"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <utility>

namespace lockstep {
namespace {

constexpr std::size_t slowest_kept = 5;
constexpr double min_share_shown = 0.005;

double thread_ms() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
}

}  // namespace

std::vector<Row> time_rows(const TickTimes& times, TickRate rate) {
  std::vector<Row> rows{{"time", fmt::format("{:.0f} ms to start, then {:.1f} µs a tick",
                                             times.start_ms, 1e3 * times.mean_ms)}};
  for (const TimedSystem& each : times.systems) {
    if (const double share = each.mean_ms / times.mean_ms; share >= min_share_shown) {
      rows.push_back(
          {"  " + each.name, fmt::format("{:9.1f} µs {:3.0f}%", 1e3 * each.mean_ms, 100 * share)});
    }
  }
  for (const TimedTick& each : times.slowest) {
    rows.push_back({&each == times.slowest.data() ? "slowest" : "",
                    fmt::format("{}: {:.2f} ms, most in {}", tick_text(each.tick, rate), each.ms,
                                each.system)});
  }
  return rows;
}

TickTimer::TickTimer(TickRate rate) : ticks_in_second_(rate.period(1)), last_ms_(thread_ms()) {}

void TickTimer::profile_mark(std::string_view system) {
  // Systems mostly come in the order of the last tick.
  if (++latest_ >= accounts_.size() || accounts_[latest_].system != system) {
    latest_ = std::ranges::find(accounts_, system, &SystemTime::system) - accounts_.begin();
    if (latest_ == accounts_.size()) {
      accounts_.push_back({system});
    }
  }
  const Clock::time_point now = Clock::now();
  accounts_[latest_].this_tick += now - std::exchange(last_lap_, now);
}

void TickTimer::done(Tick tick) {
  const double now = thread_ms();
  const double took = now - std::exchange(last_ms_, now);
  const auto wall =
      static_cast<double>((last_lap_ - std::exchange(tick_began_, last_lap_)).count());
  if (!first_tick_) {
    first_tick_ = tick;
    times_.start_ms = took;
    tick_began_ = last_lap_ = Clock::now();
    return;
  }
  ticks_ = tick - *first_tick_;
  times_.mean_ms += (took - times_.mean_ms) / ticks_;
  this_second_ms_ += took;
  if (ticks_ % ticks_in_second_ == 0) {
    times_.seconds_ms.push_back(std::exchange(this_second_ms_, 0.0));
  }

  std::vector<TimedTick>& slowest = times_.slowest;
  if (slowest.size() < slowest_kept || took > slowest.back().ms) {
    const SystemTime& busiest = *std::ranges::max_element(accounts_, {}, &SystemTime::this_tick);
    slowest.insert(
        std::ranges::find_if(slowest, [&](const TimedTick& each) { return each.ms < took; }),
        {tick, took, std::string(busiest.system)});
    slowest.resize(std::min(slowest.size(), slowest_kept));
  }
  for (SystemTime& each : accounts_) {
    const auto own = static_cast<double>(std::exchange(each.this_tick, {}).count());
    each.total_ms += took * own / std::max(wall, 1.0);
  }
}

TickTimes TickTimer::times() const {
  TickTimes times = times_;
  for (const SystemTime& each : accounts_) {
    times.systems.push_back({std::string(each.system), each.total_ms / ticks_});
  }
  std::ranges::stable_sort(times.systems, std::greater{}, &TimedSystem::mean_ms);
  return times;
}

}  // namespace lockstep
