#pragma once

// What commands need of a saved ring, which has every tick's state and may begin at any tick.

#include <filesystem>

#include "recorder/reader.h"
#include "replayer/metrics/metrics.h"

namespace lockstep {

/// Whether `file` is a regular file that holds a saved ring. Throws as `Reader` does.
bool is_saved_ring(const std::filesystem::path& file);

/// Everything needed to run a saved ring again: start `spec`, restore `state`, and step `inputs`.
struct RingStart {
  RunSpec spec;
  Tick tick = 0;
  Snapshot state;
  std::vector<Bytes> inputs;  ///< of the intact ticks after `tick`
};

/// Throws an `Error` that names the file if it is not a saved ring of `game`.
RingStart ring_start(const std::filesystem::path& file, const Game& game);

/// Returns a meter by the table of `game`, or by the default one for another game's ring.
Metrics ring_metrics(const Header& header, const Game& game);

/// Returns the scenery of a recording's level; none for another game's ring.
Scenery recorded_scenery(const std::filesystem::path& file, const Game& game,
                         const TuningOverrides& overrides = {});

}  // namespace lockstep
