#pragma once

// Extracts clips: a few seconds of a run, small enough to embed in a report.

#include <optional>
#include <string>
#include <vector>

#include "replayer/compare/divergence.h"
#include "replayer/frames/runner.h"
#include "replayer/metrics/metric_values.h"
#include "replayer/playback/scenario.h"

namespace lockstep {

struct ClipFrame {
  Tick tick = 0;
  Observation seen;  ///< only the entities and the latest events nearest to the clip's subject
};

/// The moment and the entity that a clip is centred on.
struct ClipFocus {
  Tick tick = 0;
  std::optional<EntityId> subject;
  std::string what;  ///< "the first divergence"
  LOCKSTEP_FIELDS(tick, subject, what)
};

struct Clip {
  ClipFocus focus;
  Vec2 centre;  ///< the subject's position at the focus tick
  std::vector<ClipFrame> head;
  std::vector<ClipFrame> base;  ///< the ghost; none where that run is not known
  std::string note;             ///< a caveat about how it was made
};

/// Everything needed to simulate a run again.
struct ClipSource {
  Runner& runner;
  RunSpec spec;
  Tick last_tick = 0;
  std::filesystem::path inputs;  ///< the recording that gives them; empty when the script plays
};

/// Makes a clip from two seconds before the focus to six after it, or until the game fails.
Clip make_clip(const ClipFocus& focus, const ClipSource& head);

/// Adds the base's frames of the same ticks.
void add_ghost(Clip& clip, const ClipSource& base);

/// Like `make_clip` and `add_ghost`, for a recorded run. This build resimulates it with the
/// recorded tuning. If that does not reproduce the recorded observations, only keyframes are used.
Clip make_recorded_clip(const ClipFocus& focus, const Game& game,
                        const std::filesystem::path& recording);
void add_recorded_ghost(Clip& clip, const Game& game, const std::filesystem::path& recording);

/// Returns the tick at which a divergence is first visible, and the first entity that differs.
ClipFocus focus_of(const Divergence& divergence);

/// Returns the moment of the hardest braking, or nothing if no vehicle braked.
std::optional<ClipFocus> worst_moment(const MetricSummary& summary);

}  // namespace lockstep
