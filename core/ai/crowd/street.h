#pragma once

#include "core/ai/crowd/tuning.h"
#include "core/ai/toolkit/walker.h"
#include "core/world/pavements.h"

namespace lockstep {

/// All that people and dogs decide by, beside their own minds.
struct Street {
  const Ways& ways;
  const Pavements& pavements;
  PavementRoutes& routes;
  const CrowdTuning& crowd;
  const StrollTuning& stroll;
  const DogTuning& dogs;
  float hour;

  [[nodiscard]] const Sim& sim() const { return ways.sim; }
  [[nodiscard]] Tick now() const { return ways.sim.tick(); }
  [[nodiscard]] const PavementNode& node(std::uint32_t index) const {
    return pavements.nodes[index];
  }
};

}  // namespace lockstep
