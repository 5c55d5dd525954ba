#pragma once

#include "core/ai/crowd/tuning.h"
#include "core/ai/toolkit/navigation/walker.h"
#include "core/world/pavements/pavements.h"

namespace lockstep::crowd {

/// Everything that the brains of pedestrians and dogs read in a tick, besides their own state.
struct CrowdContext {
  const NavContext& nav;
  const Pavements& pavements;
  PavementRoutes& routes;
  const CrowdTuning& crowd;
  const PedestrianTuning& pedestrians;
  const DogTuning& dogs;
  float hour;

  [[nodiscard]] const Sim& sim() const { return nav.sim; }
  [[nodiscard]] Tick now() const { return nav.sim.tick(); }
  [[nodiscard]] const PavementNode& node(std::uint32_t index) const {
    return pavements.nodes[index];
  }
};

}  // namespace lockstep::crowd
