#pragma once

// Which roles come out, by the district and the hour.

#include <array>

#include "core/ai/crowd/pedestrian.h"

namespace lockstep::crowd {

using RoleWeights = std::array<float, names_of<PedestrianRole>.size()>;

/// The share of the crowd that is out at an hour.
float population_share(const DayTuning& hours, float hour);

/// Whether anybody comes out in that role at that hour.
bool is_out_at(PedestrianRole role, const DayTuning& hours, float hour);

/// The weights to draw a newcomer's role by: its district's if any of those is out at this hour,
/// or else the town's routines or its roles.
RoleWeights weights_at(Vec2 place, const CrowdContext& context, Random& random);

/// The same, without the routines.
RoleWeights ordinary_weights(Vec2 place, const CrowdContext& context);

}  // namespace lockstep::crowd
