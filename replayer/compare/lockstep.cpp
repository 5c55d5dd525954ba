#include "replayer/compare/lockstep.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "replayer/compare/common_field_diff.h"

namespace lockstep {
namespace {

constexpr Tick kept_batch = 32;  ///< each side holds this many frames
constexpr Tick plain_batch = 240;

void throw_if_failed(const Runner& runner, const StepResult& stepped) {
  if (!stepped.failure.empty()) {
    throw Error(fmt::format("{} failed on seed {} {}", runner.name(), runner.header().spec.seed,
                            stepped.failure));
  }
}

class Pairing {
 public:
  Pairing(Runner& base, Runner& head, const LockstepOptions& options)
      : base_(base), head_(head), options_(options), shared_(base.header(), head.header()) {}

  LockstepResult run() {
    compare(base_.tick(), base_.hashes(), head_.hashes());
    while (!finished() && compared_ < options_.last_tick) {
      step();
    }
    return {verdict_of(found_), compared_, found_};
  }

 private:
  [[nodiscard]] bool explained() const { return found_ && !found_->fields.changes.empty(); }

  [[nodiscard]] bool finished() const { return found_ && found_->visible_tick; }

  void step() {
    const StepBatch batch = next_batch(std::min(kept_batch, options_.last_tick - compared_),
                                       options_.inputs, !explained());
    const StepResult base = base_.step(batch);
    const StepResult head = head_.step(batch);
    const std::size_t made = std::min(base.hashes.size(), head.hashes.size());
    for (std::size_t index = 0; index < made && !finished(); ++index) {
      compare(compared_ + 1, base.hashes[index], head.hashes[index]);
    }
    if (!finished()) {
      throw_if_failed(base_, base);
      throw_if_failed(head_, head);
    }
  }

  void compare(Tick tick, const TickHashes& base, const TickHashes& head) {
    compared_ = tick;
    if (base == head) {
      return;
    }
    if (!explained()) {
      Divergence here = shared_.compare(tick, base_.frame(tick), head_.frame(tick));
      if (here.sections.empty()) {
        here.sections = differing_parts(base, head);
      }
      if (!found_ || !here.fields.changes.empty()) {
        found_ = std::move(here);
      }
    }
    if (base.observation != head.observation) {
      found_->visible_tick = tick;
    }
  }

  Runner& base_;
  Runner& head_;
  const LockstepOptions& options_;
  CommonFieldDiff shared_;
  Tick compared_ = 0;
  std::optional<Divergence> found_;
};

void fold(RunDigest& trial, const TickHashes& hashes) {
  const auto chain = [](std::uint64_t& digest, std::uint64_t first, std::uint64_t second) {
    const std::array words{digest, first, second};
    digest = hash_bytes(std::bit_cast<std::array<std::uint8_t, sizeof words>>(words));
  };
  chain(trial.state, hashes.sim, hashes.ai);
  chain(trial.observations, hashes.observation, 0);
}

}  // namespace

StepBatch next_batch(Tick ticks, const InputSource& inputs, bool keep_frames) {
  StepBatch batch{.ticks = ticks, .keep_frames = keep_frames};
  while (inputs && batch.inputs.size() < ticks) {
    batch.inputs.push_back(inputs());
  }
  return batch;
}

LockstepResult run_in_lockstep(Runner& base, Runner& head, const LockstepOptions& options) {
  ensure(base.tick() == head.tick(), "runs in lockstep stand at the same tick");
  return Pairing(base, head, options).run();
}

RunDigest run_to_end(Runner& runner, const RunSpec& spec, Tick last_tick,
                     const InputSource& inputs) {
  runner.start(spec);
  RunDigest trial;
  fold(trial, runner.hashes());
  while (runner.tick() < last_tick) {
    const StepResult stepped =
        runner.step(next_batch(std::min(plain_batch, last_tick - runner.tick()), inputs, false));
    throw_if_failed(runner, stepped);
    for (const TickHashes& hashes : stepped.hashes) {
      fold(trial, hashes);
    }
  }
  trial.summary = runner.summary();
  return trial;
}

}  // namespace lockstep
