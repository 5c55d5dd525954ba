#pragma once

#include <optional>

#include "core/ai/toolkit/shared_tuning.h"
#include "core/world/pavements/pavements.h"
#include "core/world/world.h"

namespace lockstep {

/// All that derives from a level and never changes. A program may share it between its runs.
class BuiltLevel {
 public:
  virtual ~BuiltLevel() = default;

  [[nodiscard]] virtual const World& world() const = 0;

  /// They are built on first use, since only a crowd needs them.
  virtual const Pavements& pavements() = 0;
};

/// A level that is built for one run.
class OwnLevel final : public BuiltLevel {
 public:
  OwnLevel(const Level& level, const SharedTuning& tuning)
      : tuning_(tuning.pavements), world_(level, tuning.roads, tuning.signals, tuning.pavements) {}

  [[nodiscard]] const World& world() const override { return world_; }
  const Pavements& pavements() override {
    return pavements_ ? *pavements_ : pavements_.emplace(world_, tuning_);
  }

 private:
  PavementTuning tuning_;
  World world_;
  std::optional<Pavements> pavements_;
};

}  // namespace lockstep
