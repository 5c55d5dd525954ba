#pragma once

#include <set>
#include <string>

#include "core/base/tick.h"
#include "core/contract/game.h"
#include "core/contract/observation.h"

namespace lockstep {

/// Warns the user of `refused` and `clamped` events, which mean that a run did not do what its
/// scenario asked, and of floating-point settings under which it may not replay. Each reason is
/// reported once.
class RunWarnings {
 public:
  /// With a `game`, it also warns if that was compiled with `-ffast-math`.
  explicit RunWarnings(const Game* game = nullptr) : game_(game) {}

  void observe(Tick tick, const Observation& seen);

 private:
  const Game* game_;
  std::set<std::string> told_;
};

}  // namespace lockstep
