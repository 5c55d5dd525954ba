#include "tools/app/viewer/background_indexer.h"

namespace lockstep::viewer {
namespace {

constexpr Tick index_batch_ticks = 16;  ///< the runner holds this many frames

}  // namespace

BackgroundIndexer::BackgroundIndexer(const Tape& tape, StartRunner start)
    : tape_(tape), thread_([this, start = std::move(start)] {
        try {
          run(*start());
        } catch (const std::exception& error) {
          to_change()->failure = error.what();
        }
        to_change()->done = true;
      }) {}

BackgroundIndexer::~BackgroundIndexer() {
  stopped_ = true;
  thread_.join();
}

void BackgroundIndexer::run(Runner& runner) {
  note(runner, 0, runner.hashes());
  for (Tick tick = 0; tick < tape_.ending.last_tick && !stopped_;) {
    rest().unlock();
    StepBatch batch = tape_.batch(tick, std::min(index_batch_ticks, tape_.ending.last_tick - tick));
    batch.keep_frames = true;
    const StepResult stepped = runner.step(batch);
    for (const TickHashes& hashes : stepped.hashes) {
      note(runner, ++tick, hashes);
    }
    if (!stepped.failure.empty()) {
      throw Error(stepped.failure);
    }
  }
}

void BackgroundIndexer::note(Runner& runner, Tick tick, const TickHashes& hashes) {
  Keyframe frame = runner.frame(tick);
  const Observation observation = observation_in(frame, runner.header());
  const Locked<RunIndex> index = to_change();
  index->hashes.push_back(hashes);
  index->from_tape.compare(tick, tape_.hashes[tick], hashes);
  index->snapshots.add(tick, std::move(frame));
  index->speeds.add(tick, observation);
  index->events.add(tick, observation, tape_.ending.last_tick);
}

}  // namespace lockstep::viewer
