#pragma once

#include <map>

#include "recorder/reader.h"
#include "replayer/playback/runner.h"

namespace lockstep::viewer {

/// The intact part of a recording, in memory so that any tick of it is at hand.
struct Tape {
  /// Throws as `Reader` does.
  explicit Tape(const std::filesystem::path& path);

  /// The steps that follow the tick `from`.
  [[nodiscard]] StepBatch batch(Tick from, Tick ticks) const;

  std::string name;
  Header header;
  Ending ending;
  std::vector<TickHashes> hashes;  ///< by tick
  std::map<Tick, Bytes> inputs;    ///< those that are not empty, by the tick that they led to
  std::map<Tick, Keyframe> keyframes;
};

/// Where two runs cease to be the same.
struct Parting {
  std::optional<Tick> tick;     ///< the first at which any hash differs
  std::optional<Tick> visible;  ///< the first at which the observation does
  LOCKSTEP_FIELDS(tick, visible)

  /// Takes the ticks in order.
  void compare(Tick at, const TickHashes& one, const TickHashes& other);
};

/// A frame's observation, which any build may have written. Throws `Error` for bytes that are none.
Observation observation_in(const Keyframe& frame, const Header& header);

}  // namespace lockstep::viewer
