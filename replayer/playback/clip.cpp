#include "replayer/playback/clip.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "replayer/frames/runner_source.h"
#include "replayer/frames/stored_source.h"
#include "replayer/playback/playback.h"
#include "replayer/playback/saved_ring.h"
#include "replayer/traces/trace_lines.h"

namespace lockstep {
namespace {

constexpr double lead_in = 2;         ///< s
constexpr double lead_out = 6;        ///< s
constexpr double frame_period = 0.1;  ///< s
constexpr std::size_t max_entities = 40;
constexpr std::size_t max_events = 12;

/// Returns fewer frames than `ticks` when the run ends or the game fails first.
std::vector<ClipFrame> frames_at(const std::vector<Tick>& ticks, const ClipSource& source) {
  source.runner.start(source.spec);
  RunnerSource run(source.runner,
                   {source.last_tick, source.make_inputs(), false, source.random_players});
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

/// Keeps what is nearest to the subject, wherever it is in each frame.
void keep_nearest(std::vector<ClipFrame>& frames, std::optional<EntityId> subject, Vec2 centre) {
  for (ClipFrame& frame : frames) {
    if (const ObservedEntity* found =
            subject ? find_by_id(frame.seen.entities, *subject) : nullptr) {
      centre = found->position;
    }
    keep_nearest(frame.seen.entities, max_entities, centre);
    keep_nearest(frame.seen.events, max_events, centre);
  }
}

/// Returns the entity that differs most between two observations, if any does.
std::optional<EntityId> most_different(const Observation& base, const Observation& head) {
  std::optional<EntityId> found;
  float largest = -1.0F;
  const auto search = [&](const Observation& own, const Observation& other) {
    for (const ObservedEntity& entity : own.entities) {
      const ObservedEntity* twin = find_by_id(other.entities, entity.id);
      const float size = twin == nullptr ? 0.0F
                                         : distance(entity.position, twin->position) +
                                               std::abs(entity.speed - twin->speed);
      if (size > largest && (twin == nullptr || pack(entity) != pack(*twin))) {
        largest = size;
        found = entity.id;
      }
    }
  };
  search(head, base);
  search(base, head);
  return found;
}

/// Takes the subject from the first frame in which the two sides are known to differ.
void follow_first_difference(Clip& clip) {
  for (const ClipFrame& base : clip.base) {
    const auto head = std::ranges::find(clip.head, base.tick, &ClipFrame::tick);
    if (head == clip.head.end() || base.tick < clip.focus.tick) {
      continue;
    }
    if (const std::optional<EntityId> id = most_different(base.seen, head->seen)) {
      clip.focus.subject = id;
      if (base.tick > clip.focus.tick) {
        clip.note += fmt::format("It follows the entity that differs most at tick {}. ", base.tick);
      }
      return;
    }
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
  const Tick step = focus.rate.period(frame_period);
  const Tick before = std::min(focus.tick, focus.rate.period(lead_in));
  std::vector<Tick> ticks;
  // The frames are aligned so that one falls exactly on the focus tick.
  for (Tick tick = focus.tick - before / step * step;
       tick <= focus.tick + focus.rate.period(lead_out); tick += step) {
    ticks.push_back(tick);
  }
  return ticks;
}

/// Adds to `note` when the frames are only keyframes. `ticks` is not empty.
std::vector<ClipFrame> frames_in(const std::vector<Tick>& ticks, const Game& game,
                                 const std::filesystem::path& recording, std::string& note) {
  Scenario scenario = scenario_from_recording(recording, game);
  Reader reader(recording);
  const Header& header = reader.header();
  scenario.spec = with_recorded_tuning(scenario.spec, header, game);
  const std::unique_ptr<Runner> runner = local_runner(game);
  std::vector<ClipFrame> frames = frames_at(
      ticks, {*runner, scenario.spec, scenario.ticks, [&] { return recorded_inputs(recording); }});
  if (header.is_compact) {
    const ReplayResult result = Playback(game, recording, scenario.spec.overrides)
                                    .play({.to_the_end = true, .last_tick = ticks.back()});
    if (result.verdict != Verdict::diverged) {
      return frames;
    }
    note += recording.filename().string() +
            " holds only hashes, so its run is not shown; `diff --base` with the old build shows "
            "both. ";
    return {};
  }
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

ClipFrames simulated_frames(ClipSource source) {
  return [source = std::move(source)](const std::vector<Tick>& ticks, std::string& /*note*/) {
    return frames_at(ticks, source);
  };
}

ClipFrames streamed_frames(std::function<std::unique_ptr<FrameSource>()> open) {
  return [open = std::move(open)](const std::vector<Tick>& ticks, std::string& /*note*/) {
    std::vector<ClipFrame> frames;
    auto wanted = ticks.begin();
    for (const auto source = open(); source->advance() && source->frame().tick <= ticks.back();) {
      if (const Tick tick = source->frame().tick; tick >= *wanted) {
        frames.push_back({tick, source->observation()});
        wanted = std::upper_bound(wanted, ticks.end() - 1, tick);
      }
    }
    return frames;
  };
}

ClipFrames recorded_frames(const Game& game, std::filesystem::path recording) {
  if (is_trace(recording) || is_saved_ring(recording)) {
    return streamed_frames([&game, recording] { return open_stored_run(game, recording); });
  }
  return [&game, file = std::move(recording)](const std::vector<Tick>& ticks, std::string& note) {
    return frames_in(ticks, game, file, note);
  };
}

Clip make_clip(const ClipFocus& focus, const ClipFrames& head, const ClipFrames& base) {
  Clip clip{.focus = focus};
  std::vector<Tick> ticks = ticks_around(focus);
  if (base) {
    clip.base = base(ticks, clip.note);
    for (const ClipFrame& frame : clip.base) {  // keyframes fall between the usual ticks
      if (const auto place = std::ranges::lower_bound(ticks, frame.tick); *place != frame.tick) {
        ticks.insert(place, frame.tick);
      }
    }
  }
  clip.head = head(ticks, clip.note);
  follow_first_difference(clip);
  const ObservedEntity* subject = subject_in(clip.head, clip.focus);
  if (const ObservedEntity* ghost = subject_in(clip.base, clip.focus);
      ghost != nullptr && ghost->id == clip.focus.subject &&
      (subject == nullptr || subject->id != ghost->id)) {
    subject = ghost;
  }
  if (subject != nullptr) {
    clip.centre = subject->position;
  }
  if (subject != nullptr && subject->id == clip.focus.subject) {
    clip.subject = fmt::format("{} {} {}", subject->kind.view(), subject->class_.view(),
                               index_of(subject->id));
  }
  keep_nearest(clip.head, clip.focus.subject, clip.centre);
  keep_nearest(clip.base, clip.focus.subject, clip.centre);
  return clip;
}

ClipFocus focus_of(const Divergence& divergence) {
  ClipFocus focus{divergence.visible_tick.value_or(divergence.tick),
                  {},
                  "the first divergence",
                  divergence.rate};
  for (const FieldChange& change : divergence.fields.changes) {
    if (!focus.subject && change.entity) {
      focus.subject = static_cast<EntityId>(*change.entity);
    }
  }
  return focus;
}

std::optional<ClipFocus> worst_moment(const MetricSummary& summary, TickRate rate) {
  std::optional<ClipFocus> worst;
  double hardest = 0.0;
  for (const MetricGroup& group : summary.groups) {
    if (const std::optional<SampleLocation>& moment = group.worst.decel_max;
        moment && group.figures.decel_max > hardest) {
      hardest = group.figures.decel_max;
      worst = {rate.to_ticks(moment->time), moment->entity, "the hardest braking", rate};
    }
  }
  return worst;
}

}  // namespace lockstep
