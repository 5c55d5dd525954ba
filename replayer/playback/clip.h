#pragma once

// Extracts clips: a few seconds of a run, small enough to embed in a report.

#include <optional>
#include <string>
#include <vector>

#include "replayer/compare/divergence.h"
#include "replayer/frames/frame_source.h"
#include "replayer/frames/run_cursor.h"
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
  TickRate rate{};
  LOCKSTEP_FIELDS(tick, subject, what, rate)
};

struct Clip {
  ClipFocus focus;
  std::string subject;  ///< its kind, class and id, or empty if the clip shows no entity
  Vec2 centre;          ///< the subject's position at the focus tick
  std::vector<ClipFrame> head;
  std::vector<ClipFrame> base;  ///< the ghost; none where that run is not known
  std::string note;             ///< a caveat about how it was made
};

/// Where a clip's frames come from. It returns the frames of the ticks that it knows, and may add
/// to the clip's note.
using ClipFrames =
    std::function<std::vector<ClipFrame>(const std::vector<Tick>& ticks, std::string& note)>;

/// Simulates the frames, until the game fails.
ClipFrames simulated_frames(ClipSource source);

/// Takes the frames from a source that has every one. `open` returns a fresh source.
ClipFrames streamed_frames(std::function<std::unique_ptr<FrameSource>()> open);

/// Reads a trace's or a ring's frames, or resimulates a recording with its recorded tuning. If that
/// does not reproduce the recorded observations, only its keyframes are known.
ClipFrames recorded_frames(const Game& game, std::filesystem::path recording);

/// Makes a clip from two seconds before the focus to six after it. With a base, its subject is the
/// entity that first looks different.
Clip make_clip(const ClipFocus& focus, const ClipFrames& head, const ClipFrames& base = {});

/// Returns the tick at which a divergence is first visible, and the first entity that differs.
ClipFocus focus_of(const Divergence& divergence);

/// Returns the moment of the hardest braking, or nothing if no vehicle braked.
std::optional<ClipFocus> worst_moment(const MetricSummary& summary, TickRate rate);

}  // namespace lockstep
