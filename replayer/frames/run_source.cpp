#include "replayer/frames/run_source.h"

#include <utility>

namespace lockstep {

bool RunSource::advance() {
  if (std::exchange(stepping_, true)) {
    input_ = inputs_();
    run_.step(input_);
  }
  TickHashes hashes = run_.hashes();
  if (!renamings_.empty()) {
    hashes.observation = hash_with_old_names(run_.observation(), renamings_);
  }
  set_frame({run_.tick(), input_, hashes});
  return true;
}

const Header& RunSource::header() {
  return header_ ? *header_ : header_.emplace(header_of(game_, spec_, run_.simulation()));
}

void RunSource::restore(const Snapshot& snapshot, Tick tick) {
  run_.restore(snapshot, tick);
  stepping_ = false;
  input_.clear();
}

}  // namespace lockstep
