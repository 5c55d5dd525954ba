#include "recorder/ring/ring_capture.h"

namespace lockstep {

RingCapture::RingCapture(const Game& game, const RunSpec& spec, Simulation& simulation,
                         const RingOptions& options) noexcept
    : RingRecorder(options), simulation_(simulation), detects_rewinds_(options.detect_rewinds) {
  attempt(RingError::game_error, [&] {
    start(game, spec, simulation, options);
    return true;
  });
}

bool RingCapture::step(ByteView input) noexcept {
  const bool is_unchanged = !detects_rewinds_ || check_unchanged();
  return attempt(RingError::game_error, [&] {
    simulation_.step(input);
    return record(input) && is_unchanged;
  });
}

bool RingCapture::restore(Tick target) noexcept {
  return attempt(RingError::bad_rollback, [&] {
    lockstep::restore(simulation_, snapshot_at(target));
    return roll_back(target);
  });
}

}  // namespace lockstep
