#include "replayer/compare/lockstep.h"

#include "replayer/compare/divergence_tracker.h"
#include "replayer/frames/runner_source.h"

namespace lockstep {

LockstepResult run_in_lockstep(Runner& base, Runner& head, const LockstepOptions& options) {
  RunnerSource base_frames(
      base, {options.last_tick, options.make_inputs(), true, options.random_players});
  RunnerSource head_frames(
      head, {options.last_tick, options.make_inputs(), true, options.random_players});
  DivergenceTracker tracker(base_frames, head_frames, LayoutChanges::declared);
  while (!tracker.finished() && tracker.advance()) {
  }
  return {verdict_of(tracker.divergence()), head_frames.frame().tick, tracker.divergence()};
}

}  // namespace lockstep
