#pragma once

// How a watcher goes from noticing nothing to the alert, and back. The brain says what it
// perceived.

#include <optional>

#include "core/ai/toolkit/mode.h"
#include "core/ai/toolkit/perception/senses.h"

namespace lockstep {

/// In the order of their gravity.
LOCKSTEP_ENUM(AlertPhase, normal, caution, suspicious, search, alert)

struct AwarenessTuning {
  Tunable<float> near_gain{2.0F, 0.05F, 60.0F};   ///< a second, of someone seen at point blank
  Tunable<float> far_gain{0.5F, 0.05F, 60.0F};    ///< a second, at the full range
  Tunable<float> wary{2.0F, 1.0F, 10.0F};         ///< times those, in search and caution
  Tunable<float> decay{0.08F, 0.01F, 5.0F};       ///< a second
  Tunable<float> suspicious{0.3F, 0.05F, 0.45F};  ///< level
  Tunable<float> alert{0.7F, 0.5F, 1.0F};         ///< level
  Tunable<float> lost{3.0F, 0.1F, 120.0F};        ///< s without a stimulus that end an alert
  Tunable<float> search{15.0F, 1.0F, 600.0F};     ///< s
  Tunable<float> caution{30.0F, 1.0F, 600.0F};    ///< s
  LOCKSTEP_FIELDS(near_gain, far_gain, wary, decay, suspicious, alert, lost, search, caution)
};

/// Any value is valid, and the default has noticed nothing.
struct Awareness {
  float level = 0.0F;  ///< 0 to 1
  Mode<AlertPhase> phase;
  Sighting stimulus;  ///< the last thing perceived
  LOCKSTEP_FIELDS(level, phase, stimulus)

  [[nodiscard]] bool is_calm() const { return phase.current <= AlertPhase::caution; }

  void add(const Sighting& what, float amount) { raise_to(what, level + amount); }
  void raise_to(const Sighting& what, float least) {
    stimulus = what;
    level = min(max(level, least), 1.0F);
  }
};

/// One tick of seeing somebody at that share of the sight's range.
void accumulate_sight(Awareness& awareness, const Sighting& who, float share_of_range,
                      const AwarenessTuning& tuning);

/// Searches around a place, with no alert before it.
void begin_search(Awareness& awareness, const Sighting& around, const AwarenessTuning& tuning);

/// Once a tick, after the stimuli: fades the level and changes the phase. A brain that is `busy`
/// with its suspicion or its alert stays in it, for as long as a search at most.
void update_awareness(Awareness& awareness, bool busy, const AwarenessTuning& tuning, Tick now);

}  // namespace lockstep
