#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "replayer/playback/scenario.h"

namespace lockstep {

/// One run in memory, to be run again many times: its start, its inputs and its hashes.
struct Take {
  RunSpec spec;
  std::vector<Bytes> inputs;       ///< by the tick that each leads to; none leads to tick 0
  std::vector<TickHashes> hashes;  ///< by tick

  [[nodiscard]] Tick last_tick() const { return static_cast<Tick>(hashes.size() - 1); }
};

/// As it was recorded, up to any damage.
Take load_take(const Game& game, const std::filesystem::path& recording);

/// As this build runs it now. `each_tick` may throw to stop.
Take make_take(const Game& game, const Scenario& scenario, const std::function<void()>& each_tick);

}  // namespace lockstep
