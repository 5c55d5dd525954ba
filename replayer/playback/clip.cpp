#include "replayer/playback/clip.h"

#include <algorithm>

#include "replayer/frames/runner_source.h"
#include "replayer/playback/playback.h"

namespace lockstep {
namespace {

constexpr Tick lead_in = 2 * ticks_per_second;
constexpr Tick lead_out = 6 * ticks_per_second;
constexpr Tick ticks_per_frame = 6;
constexpr std::size_t max_entities = 40;
constexpr std::size_t max_events = 12;

/// Returns fewer frames than `ticks` when the run ends or the game fails first.
std::vector<ClipFrame> frames_at(const std::vector<Tick>& ticks, const ClipSource& source) {
  source.runner.start(source.spec);
  RunnerSource run(source.runner, {source.last_tick, recorded_inputs(source.inputs)});
  std::vector<ClipFrame> frames;
  try {
    for (const Tick tick : ticks) {
      // A frame has the events of every tick since the one before, or most shots would be missed.
      ClipFrame frame{tick};
      for (Tick each = frames.empty() ? tick : frames.back().tick + 1; each <= tick; ++each) {
        if (tick > source.last_tick || !run.advance_to(each)) {
          return frames;
        }
        const std::vector<Event> earlier = std::move(frame.seen.events);
        frame.seen = run.observation();
        frame.seen.events.insert(frame.seen.events.begin(), earlier.begin(), earlier.end());
      }
      frames.push_back(std::move(frame));
    }
  } catch (const RunFailure&) {
    return frames;
  }
  return frames;
}

template <class Placed>
void keep_nearest(std::vector<Placed>& all, std::size_t max_count, Vec2 centre) {
  std::stable_sort(all.begin(), all.end(), [&](const Placed& a, const Placed& b) {
    return length_squared(a.position - centre) < length_squared(b.position - centre);
  });
  all.resize(std::min(all.size(), max_count));
}

void keep_nearest(std::vector<ClipFrame>& frames, Vec2 centre) {
  for (ClipFrame& frame : frames) {
    keep_nearest(frame.seen.entities, max_entities, centre);
    keep_nearest(frame.seen.events, max_events, centre);
  }
}

/// Returns the subject from the nearest frame to the focus that has it, or else any entity there.
const ObservedEntity* subject_in(const std::vector<ClipFrame>& frames, const ClipFocus& focus) {
  const ObservedEntity* best = nullptr;
  std::pair<bool, Tick> best_rank{true, ~Tick{0}};
  for (const ClipFrame& frame : frames) {
    for (const ObservedEntity& entity : frame.seen.entities) {
      const std::pair rank(entity.id != focus.subject,
                           std::max(frame.tick, focus.tick) - std::min(frame.tick, focus.tick));
      if (rank < best_rank) {
        best_rank = rank;
        best = &entity;
      }
    }
  }
  return best;
}

std::vector<Tick> ticks_around(const ClipFocus& focus) {
  std::vector<Tick> ticks;
  // The frames are aligned so that one falls exactly on the focus tick.
  for (Tick tick = focus.tick - std::min(focus.tick, lead_in) / ticks_per_frame * ticks_per_frame;
       tick <= focus.tick + lead_out; tick += ticks_per_frame) {
    ticks.push_back(tick);
  }
  return ticks;
}

Clip clip_of(const ClipFocus& focus, std::vector<ClipFrame> frames) {
  Clip clip{.focus = focus, .head = std::move(frames)};
  if (const ObservedEntity* subject = subject_in(clip.head, focus)) {
    clip.centre = subject->position;
  }
  keep_nearest(clip.head, clip.centre);
  return clip;
}

/// Adds to `note` when the frames are only keyframes. `ticks` is not empty.
std::vector<ClipFrame> recorded_frames(const std::vector<Tick>& ticks, const Game& game,
                                       const std::filesystem::path& recording, std::string& note) {
  Scenario scenario = scenario_from_recording(recording, game);
  Reader reader(recording);
  const Header& header = reader.header();
  scenario.spec = with_recorded_tuning(scenario.spec, header, game);
  const std::unique_ptr<Runner> runner = local_runner(game);
  std::vector<ClipFrame> frames =
      frames_at(ticks, {*runner, scenario.spec, scenario.ticks, recording});
  std::vector<ClipFrame> keyframes;
  bool reproduced = false;
  for (const TickRecord* record = reader.next(); record != nullptr && record->tick <= ticks.back();
       record = reader.next()) {
    // A run that has diverged from its recording never returns to an identical observation.
    reproduced = reproduced || (record->tick == runner->tick() &&
                                record->hashes.observation == runner->hashes().observation);
    if (record->keyframe && record->tick >= ticks.front()) {
      keyframes.push_back({record->tick, observation_in(*record->keyframe, header)});
    }
  }
  if (reproduced) {
    return frames;
  }
  note += "The build that recorded " + recording.filename().string() +
          " is not available, so that run is known only at its keyframes" +
          (keyframes.empty() ? ", and none lies in this clip. " : ". ");
  return keyframes;
}

}  // namespace

Clip make_clip(const ClipFocus& focus, const ClipSource& head) {
  return clip_of(focus, frames_at(ticks_around(focus), head));
}

void add_ghost(Clip& clip, const ClipSource& base) {
  clip.base = frames_at(ticks_around(clip.focus), base);
  keep_nearest(clip.base, clip.centre);
}

Clip make_recorded_clip(const ClipFocus& focus, const Game& game,
                        const std::filesystem::path& recording) {
  std::string note;
  Clip clip = clip_of(focus, recorded_frames(ticks_around(focus), game, recording, note));
  clip.note = note;
  return clip;
}

void add_recorded_ghost(Clip& clip, const Game& game, const std::filesystem::path& recording) {
  clip.base = recorded_frames(ticks_around(clip.focus), game, recording, clip.note);
  keep_nearest(clip.base, clip.centre);
}

ClipFocus focus_of(const Divergence& divergence) {
  ClipFocus focus{divergence.visible_tick.value_or(divergence.tick), {}, "the first divergence"};
  for (const FieldChange& change : divergence.fields.changes) {
    if (!focus.subject && change.entity) {
      focus.subject = static_cast<EntityId>(*change.entity);
    }
  }
  return focus;
}

std::optional<ClipFocus> worst_moment(const MetricSummary& summary) {
  std::optional<ClipFocus> worst;
  double hardest = 0.0;
  for (const MetricGroup& group : summary.groups) {
    if (const std::optional<SampleLocation>& moment = group.worst.decel_max;
        moment && group.figures.decel_max > hardest) {
      hardest = group.figures.decel_max;
      worst = {to_ticks(moment->time), moment->entity, "the hardest braking"};
    }
  }
  return worst;
}

}  // namespace lockstep
