#include "tools/app/viewer/view_session.h"

#include <algorithm>
#include <set>

#include "replayer/compare/hash_alignment.h"
#include "tools/app/viewer/field_rows.h"
#include "tools/app/viewer/json_writer.h"

namespace lockstep::viewer {
namespace {

constexpr Tick chart_reach = 15 * ticks_per_second;  ///< either side of the tick that is shown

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

ObservedFrame frame_of(const FrameState& state) {
  return {state.tick, observation_in(state.frame, *state.header)};
}

}  // namespace

std::optional<FrameState> ViewSession::Side::at(Tick tick) const {
  return as_recorded ? seeker->recorded(tick) : seeker->rerun(tick);
}

std::optional<Frame> ViewSession::Side::hashes_at(Tick tick) const {
  const auto found = seeker->index();
  const LoadedRecording& recording = seeker->recording();
  // While this build reproduces a golden, its whole hashes place a divergence exactly.
  const bool is_reproduced = recording.header.is_compact && found->failure.empty() &&
                             found->from_recording.tick.value_or(tick + 1) > tick;
  const bool is_stored = as_recorded && !is_reproduced;
  const std::vector<TickHashes>& hashes = is_stored ? recording.hashes : found->hashes;
  if (tick >= hashes.size()) {
    return std::nullopt;
  }
  return Frame{tick, {}, hashes[tick], is_stored && recording.header.is_compact};
}

SpeedSeries ViewSession::Side::speeds_around(Tick tick, EntityId entity) const {
  Tick to = tick + chart_reach;
  if (const std::optional<Tick> unknown = seeker->keyframes_only_from(); as_recorded && unknown) {
    if (*unknown == 0) {
      return {};
    }
    to = std::min(to, *unknown - 1);
  }
  return seeker->index()->speeds.between(entity, tick - std::min(tick, chart_reach), to);
}

ViewSession::ViewSession(const Game& game, const ViewOptions& options) {
  const LoadedRecording& recording = recordings_.emplace_back(load_viewable(options.file));
  const LoadedRecording& other =
      options.other ? recordings_.emplace_back(load_viewable(*options.other)) : recording;
  const bool tuned = !options.overrides.empty();

  run_ = {&seekers_.emplace_back(game, recording, options.overrides, std::nullopt),
          options.other && !tuned};
  run_.label = recording.name + (run_.as_recorded ? "" : " on this build") +
               settings_text(options.overrides);

  const TuningOverrides old_tuning =
      options.base ? TuningOverrides{} : tuning_to_reproduce(other.header, game);
  if (options.other || options.base || tuned || !old_tuning.empty()) {
    seekers_.emplace_back(game, other, old_tuning, options.base);
  }
  ghost_ = {&seekers_.back(), options.other || !options.base};
  ghost_.label = options.other  ? other.name
                 : options.base ? "on " + ghost_.seeker->build_name()
                                : "as recorded";
}

Tick ViewSession::last_tick() const {
  return std::max(recordings_.front().ending.last_tick, recordings_.back().ending.last_tick);
}

std::string ViewSession::answer(const ViewRequest& request) {
  const Tick tick = std::min(request.tick, last_tick());
  try {
    const std::string json = request.ask == Topic::frame ? json_of(picture(tick))
                             : request.ask == Topic::details
                                 ? json_of(details(tick, request.entity))
                                 : json_of(outline(request.marks));
    return fmt::format(R"({{"answer":{}}})", json);
  } catch (const Error& error) {
    return fmt::format(R"({{"error":{}}})", json_of(std::string(error.what())));
  }
}

bool ViewSession::has_ghost() const {
  const auto found = run_.seeker->index();
  return seekers_.size() > 1 || found->from_recording.tick || !found->failure.empty();
}

std::optional<ViewSession::FramePair> ViewSession::frames_at(Tick tick) {
  std::optional<FrameState> run = run_.at(tick);
  if (!run) {
    return std::nullopt;
  }
  FramePair frames{std::move(*run)};
  if (has_ghost()) {
    frames.ghost = ghost_.at(tick);
    if (!frames.ghost) {
      return std::nullopt;
    }
    if (frames.ghost->tick != tick) {
      frames.ghost.reset();
    }
  }
  return frames;
}

void ViewSession::compare_further() {
  while (!divergence_.visible) {
    const std::optional<Frame> run = run_.hashes_at(compared_);
    const std::optional<Frame> ghost = ghost_.hashes_at(compared_);
    if (!run || !ghost) {
      return;
    }
    const auto [run_hashes, ghost_hashes] = HashAlignment().align(*run, *ghost);
    divergence_.compare(compared_++, run_hashes, ghost_hashes);
  }
}

Timeline ViewSession::outline(std::size_t marks_had) {
  Timeline outline{.run = run_.label,
                   .first_shown = first_shown_,
                   .last_tick = last_tick(),
                   .ready = last_tick()};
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
  outline.ghost = has_ghost() ? std::optional(ghost_.label) : std::nullopt;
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
  return outline;
}

void ViewSession::add_keyframes(Timeline& outline) const {
  std::set<Tick> keyframes;
  for (const Side* side : {&run_, &ghost_}) {
    const LoadedRecording& recording = side->seeker->recording();
    const std::optional<Tick> unseen = side->seeker->keyframes_only_from();
    const std::optional<Tick> diverged = side->seeker->index()->from_recording.tick;
    const std::optional<Tick> from = diverged ? diverged : unseen;
    if (!side->as_recorded || !from) {
      continue;
    }
    outline.notes.push_back(fmt::format(
        "From tick {}, {} does not reproduce what {} recorded, so {}{} is {}. {}", *from,
        side->seeker->build_name(), recording.name, unseen ? "" : "the state of ",
        side == &run_ ? "the solid run" : "the ghost",
        recording.header.is_compact ? "not known" : "known only at keyframes",
        side == &run_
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

void ViewSession::add_events(std::size_t marks_had, Timeline& outline) const {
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

std::optional<FrameResponse> ViewSession::picture(Tick tick) {
  const std::optional<FramePair> frames = frames_at(tick);
  if (!frames) {
    return std::nullopt;
  }
  return FrameResponse{tick, frame_of(frames->run),
                       frames->ghost ? std::optional(frame_of(*frames->ghost)) : std::nullopt};
}

std::optional<DetailsResponse> ViewSession::details(Tick tick, EntityId entity) {
  const std::optional<FramePair> frames = frames_at(tick);
  if (!frames) {
    return std::nullopt;
  }
  DetailsResponse details{tick, entity};
  const FrameState* ghost = frames->ghost && frames->run.tick == tick ? &*frames->ghost : nullptr;
  if (ghost != nullptr) {
    add_changes(frames->run, *ghost, details);
  }
  if (entity != EntityId::none) {
    details.state = fields_of(entity, frames->run, ghost);
    details.speeds = run_.speeds_around(tick, entity);
    details.ghost_speeds = has_ghost() ? ghost_.speeds_around(tick, entity) : SpeedSeries{};
  }
  return details;
}

}  // namespace lockstep::viewer
