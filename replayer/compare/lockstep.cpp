#include "replayer/compare/lockstep.h"

#include <array>
#include <bit>

#include "replayer/compare/divergence_tracker.h"
#include "replayer/frames/runner_source.h"

namespace lockstep {
namespace {

void fold_hashes(RunDigest& run, const TickHashes& hashes) {
  const auto chain = [](std::uint64_t& digest, std::uint64_t first, std::uint64_t second) {
    const std::array words{digest, first, second};
    digest = hash_bytes(std::bit_cast<std::array<std::uint8_t, sizeof words>>(words));
  };
  chain(run.state, hashes.sim, hashes.ai);
  chain(run.observations, hashes.observation, 0);
}

}  // namespace

LockstepResult run_in_lockstep(Runner& base, Runner& head, const LockstepOptions& options) {
  RunnerSource base_frames(base, {options.last_tick, options.make_inputs(), true});
  RunnerSource head_frames(head, {options.last_tick, options.make_inputs(), true});
  DivergenceTracker tracker(base_frames, head_frames, LayoutChanges::declared);
  while (!tracker.finished() && tracker.advance()) {
  }
  return {verdict_of(tracker.divergence()), head_frames.frame().tick, tracker.divergence()};
}

RunDigest run_to_end(Runner& runner, const RunSpec& spec, Tick last_tick,
                     const InputSource& inputs) {
  runner.start(spec);
  RunDigest digest;
  for (RunnerSource frames(runner, {last_tick, inputs}); frames.advance();) {
    fold_hashes(digest, frames.frame().hashes);
  }
  digest.summary = runner.summary();
  return digest;
}

}  // namespace lockstep
