#pragma once

// The sounds of the last few seconds, for brains that do not listen at every tick.

#include <algorithm>
#include <vector>

#include "core/ai/toolkit/perception/senses.h"

namespace lockstep {

struct NoiseTuning {
  Tunable<float> history{4.0F, 0.1F, 60.0F, "s", "Time for which a sound is remembered"};
  Tunable<std::int32_t> most{48, 1, 1000, "count",
                             "Most sounds remembered; the oldest is dropped first"};
  LOCKSTEP_FIELDS(history, most)
};

inline bool is_footfall(const Sound& sound) {
  return sound.kind == SoundKind::footstep || sound.kind == SoundKind::landing;
}

struct TimedSound {
  Sound sound;
  Tick made = 0;
  LOCKSTEP_FIELDS(sound, made)
};

/// A director's record of recent sounds. It is part of the state.
struct NoiseHistory {
  std::vector<TimedSound> sounds;  ///< the oldest first
  LOCKSTEP_FIELDS(sounds)

  /// Drops old sounds. Call it once a tick, after adding the new ones and before any brain listens.
  void prune(Tick now, const NoiseTuning& tuning) {
    const auto kept = std::ranges::find_if(sounds, [&](const TimedSound& each) {
      return now - each.made <= to_ticks(tuning.history);
    });
    const std::ptrdiff_t spare = std::ssize(sounds) - tuning.most;
    sounds.erase(sounds.begin(), sounds.begin() + std::max(kept - sounds.begin(), spare));
  }

  /// Returns the newest sound since tick `since` that the listener can hear and for which `minds`
  /// holds, or null.
  template <class Minds>
  [[nodiscard]] const Sound* newest_heard(const Sim& sim, const Character& listener, float range,
                                          Tick since, Minds&& minds) const {
    for (auto each = sounds.rbegin(); each != sounds.rend() && each->made >= since; ++each) {
      if (hears(sim, listener, each->sound, range) && minds(each->sound)) {
        return &each->sound;
      }
    }
    return nullptr;
  }
};

}  // namespace lockstep
