#pragma once

#include <set>
#include <string>

#include "core/base/tick.h"
#include "core/contract/observation.h"

namespace lockstep {

/// Warns the user of `refused` and `clamped` events, which mean that a run did not do what its
/// scenario asked. Each reason is reported once.
class RunWarnings {
 public:
  void observe(Tick tick, const Observation& seen);

 private:
  std::set<std::string> told_;
};

}  // namespace lockstep
