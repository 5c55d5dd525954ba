#pragma once

// What pedestrians do at a post: a door, a counter, a bus stop or a bench.

#include "core/ai/crowd/pedestrian.h"

namespace lockstep::crowd {

/// Returns where a pedestrian that has a door or a spot stands, and which way it faces.
Placement post_of(const Pedestrian& self, int ahead_in_queue, const CrowdContext& context);

Input act_at_post(Pedestrian& self, const Character& body, const PedestrianLimits& limits,
                  const CrowdContext& context, Random& random);

/// Walks to its door, and enters the mode `inside` there.
Input go_in(Pedestrian& self, const Character& body, float pace, const CrowdContext& context);

}  // namespace lockstep::crowd
