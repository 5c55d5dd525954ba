#pragma once

// A guard's awareness meter and alert phases. The brain reports what it perceives; this moves it
// from calm to alert and back.

#include <optional>

#include "core/ai/toolkit/mode.h"
#include "core/ai/toolkit/perception/senses.h"

namespace lockstep {

/// In order of increasing severity.
LOCKSTEP_ENUM(AlertPhase, normal, caution, suspicious, search, alert)

struct AwarenessTuning {
  Tunable<float> near_gain{2.0F, 0.05F, 60.0F, "1/s",
                           "Awareness gained from seeing a target at point-blank range"};
  Tunable<float> far_gain{0.5F, 0.05F, 60.0F, "1/s",
                          "Awareness gained from seeing a target at full sight range"};
  Tunable<float> wary{2.0F, 1.0F, 10.0F, "ratio",
                      "Multiplier on awareness gain in the search and caution phases"};
  Tunable<float> decay{0.08F, 0.01F, 5.0F, "1/s", "Awareness lost without a stimulus"};
  Tunable<float> suspicious{0.3F, 0.05F, 0.45F, "ratio",
                            "Awareness level at which a guard becomes suspicious"};
  Tunable<float> alert{0.7F, 0.5F, 1.0F, "ratio", "Awareness level at which a guard is alerted"};
  Tunable<float> lost{3.0F, 0.1F, 120.0F, "s", "Time without a stimulus that ends an alert"};
  Tunable<float> search{15.0F, 1.0F, 600.0F, "s", "Duration of the search phase"};
  Tunable<float> caution{30.0F, 1.0F, 600.0F, "s", "Duration of the caution phase"};
  LOCKSTEP_FIELDS(near_gain, far_gain, wary, decay, suspicious, alert, lost, search, caution)
};

/// One observer's awareness. Any value is valid, and the default has noticed nothing.
struct Awareness {
  float level = 0.0F;  ///< 0 to 1
  Mode<AlertPhase> phase;
  Sighting stimulus;  ///< the last thing perceived
  LOCKSTEP_FIELDS(level, phase, stimulus)

  [[nodiscard]] bool is_calm() const { return phase.current <= AlertPhase::caution; }

  void add(const Sighting& what, float amount) { raise_to(what, level + amount); }
  void raise_to(const Sighting& what, float min_level) {
    stimulus = what;
    level = min(max(level, min_level), 1.0F);
  }
};

/// Adds one tick of seeing a target at that fraction of the sight range.
void accumulate_sight(Awareness& awareness, const Sighting& who, float range_fraction,
                      const AwarenessTuning& tuning);

/// Enters the search phase around a sighting, without an alert first.
void begin_search(Awareness& awareness, const Sighting& around, const AwarenessTuning& tuning);

/// Decays the level and updates the phase. Call it once a tick, after the stimuli. While the brain
/// is `busy`, a suspicious or alert phase is held, for at most the duration of a search.
void update_awareness(Awareness& awareness, bool busy, const AwarenessTuning& tuning, Tick now);

}  // namespace lockstep
