#pragma once

#include <optional>
#include <vector>

#include "core/world/world.h"

namespace lockstep::traffic {

/// A level's bus stops, each on the lane that has it on its kerb side.
class BusStops {
 public:
  /// A stop farther than `reach` metres from such a lane is served by none.
  BusStops(const World& world, float reach);

  [[nodiscard]] bool empty() const { return places_.empty(); }

  /// Returns the stops of one lane, in driving order.
  [[nodiscard]] std::span<const TrackPosition> on(TrackId lane) const;

 private:
  std::vector<TrackPosition> places_;  ///< by lane, and then along it
};

}  // namespace lockstep::traffic
