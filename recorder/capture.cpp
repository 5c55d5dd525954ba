#include "recorder/capture.h"

#include <utility>

namespace lockstep {

Capture::Capture(const Game& game, const RunSpec& spec, OutputFile& file, FlushPolicy flush_policy,
                 const CaptureOptions& options)
    : run_(game, spec),
      file_(file),
      writer_(file, header_of(game, spec, run_.simulation()), hashed(), flush_policy, options) {
  if (options.detect_rewinds) {
    rewind_check_.emplace(run_.simulation());
  }
}

void Capture::step(ByteView input) {
  require_unchanged_state();
  try {
    run_.step(input);
  } catch (...) {
    writer_.flush_all();
    throw;
  }
  writer_.append(input, hashed());
}

void Capture::roll_back(Tick tick, const Snapshot& snapshot) {
  writer_.check_rollback(tick, state_hash(snapshot));
  run_.restore(snapshot, tick);
  writer_.roll_back(tick);
}

void Capture::finish(std::optional<Document> summary, std::optional<Document> failure) {
  if (writer_.needs_last_keyframe()) {
    require_unchanged_state();
  }
  writer_.finish(hashed(), std::move(summary), std::move(failure));
  file_.close();
}

HashedState Capture::hashed() const {
  return {run_.simulation(), run_.observation(), run_.sections(), run_.hashes()};
}

void Capture::require_unchanged_state() {
  if (rewind_check_ && rewind_check_->update() != writer_.last_state()) {
    writer_.flush();
    throw Error(file_.location().string() + ": the state changed after tick " +
                std::to_string(run_.tick()) +
                " was recorded, so a replay would diverge; to rewind, set a `rollback_window` and "
                "call `roll_back` in place of `restore`");
  }
}

}  // namespace lockstep
