#include "tools/app/viewer/background_indexer.h"

namespace lockstep::viewer {
namespace {

constexpr Tick survey_ticks = 16;  ///< the runner holds this many frames

}  // namespace

Survey::Survey(const Tape& tape, StartRunner start)
    : tape_(tape), thread_([this, start = std::move(start)] {
        try {
          run(*start());
        } catch (const std::exception& error) {
          to_change()->failure = error.what();
        }
        to_change()->done = true;
      }) {}

Survey::~Survey() {
  stopped_ = true;
  thread_.join();
}

void Survey::run(Runner& runner) {
  note(runner, 0, runner.hashes());
  for (Tick tick = 0; tick < tape_.ending.last_tick && !stopped_;) {
    rest().unlock();
    Batch batch = tape_.batch(tick, std::min(survey_ticks, tape_.ending.last_tick - tick));
    batch.keep_frames = true;
    const Stepped stepped = runner.step(batch);
    for (const TickHashes& hashes : stepped.hashes) {
      note(runner, ++tick, hashes);
    }
    if (!stepped.failure.empty()) {
      throw Error(stepped.failure);
    }
  }
}

void Survey::note(Runner& runner, Tick tick, const TickHashes& hashes) {
  Keyframe frame = runner.frame(tick);
  const Observation observation = observation_in(frame, runner.header());
  const Held<Findings> findings = to_change();
  findings->hashes.push_back(hashes);
  findings->from_tape.compare(tick, tape_.hashes[tick], hashes);
  findings->snapshots.add(tick, std::move(frame));
  findings->speeds.add(tick, observation);
  findings->events.add(tick, observation, tape_.ending.last_tick);
}

}  // namespace lockstep::viewer
