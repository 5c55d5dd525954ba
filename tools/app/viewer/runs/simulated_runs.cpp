// A game's own recordings, which the viewer knows by running their inputs again.

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <list>
#include <set>

#include "replayer/compare/hash_alignment.h"
#include "tools/app/viewer/runs/simulated_side.h"
#include "tools/app/viewer/runs/viewed_runs.h"

namespace lockstep::viewer {
namespace {

LoadedRecording load_viewable(const std::filesystem::path& file) {
  LoadedRecording recording = load_recording(file);
  if (!recording.keyframes.contains(0) && !recording.header.is_compact) {
    throw Error(recording.name + ": tick 0 has no keyframe; record it again");
  }
  return recording;
}

/// A golden is seen only by running it, so it gets back the numbers that have changed since.
TuningOverrides tuning_to_reproduce(const Header& header, const Game& game) {
  if (!header.is_compact) {
    return {};
  }
  TuningOverrides then = with_recorded_tuning({}, header, game).overrides;
  const TuningOverrides now = values_of(game.tuning(header.spec.overrides));
  std::erase_if(then, [&](const auto& each) { return now.at(each.first) == each.second; });
  return then;
}

std::string settings_text(const TuningOverrides& overrides) {
  std::string text;
  for (const auto& [key, value] : overrides) {
    text += fmt::format("{}{}={}", text.empty() ? " with " : ", ", key, value);
  }
  return text;
}

void add_notes(const Seeker& seeker, std::vector<std::string>& notes) {
  const std::string build = seeker.build_name();
  if (const auto found = seeker.index(); !found->failure.empty()) {
    notes.push_back(fmt::format("{} cannot run {} to its end: {}", build, seeker.recording().name,
                                found->failure));
  }
  if (!seeker.repeats()) {
    notes.push_back(fmt::format(
        "The game is not deterministic on {}: two runs from tick 0 differ. The picture is of one "
        "run, and the events and charts are of another.",
        build));
  } else if (!seeker.resumes()) {
    notes.push_back(fmt::format(
        "The game does not resume exactly from a snapshot on {}. What is shown is exact, but "
        "each seek backward runs from tick 0.",
        build));
  }
}

class SimulatedRuns final : public ViewedRuns {
 public:
  SimulatedRuns(const Game& game, const ViewOptions& options);

  [[nodiscard]] TimeSpan span() const override {
    return {0, last_tick(), recordings_.front().header.rate};
  }
  [[nodiscard]] bool is_trace() const override { return false; }
  Scenery scenery() override { return run_.seeker->scenery(); }
  void describe(std::size_t marks_had, Timeline& outline) override;
  std::optional<FramePair> frames_at(Tick tick, Purpose purpose) override;

  SpeedPair speeds(EntityId entity, Tick from, Tick to) override {
    return {run_.speeds(entity, from, to),
            has_ghost() ? sides_[1].speeds(entity, from, to) : SpeedSeries{}};
  }

  std::optional<std::vector<Explanation>> explain(EntityId entity, Tick tick,
                                                  Purpose purpose) override {
    return run_.explain(entity, tick, purpose);
  }

  void read_entities(const std::function<void(const EntityLog&)>& read) override {
    read(run_.seeker->index()->entities);
  }

 private:
  [[nodiscard]] Tick last_tick() const {
    Tick last = 0;
    for (const LoadedRecording& recording : recordings_) {
      last = std::max(last, recording.ending.last_tick);
    }
    return last;
  }

  /// Whether there is a second run to draw. A recording that replays identically has none.
  [[nodiscard]] bool has_ghost() const;
  void add_ghost(const Game& game, const ViewOptions& options, const LoadedRecording& recording);
  void compare_further();
  void add_keyframes(Timeline& outline) const;
  void add_events(std::size_t marks_had, Timeline& outline) const;

  std::list<LoadedRecording> recordings_;
  std::list<Seeker> seekers_;
  std::deque<SimulatedSide> sides_;  ///< the run, and then one ghost or more
  SimulatedSide& run_ = sides_.emplace_back();
  std::vector<std::string> mismatches_;
  FirstDivergence divergence_;
  Tick compared_ = 0;  ///< ticks, from 0
};

SimulatedRuns::SimulatedRuns(const Game& game, const ViewOptions& options) {
  for (const std::filesystem::path& file : options.files) {
    recordings_.push_back(load_viewable(file));
  }
  const LoadedRecording& recording = recordings_.front();
  const bool is_alone = recordings_.size() == 1;
  run_ = {&seekers_.emplace_back(game, recording, options.overrides, std::nullopt),
          !is_alone && options.overrides.empty()};
  run_.label = recording.name + (run_.as_recorded ? "" : " on this build") +
               settings_text(options.overrides);
  for (const LoadedRecording& other : recordings_) {
    if (is_alone || &other != &recording) {
      add_ghost(game, options, other);
    }
    if (const auto note =
            &other == &recording
                ? std::nullopt
                : mismatch_note(game, recording.name, recording.header, other.name, other.header)) {
      mismatches_.push_back(*note);
    }
  }
}

void SimulatedRuns::add_ghost(const Game& game, const ViewOptions& options,
                              const LoadedRecording& recording) {
  const bool is_other = &recording != &recordings_.front();
  const TuningOverrides old_tuning =
      options.base ? TuningOverrides{} : tuning_to_reproduce(recording.header, game);
  if (is_other || options.base || !options.overrides.empty() || !old_tuning.empty()) {
    seekers_.emplace_back(game, recording, old_tuning, options.base);
  }
  sides_.push_back({&seekers_.back(), is_other || !options.base,
                    is_other       ? recording.name
                    : options.base ? "on " + seekers_.back().build_name()
                                   : "as recorded"});
}

bool SimulatedRuns::has_ghost() const {
  const auto found = run_.seeker->index();
  return seekers_.size() > 1 || found->from_recording.tick || !found->failure.empty();
}

std::optional<FramePair> SimulatedRuns::frames_at(Tick tick, Purpose purpose) {
  std::optional<FrameState> run = run_.at(tick, purpose);
  if (!run) {
    return std::nullopt;
  }
  FramePair frames{std::move(*run)};
  for (std::size_t index = 1; index < sides_.size() && has_ghost(); ++index) {
    std::optional<FrameState>& ghost =
        index == 1 ? frames.ghost : frames.more_ghosts.emplace_back();
    ghost = sides_[index].at(tick, purpose);
    if (!ghost) {
      return std::nullopt;
    }
    if (ghost->tick != tick) {
      ghost.reset();
    }
  }
  return frames;
}

/// It goes on for as long as two of the runs do.
void SimulatedRuns::compare_further() {
  for (; !divergence_.visible; ++compared_) {
    std::vector<Frame> frames;
    for (const SimulatedSide& side : sides_) {
      if (const std::optional<Frame> frame = side.hashes_at(compared_)) {
        frames.push_back(*frame);
      } else if (compared_ <= side.seeker->recording().ending.last_tick) {
        return;  // it has not been run so far yet
      }
    }
    if (frames.size() < 2) {
      return;
    }
    for (const Frame& ghost : std::span(frames).subspan(1)) {
      const auto [run_hashes, ghost_hashes] = HashAlignment().align(frames[0], ghost);
      divergence_.compare(compared_, run_hashes, ghost_hashes);
    }
  }
}

void SimulatedRuns::describe(std::size_t marks_had, Timeline& outline) {
  outline.run = run_.label;
  outline.ready = last_tick();
  outline.notes = mismatches_;
  // First, so that all the rest is known at least this far.
  for (const Seeker& seeker : seekers_) {
    if (const auto found = seeker.index(); !found->done) {
      outline.ready =
          std::min(outline.ready, std::max(static_cast<Tick>(found->hashes.size()), 1U) - 1);
    }
    add_notes(seeker, outline.notes);
  }
  compare_further();
  outline.divergence = divergence_;
  for (std::size_t index = 1; index < sides_.size() && has_ghost(); ++index) {
    outline.add_ghost(sides_[index].label);
  }
  for (const LoadedRecording& recording : recordings_) {
    if (!recording.ending.complete() || recording.ending.last_tick < last_tick()) {
      outline.notes.push_back(fmt::format(
          "{} {} tick {}.", recording.name,
          recording.ending.complete() ? "ends at"
                                      : "is " + recording.ending.damage + ", and is shown up to",
          recording.ending.last_tick));
    }
  }
  add_keyframes(outline);
  add_events(marks_had, outline);
}

void SimulatedRuns::add_keyframes(Timeline& outline) const {
  std::set<Tick> keyframes;
  for (const SimulatedSide& side : sides_) {
    const LoadedRecording& recording = side.seeker->recording();
    const std::optional<Tick> unseen = side.seeker->keyframes_only_from();
    const std::optional<Tick> diverged = side.seeker->index()->from_recording.tick;
    const std::optional<Tick> from = diverged ? diverged : unseen;
    if (!side.as_recorded || !from) {
      continue;
    }
    outline.notes.push_back(fmt::format(
        "From tick {}, {} does not reproduce what {} recorded, so {}{} is {}. {}", *from,
        side.seeker->build_name(), recording.name, unseen ? "" : "the state of ",
        &side == &run_ ? "the solid run" : "the ghost",
        recording.header.is_compact ? "not known" : "known only at keyframes",
        &side == &run_
            ? "Name that file second, and give its build as --base."
            : "For every tick, give its build as --base: " + to_text(recording.header.build)));
    outline.keyframes_from = std::min(*from, outline.keyframes_from.value_or(*from));
    for (auto each = recording.keyframes.lower_bound(*from); each != recording.keyframes.end();
         ++each) {
      keyframes.insert(each->first);
    }
  }
  outline.keyframes.assign(keyframes.begin(), keyframes.end());
}

void SimulatedRuns::add_events(std::size_t marks_had, Timeline& outline) const {
  // Once this build has diverged from a recording, its data no longer describes that recording.
  const Tick unknown = (run_.as_recorded ? run_.seeker->keyframes_only_from() : std::nullopt)
                           .value_or(last_tick() + 1);
  const auto found = run_.seeker->index();
  const std::vector<EventMarker>& marks = found->events.marks;
  for (std::size_t index = marks_had; index < marks.size() && marks[index].tick < unknown;
       ++index) {
    outline.marks.push_back(marks[index]);
  }
  outline.events = found->events.counts;
  if (unknown <= last_tick()) {
    for (EventTypeCount& each : outline.events) {
      each.count = std::ranges::count_if(marks, [&](const EventMarker& mark) {
        return mark.tick < unknown && mark.event.type == each.type;
      });
    }
  }
}

}  // namespace

std::unique_ptr<ViewedRuns> open_simulated_runs(const Game& game, const ViewOptions& options) {
  return std::make_unique<SimulatedRuns>(game, options);
}

}  // namespace lockstep::viewer
