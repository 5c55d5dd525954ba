#pragma once

#include <set>
#include <string>

#include "core/base/tick.h"
#include "core/contract/observation.h"

namespace lockstep {

/// Tells the user when a run did not do as it was told: a `refused` or a `clamped` event. Each
/// reason is told once.
class RunWarnings {
 public:
  void observe(Tick tick, const Observation& seen);

 private:
  std::set<std::string> told_;
};

}  // namespace lockstep
