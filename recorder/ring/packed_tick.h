#pragma once

// One tick as a ring stores it: its input, its observation and each section, each after its size.

#include "recorder/live/state_packer.h"
#include "recorder/recording.h"
#include "recorder/ring/tick_ring.h"

namespace lockstep {

/// Packs a simulation once a tick, and hashes those bytes. It stops allocating once its buffers
/// have grown.
class TickPacker {
 public:
  explicit TickPacker(Simulation& simulation) : simulation_(simulation), state_(simulation) {}

  /// Packs the state alone, and returns its hash.
  std::uint64_t hash_state() { return state_.update(); }

  /// Packs the state and the observation. A NaN in the observation becomes 0, since metrics and the
  /// viewer take none.
  TickRing::Hashes update();

  // These describe the last `update`.
  [[nodiscard]] std::size_t size(ByteView input) const;
  void write(ByteView input, std::uint8_t* out) const;
  [[nodiscard]] bool has_nan() const;
  /// Returns the path of the first NaN. It allocates.
  [[nodiscard]] std::string find_nan() const;
  [[nodiscard]] const Observation& observation() const { return observation_; }

 private:
  const Simulation& simulation_;
  StatePacker state_;
  Observation observation_;
  Bytes buffer_;
  ByteView observed_;  ///< within `buffer_`
  bool observed_nan_ = false;
};

/// Reads one tick from the front of `bytes`, and leaves the rest there.
TickRecord unpack_tick(Tick tick, ByteView& bytes, const Header& header);

}  // namespace lockstep
