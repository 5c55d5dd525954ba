#include "replayer/metrics/cost_meter.h"

#include <algorithm>
#include <ctime>
#include <utility>

namespace lockstep {
namespace {

double process_microseconds() {
  timespec now{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return 1e6 * static_cast<double>(now.tv_sec) + 1e-3 * static_cast<double>(now.tv_nsec);
}

}  // namespace

void CostMeter::begin_batch() {
  batch_began_ = process_microseconds();
  batch_began_at_ = Clock::now();
}

void CostMeter::end_batch() {
  const Clock::duration wall = std::max(Clock::now() - batch_began_at_, Clock::duration(1));
  const double took = process_microseconds() - batch_began_;
  for (Account& each : accounts_) {
    each.total += took * static_cast<double>(std::exchange(each.this_batch, {}).count()) /
                  static_cast<double>(wall.count());
  }
}

void CostMeter::begin_step() {
  is_in_step_ = true;
  step_began_at_ = last_mark_ = Clock::now();
}

void CostMeter::end_step() {
  accounts_[0].this_batch += Clock::now() - step_began_at_;
  is_in_step_ = false;
  ++steps_;
}

void CostMeter::profile_mark(std::string_view system) {
  if (!is_in_step_ || system == accounts_[0].name) {
    return;
  }
  const Clock::time_point now = Clock::now();
  const auto found = std::ranges::find(accounts_, system, &Account::name);
  Account& account = found != accounts_.end() ? *found : accounts_.emplace_back(Account{system});
  account.this_batch += now - std::exchange(last_mark_, now);
}

std::vector<MetricValue> CostMeter::values() const {
  std::vector<MetricValue> values;
  values.reserve(accounts_.size());
  for (const Account& each : accounts_) {
    values.push_back({std::string(cost_group), "", std::string(each.name), "µs",
                      each.total / std::max<Tick>(steps_, 1)});
  }
  return values;
}

}  // namespace lockstep
