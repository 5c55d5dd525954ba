#include "replayer/metrics/mode_timer.h"

#include <algorithm>
#include <cmath>

namespace lockstep {

bool ModeTimer::matches(const ObservedEntity& entity) const {
  return entity.form == source_.form.value_or(entity.form) &&
         (!source_.slower_than || std::abs(entity.speed) < *source_.slower_than) &&
         (source_.kind == entity.kind || source_.kind == Name{}) &&
         (source_.except_role != entity.role || source_.except_role == Name{}) &&
         (source_.modes.empty() ||
          std::ranges::find(source_.modes, entity.mode) != source_.modes.end());
}

ModeTimer::Totals& ModeTimer::totals_of(const Name& kind) {
  const auto found = std::ranges::find(totals_, kind, &Totals::kind);
  return found != totals_.end() ? *found : totals_.emplace_back(Totals{kind});
}

void ModeTimer::sample(const Observation& seen, Tick period) {
  const Tick grace = rate_.to_ticks(source_.grace);
  std::swap(spells_, earlier_);
  spells_.clear();
  auto earlier = earlier_.begin();
  for (const ObservedEntity& entity : seen.entities) {
    if (!matches(entity)) {
      continue;
    }
    while (earlier != earlier_.end() && earlier->id < entity.id) {
      ++earlier;
    }
    const Tick before = earlier != earlier_.end() && earlier->id == entity.id ? earlier->length : 0;
    const Tick length = before + period;
    spells_.push_back({entity.id, length});
    if (length > grace) {
      const Tick counted = length - std::max(before, grace);
      Totals& totals = totals_of(by_kind_ ? entity.kind : Name{});
      totals.spells += before <= grace ? 1 : 0;
      totals.ticks += counted;
      totals.longest = std::max(totals.longest, length - grace);
      totals.distance += std::abs(entity.speed) * rate_.to_seconds(counted);
    }
  }
}

std::map<std::string, double> ModeTimer::results() const {
  std::map<std::string, double> results;
  for (const Totals& totals : totals_) {
    const double seconds = static_cast<double>(totals.ticks) / rate_.per_second;
    double& result = results[std::string(totals.kind.view())];
    switch (source_.statistic) {
      using enum metric_source::Statistic;
      case total: result = seconds; break;
      case mean_spell: result = seconds / static_cast<double>(totals.spells); break;
      case longest_spell: result = rate_.to_seconds(totals.longest); break;
      case mean_speed: result = totals.distance / seconds; break;
    }
  }
  return results;
}

}  // namespace lockstep
