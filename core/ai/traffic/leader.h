#pragma once

#include <optional>

#include "core/ai/traffic/surroundings.h"

namespace lockstep {

/// The nearest thing in front of a car on its route.
struct Leader {
  Occupant who;
  float gap = 0.0F;     ///< m, bumper to bumper
  std::size_t leg = 0;  ///< where it was found

  /// Whether it is something that may never move.
  [[nodiscard]] bool is_standing_obstacle() const {
    return who.presence == Presence::obstacle && std::abs(who.speed) < standing;
  }
};

std::optional<Leader> find_leader(const Driver& self, const Car& car, const Surroundings& around);

/// What a car would touch within `reach` metres on the arc that it steers, backwards when that is
/// negative: a vehicle's id, `EntityId::none` for a wall, or nothing.
std::optional<EntityId> feel_ahead(const Car& car, float reach, const Sim& sim);

}  // namespace lockstep
