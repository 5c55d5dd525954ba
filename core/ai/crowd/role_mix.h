#pragma once

// The spawn weights of the pedestrian roles, by district and hour.

#include <array>

#include "core/ai/crowd/pedestrian.h"

namespace lockstep::crowd {

using RoleWeights = std::array<float, names_of<PedestrianRole>.size()>;

/// Returns the share of the crowd that is out at an hour.
float population_share(const DayTuning& hours, float hour);

/// Returns whether a role spawns at an hour.
bool is_out_at(PedestrianRole role, const DayTuning& hours, float hour);

/// Returns the weights for a new pedestrian's role: of either the routines or the ordinary roles,
/// at random. They are the district's if it has any at this hour, and otherwise the town's.
RoleWeights weights_at(Vec2 place, const CrowdContext& context, Random& random);

/// Returns the same for the ordinary roles alone.
RoleWeights ordinary_weights(Vec2 place, const CrowdContext& context);

}  // namespace lockstep::crowd
