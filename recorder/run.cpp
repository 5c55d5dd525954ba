#include "recorder/run.h"

#include <string>

#include "core/base/error.h"

namespace lockstep {

Run::Run(const Game& game, const RunSpec& spec)
    : simulation_(game.start(spec)), hasher_(*simulation_), hashes_(hasher_.update()) {}

void Run::step(ByteView input) {
  try {
    simulation_->profile_mark("read");
    simulation_->step(input);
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
