#include "tools/app/viewer/seeker.h"

#include "replayer/playback/playback.h"
#include "replayer/process/remote_runner.h"

namespace lockstep::viewer {
namespace {

constexpr Tick batch_ticks = 120;
constexpr Tick cost_of_restoring = 60;  ///< in steps, roughly

RunSpec spec_of(const Game& game, const LoadedRecording& recording,
                const TuningOverrides& overrides) {
  return with_path_context(
      recording.name, [&] { return overridden(recorded_spec(recording.header, game), overrides); });
}

std::unique_ptr<Runner> started(const Game& game, const LoadedRecording& recording,
                                const RunSpec& spec, const std::optional<ChildCommand>& build) {
  std::unique_ptr<Runner> runner = build ? remote_runner(game, *build) : local_runner(game);
  with_path_context(recording.name, [&] { runner->start(spec); });
  return runner;
}

const auto& last_up_to(const std::map<Tick, Keyframe>& frames, Tick tick) {
  return *std::prev(frames.upper_bound(tick));
}

}  // namespace

Seeker::Seeker(const Game& game, const LoadedRecording& recording, const TuningOverrides& overrides,
               const std::optional<ChildCommand>& build)
    : recording_(recording),
      spec_(spec_of(game, recording, overrides)),
      start_([this, &game, build] { return started(game, recording_, spec_, build); }),
      runner_(start_()),
      header_(runner_->header()),
      follows_recording_(!recording.header.is_compact && header_.tuning == recording.header.tuning),
      indexer_(std::make_shared<BackgroundIndexer>(recording, start_)) {}

Seeker::Seeker(const Seeker& first, std::chrono::milliseconds patience)
    : recording_(first.recording_),
      spec_(first.spec_),
      start_(first.start_),
      runner_(start_()),
      header_(runner_->header()),
      follows_recording_(first.follows_recording_),
      resumes_(first.resumes_),
      patience_(patience),
      indexer_(first.indexer_) {}

std::optional<FrameState> Seeker::rerun(Tick tick) {
  if (!seek(tick)) {
    return std::nullopt;
  }
  return FrameState{runner_->tick(), &header_, runner_->state_at(runner_->tick())};
}

std::optional<std::vector<Explanation>> Seeker::explain(EntityId entity, Tick tick) {
  const auto is_just_after_its_step = [&] {
    return origin_ != Origin::lost && has_stepped_ && runner_->tick() == tick;
  };
  if (tick > 0 && !is_just_after_its_step() && !(seek(tick - 1) && seek(tick))) {
    return std::nullopt;
  }
  return is_just_after_its_step() ? runner_->explain(entity) : std::vector<Explanation>{};
}

bool Seeker::seek(Tick tick) {
  tick = std::min(tick, recording_.ending.last_tick);
  if (const auto found = index(); found->done) {
    if (found->hashes.empty()) {
      throw Error(found->failure);
    }
    tick = std::min(tick, static_cast<Tick>(found->hashes.size() - 1));
  }
  const auto give_up = std::chrono::steady_clock::now() + patience_;
  std::unique_lock<std::mutex> paused;
  while (approach(tick)) {
    if (!paused && origin_ == Origin::keyframe && runner_->tick() + batch_ticks < tick) {
      paused = indexer_->pause();
    }
    if (origin_ != Origin::lost && runner_->tick() < tick) {
      step(std::min(batch_ticks, tick - runner_->tick()));
    }
    if (origin_ != Origin::lost && runner_->tick() == tick) {
      return true;
    }
    if (std::chrono::steady_clock::now() > give_up) {
      break;
    }
  }
  return false;
}

std::optional<FrameState> Seeker::recorded(Tick tick) {
  tick = std::min(tick, recording_.ending.last_tick);
  if (recording_.header.is_compact) {
    return rerun(std::min(tick, std::max(keyframes_only_from().value_or(tick + 1), 1U) - 1));
  }
  const auto& [kept_tick, kept] = last_up_to(recording_.keyframes, tick);
  if (const auto from = keyframes_only_from(); kept_tick == tick || (from && *from <= tick)) {
    return FrameState{kept_tick, &recording_.header, kept};
  }
  std::optional<FrameState> state = rerun(tick);
  if (state && runner_->hashes() != recording_.hashes[tick]) {
    if (runner_->hashes().observation != recording_.hashes[tick].observation) {
      return FrameState{kept_tick, &recording_.header, kept};
    }
    state->frame.sections.clear();
  }
  return state;
}

std::optional<Tick> Seeker::keyframes_only_from() const {
  const auto found = index();
  if (!found->from_recording.visible && !found->failure.empty()) {
    return static_cast<Tick>(found->hashes.size());
  }
  return found->from_recording.visible;
}

bool Seeker::approach(Tick tick) {
  std::optional<FrameState> better;
  Origin origin = Origin::snapshot;
  {
    const auto found = index();
    follows_recording_ = follows_recording_ && resumes_ && !found->from_recording.tick;
    const bool indexed = tick < found->hashes.size();
    if (!indexed && !follows_recording_) {
      return false;
    }
    if (runner_->tick() > tick || (origin_ == Origin::keyframe && !follows_recording_)) {
      origin_ = Origin::lost;
    }
    if (resumes_) {
      origin = indexed ? Origin::snapshot : Origin::keyframe;
      const auto& [from, frame] =
          last_up_to(indexed ? found->snapshots.all() : recording_.keyframes, tick);
      if (origin_ == Origin::lost || from > runner_->tick() + cost_of_restoring) {
        better = {from, indexed ? &header_ : &recording_.header, frame};
      }
    }
  }
  if (better) {
    restore(origin, *better);
  } else if (origin_ == Origin::lost) {
    runner_->start(spec_);
    origin_ = Origin::start;
    has_stepped_ = false;
  }
  return true;
}

void Seeker::restore(Origin origin, const FrameState& state) {
  origin_ = origin;
  has_stepped_ = false;
  try {
    runner_->restore(snapshot_in(state.frame, *state.header), state.tick);
  } catch (const Error&) {
    distrust();
    runner_->start(spec_);  // it may be half restored
    return;
  }
  check(state.tick, runner_->hashes());
}

void Seeker::step(Tick ticks) {
  Tick tick = runner_->tick();
  StepBatch batch{ticks, std::vector<Bytes>(ticks)};
  std::ranges::generate(batch.inputs, recording_.inputs_after(tick));
  const StepResult stepped = runner_->step(batch);
  has_stepped_ = true;
  for (const TickHashes& hashes : stepped.hashes) {
    check(++tick, hashes);
  }
  if (stepped.failure.empty()) {
    return;
  }
  const bool indexer_passed = tick + 1 < index()->hashes.size();
  const Origin failed = origin_;
  if (indexer_passed) {
    distrust();
  }
  follows_recording_ = false;
  origin_ = Origin::lost;
  if (indexer_passed && failed == Origin::start) {
    throw Error(build_name() + " failed on a second run, and not on the first: " + stepped.failure);
  }
}

void Seeker::check(Tick tick, const TickHashes& hashes) {
  const auto found = index();
  if (tick >= found->hashes.size()) {
    if (recording_.as_stored(hashes) != recording_.hashes[tick]) {
      follows_recording_ = false;
      origin_ = Origin::lost;
    }
  } else if (hashes != found->hashes[tick]) {
    if (origin_ == Origin::start) {
      repeats_ = false;
    } else {
      distrust();
    }
  }
}

void Seeker::distrust() {
  follows_recording_ = follows_recording_ && origin_ != Origin::keyframe;
  resumes_ = resumes_ && origin_ != Origin::snapshot;
  origin_ = Origin::lost;
}

}  // namespace lockstep::viewer
