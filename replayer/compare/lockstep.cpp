#include "replayer/compare/lockstep.h"

#include "replayer/compare/divergence_tracker.h"
#include "replayer/compare/first_system.h"
#include "replayer/compare/runner_pair.h"
#include "replayer/frames/runner_source.h"

namespace lockstep {

namespace {

LockstepResult compare_from_here(const ClipSource& base, const ClipSource& head) {
  RunnerSource base_frames = frames_with_states(base);
  RunnerSource head_frames = frames_with_states(head);
  DivergenceTracker tracker(base_frames, head_frames, LayoutChanges::declared);
  while (!tracker.finished() && tracker.advance()) {
  }
  return {verdict_of(tracker.divergence()), head_frames.frame().tick, tracker.divergence()};
}

}  // namespace

LockstepResult run_in_lockstep(Runner& base, Runner& head, const LockstepOptions& options) {
  const auto run_of = [&](Runner& runner) {
    return ClipSource{runner, {}, options.last_tick, options.make_inputs, options.random_players};
  };
  return compare_from_here(run_of(base), run_of(head));
}

LockstepResult find_divergence(const ClipSource& base, const ClipSource& head) {
  attributed(false, [&] { head.start(); });
  attributed(true, [&] { base.start(); });
  LockstepResult found = compare_from_here(base, head);
  if (found.divergence) {
    find_first_system(*found.divergence, base, head);
  }
  return found;
}

}  // namespace lockstep
