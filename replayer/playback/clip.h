#pragma once

// A few seconds of a run, small enough to put into a report.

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

/// What a clip is of.
struct ClipFocus {
  Tick tick = 0;
  std::optional<EntityId> subject;
  std::string what;  ///< "the first divergence"
};

struct Clip {
  ClipFocus cue;
  Vec2 centre;  ///< where the subject is at the cue
  std::vector<ClipFrame> head;
  std::vector<ClipFrame> base;  ///< the ghost; none where that run is not known
  std::string note;             ///< what a viewer must know of how it was made
};

/// A run that can be made again.
struct ClipSource {
  Runner& runner;
  RunSpec spec;
  Tick last_tick = 0;
  std::filesystem::path inputs;  ///< the recording that gives them; empty when the script plays
};

/// From two seconds before the cue to six after it, or until the game fails.
Clip make_clip(const ClipFocus& cue, const ClipSource& head);

/// Adds the base's frames of the same ticks.
void add_ghost(Clip& clip, const ClipSource& base);

/// The same two for a recording's own run. This build makes it again with the recorded tuning;
/// where that does not give the recorded observations, only its keyframes are known.
Clip make_recorded_clip(const ClipFocus& cue, const Game& game,
                        const std::filesystem::path& recording);
void add_recorded_ghost(Clip& clip, const Game& game, const std::filesystem::path& recording);

/// Where it is first seen, and whose field differs first.
ClipFocus focus_of(const Divergence& divergence);

/// The hardest braking; nothing for a run in which nobody braked.
std::optional<ClipFocus> worst_moment(const MetricSummary& summary);

}  // namespace lockstep
