#pragma once

#include "recorder/ring/ring_recorder.h"

namespace lockstep {

/// Steps a simulation, and keeps its last ticks.
///
///     const auto simulation = game.start(spec);
///     RingCapture ring(game, spec, *simulation, {.ticks = 600});
///     while (playing) {
///       ring.step(input);
///       if (peer_disagrees(ring.tick(), ring.hash())) ring.save({"desync.replay"});
///     }
class RingCapture final : public RingRecorder {
 public:
  /// Records the first tick. `simulation` was started from `spec`, and outlives the ring.
  RingCapture(const Game& game, const RunSpec& spec, Simulation& simulation,
              const RingOptions& options = {}) noexcept;

  /// Steps the simulation, even if the ring is off, and records the tick. If the game throws, the
  /// tick is not counted.
  bool step(ByteView input) noexcept;

  /// Records a tick that something else has stepped, such as a `Capture`.
  bool record(ByteView input) noexcept { return record_tick(tick() + 1, input); }

  /// Restores the simulation from the ring's own copy of `target`, and rolls back to it.
  bool restore(Tick target) noexcept;

 private:
  Simulation& simulation_;
  bool detects_rewinds_;
};

}  // namespace lockstep
