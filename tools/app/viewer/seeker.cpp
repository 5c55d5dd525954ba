#include "tools/app/viewer/seeker.h"

#include <chrono>

#include "replayer/playback/playback.h"
#include "replayer/process/remote_runner.h"

namespace lockstep::viewer {
namespace {

constexpr std::chrono::milliseconds patience(400);
constexpr Tick batch_ticks = 120;
constexpr Tick cost_of_restoring = 60;  ///< in steps, roughly

RunSpec spec_of(const Game& game, const Tape& tape, const TuningOverrides& overrides) {
  return with_path_context(tape.name,
                           [&] { return overridden(recorded_spec(tape.header, game), overrides); });
}

std::unique_ptr<Runner> started(const Game& game, const Tape& tape, const RunSpec& spec,
                                const std::optional<ChildCommand>& build) {
  std::unique_ptr<Runner> runner = build ? remote_runner(game, *build) : local_runner(game);
  with_path_context(tape.name, [&] { runner->start(spec); });
  return runner;
}

const auto& last_up_to(const std::map<Tick, Keyframe>& frames, Tick tick) {
  return *std::prev(frames.upper_bound(tick));
}

}  // namespace

Seeker::Seeker(const Game& game, const Tape& tape, const TuningOverrides& overrides,
               const std::optional<ChildCommand>& build)
    : tape_(tape),
      spec_(spec_of(game, tape, overrides)),
      runner_(started(game, tape, spec_, build)),
      header_(runner_->header()),
      follows_tape_(header_.tuning == tape.header.tuning),
      indexer_(tape, [this, &game, build] { return started(game, tape_, spec_, build); }) {}

std::optional<FrameState> Seeker::rerun(Tick tick) {
  tick = std::min(tick, tape_.ending.last_tick);
  if (const auto found = index(); found->done) {
    if (found->hashes.empty()) {
      throw Error(found->failure);
    }
    tick = std::min(tick, static_cast<Tick>(found->hashes.size() - 1));
  }
  const auto give_up = std::chrono::steady_clock::now() + patience;
  std::unique_lock<std::mutex> resting;
  while (approach(tick)) {
    if (!resting && origin_ == Origin::keyframe && runner_->tick() + batch_ticks < tick) {
      resting = indexer_.rest();
    }
    if (origin_ != Origin::lost && runner_->tick() < tick) {
      step(std::min(batch_ticks, tick - runner_->tick()));
    }
    if (origin_ != Origin::lost && runner_->tick() == tick) {
      return FrameState{tick, &header_, runner_->frame(tick)};
    }
    if (std::chrono::steady_clock::now() > give_up) {
      break;
    }
  }
  return std::nullopt;
}

std::optional<FrameState> Seeker::recorded(Tick tick) {
  tick = std::min(tick, tape_.ending.last_tick);
  const auto& [kept_tick, kept] = last_up_to(tape_.keyframes, tick);
  if (const auto from = keyframes_only_from(); kept_tick == tick || (from && *from <= tick)) {
    return FrameState{kept_tick, &tape_.header, kept};
  }
  std::optional<FrameState> state = rerun(tick);
  if (state && runner_->hashes() != tape_.hashes[tick]) {
    if (runner_->hashes().observation != tape_.hashes[tick].observation) {
      return FrameState{kept_tick, &tape_.header, kept};
    }
    state->frame.sections.clear();
  }
  return state;
}

std::optional<Tick> Seeker::keyframes_only_from() const {
  const auto found = index();
  if (!found->from_tape.visible && !found->failure.empty()) {
    return static_cast<Tick>(found->hashes.size());
  }
  return found->from_tape.visible;
}

bool Seeker::approach(Tick tick) {
  std::optional<FrameState> better;
  Origin origin = Origin::snapshot;
  {
    const auto found = index();
    follows_tape_ = follows_tape_ && resumes_ && !found->from_tape.tick;
    const bool indexed = tick < found->hashes.size();
    if (!indexed && !follows_tape_) {
      return false;
    }
    if (runner_->tick() > tick || (origin_ == Origin::keyframe && !follows_tape_)) {
      origin_ = Origin::lost;
    }
    if (resumes_) {
      origin = indexed ? Origin::snapshot : Origin::keyframe;
      const auto& [from, frame] =
          last_up_to(indexed ? found->snapshots.all() : tape_.keyframes, tick);
      if (origin_ == Origin::lost || from > runner_->tick() + cost_of_restoring) {
        better = {from, indexed ? &header_ : &tape_.header, frame};
      }
    }
  }
  if (better) {
    restore(origin, *better);
  } else if (origin_ == Origin::lost) {
    runner_->start(spec_);
    origin_ = Origin::start;
  }
  return true;
}

void Seeker::restore(Origin origin, const FrameState& state) {
  origin_ = origin;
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
  const StepResult stepped = runner_->step(tape_.batch(tick, ticks));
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
  follows_tape_ = false;
  origin_ = Origin::lost;
  if (indexer_passed && failed == Origin::start) {
    throw Error(build_name() + " failed on a second run, and not on the first: " + stepped.failure);
  }
}

void Seeker::check(Tick tick, const TickHashes& hashes) {
  const auto found = index();
  if (tick >= found->hashes.size()) {
    if (hashes != tape_.hashes[tick]) {
      follows_tape_ = false;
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
  follows_tape_ = follows_tape_ && origin_ != Origin::keyframe;
  resumes_ = resumes_ && origin_ != Origin::snapshot;
  origin_ = Origin::lost;
}

}  // namespace lockstep::viewer
