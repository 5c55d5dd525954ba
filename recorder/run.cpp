#include "recorder/run.h"

#include <string>

#include "core/base/error.h"
#include "recorder/heartbeat.h"

namespace lockstep {

std::unique_ptr<Simulation> start_watched(const Game& game, const RunSpec& spec) {
  process_heartbeat().store(0, std::memory_order_relaxed);
  return game.start(spec);
}

Run::Run(const Game& game, const RunSpec& spec) : Run(start_watched(game, spec)) {}

Run::Run(std::unique_ptr<Simulation> simulation)
    : simulation_(std::move(simulation)), hasher_(*simulation_), hashes_(hasher_.update()) {}

void Run::step(ByteView input, StepTimer* timer) {
  process_heartbeat().store(tick_ + 1, std::memory_order_relaxed);
  try {
    simulation_->profile_mark("read");
    if (timer != nullptr) {
      timer->begin_step();
    }
    simulation_->step(input);
    if (timer != nullptr) {
      timer->end_step();
    }
    simulation_->profile_mark("step");
    hashes_ = hasher_.update();
  } catch (const Error& error) {
    throw StepError(tick_ + 1, error.what());
  }
  ++tick_;
}

void Run::restore(const Snapshot& snapshot, Tick tick) {
  lockstep::restore(*simulation_, snapshot);
  hashes_ = hasher_.update();
  tick_ = tick;
}

std::uint64_t Run::section_hash(std::string_view name) const {
  for (const SectionHash& section : sections()) {
    if (section.name == name) {
      return section.hash;
    }
  }
  return 0;
}

}  // namespace lockstep
