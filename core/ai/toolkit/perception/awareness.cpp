#include "core/ai/toolkit/perception/awareness.h"

namespace lockstep {
namespace {

AlertPhase next_alert_phase(const Awareness& awareness, bool busy, const AwarenessTuning& tuning,
                            Tick now) {
  const Mode<AlertPhase>& phase = awareness.phase;
  if (!phase.is(AlertPhase::alert) && awareness.level >= tuning.alert) {
    return AlertPhase::alert;
  }
  const Tick quiet = now - awareness.stimulus.when;
  const bool roused = awareness.level >= tuning.suspicious;
  const bool overdue = phase.has_lasted(tuning.search, now);
  const bool held = busy && !overdue;
  switch (phase.current) {
    case AlertPhase::normal: return roused ? AlertPhase::suspicious : phase.current;
    case AlertPhase::suspicious:
      return awareness.level > 0.0F || held ? phase.current : AlertPhase::normal;
    case AlertPhase::alert:
      return quiet < to_ticks(tuning.lost) || held ? phase.current : AlertPhase::search;
    case AlertPhase::search: return overdue && quiet > 0 ? AlertPhase::caution : phase.current;
    case AlertPhase::caution: break;
  }
  if (roused) {
    return AlertPhase::search;
  }
  return phase.has_lasted(tuning.caution, now) ? AlertPhase::normal : phase.current;
}

}  // namespace

void accumulate_sight(Awareness& awareness, const Sighting& who, float range_fraction,
                      const AwarenessTuning& tuning) {
  const bool wary =
      awareness.phase.is(AlertPhase::search) || awareness.phase.is(AlertPhase::caution);
  const float gain = lerp(tuning.near_gain, tuning.far_gain, range_fraction);
  awareness.add(who, gain * (wary ? tuning.wary.value : 1.0F) * tick_seconds);
}

void begin_search(Awareness& awareness, const Sighting& around, const AwarenessTuning& tuning) {
  awareness = {tuning.suspicious, {AlertPhase::search, around.when}, around};
}

void update_awareness(Awareness& awareness, bool busy, const AwarenessTuning& tuning, Tick now) {
  if (awareness.stimulus.when != now && !awareness.phase.is(AlertPhase::alert)) {
    awareness.level = max(awareness.level - tuning.decay * tick_seconds, 0.0F);
  }
  if (!awareness.phase.enter(next_alert_phase(awareness, busy, tuning, now), now)) {
    return;
  }
  if (awareness.phase.is(AlertPhase::search)) {
    awareness.level = tuning.suspicious;
  } else if (awareness.phase.is(AlertPhase::caution)) {
    awareness.level = 0.0F;
  }
}

}  // namespace lockstep
