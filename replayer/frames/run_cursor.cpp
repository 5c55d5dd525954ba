#include "replayer/frames/run_cursor.h"

namespace lockstep {

void ClipSource::start() const {
  runner.start(spec);
  if (saved_start) {
    runner.restore(saved_start->state, saved_start->tick);
  }
}

StepBatch RunCursor::step_after(Tick tick) {
  constexpr Tick max_steps = 240;
  Runner& runner = run_.runner;
  if (!std::exchange(is_started_, true) || runner.tick() > tick) {
    run_.start();
    inputs_ = run_.make_inputs();
    inputs_read_ = runner.tick();
  }
  while (runner.tick() < tick) {
    const StepResult stepped = runner.step(next_steps(std::min(tick - runner.tick(), max_steps)));
    if (!stepped.failure.empty()) {
      throw RunFailure(runner, stepped.failure);
    }
  }
  return next_steps(1);
}

StepBatch RunCursor::next_steps(Tick count) {
  StepBatch batch{.ticks = count, .random_players = run_.random_players};
  for (Tick to = run_.runner.tick() + 1; inputs_ && batch.inputs.size() < count; ++to) {
    if (to > inputs_read_) {  // else a rehearsal has had it already
      last_input_ = inputs_();
      inputs_read_ = to;
    }
    batch.inputs.push_back(last_input_);
  }
  return batch;
}

}  // namespace lockstep
