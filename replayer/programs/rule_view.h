#pragma once

#include <map>

#include "replayer/gate/expectations.h"

namespace lockstep {

/// Adds what a scenario's rules need to a trace's observations. A counter that is left out keeps
/// its value, and an id that is a text is a name, which a linked game announces by an event.
class RuleView {
 public:
  explicit RuleView(const Expectations& expectations);

  /// Call it for each tick. The result is valid until the next call.
  const Observation& complete(const Observation& seen);

 private:
  void announce(EntityId id);

  std::map<std::string, std::optional<double>, std::less<>> counters_;
  std::map<EntityId, Name> unannounced_;
  Observation completed_;
};

}  // namespace lockstep
