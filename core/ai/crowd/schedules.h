#pragma once

// The schedules of the pedestrians and the strays that a scenario places. They are kept apart from
// the brains, since hardly any of a crowd has one.

#include "core/ai/crowd/dog.h"
#include "core/ai/crowd/pedestrian.h"
#include "core/ai/toolkit/schedule/routine.h"

namespace lockstep::crowd {

struct CrowdSchedule {
  EntityId id{};
  Routine rounds;
  LOCKSTEP_FIELDS(id, rounds)
};

// Each returns the input of one who follows an active entry. It returns nothing while there is
// none, or while it is frightened, and the brain then thinks for itself.
std::optional<Input> keep_schedule(Routine& rounds, Pedestrian& self, const Character& body,
                                   const RoutineTuning& tuning, const CrowdContext& context);
std::optional<Input> keep_schedule(Routine& rounds, Dog& self, const Character& body,
                                   const RoutineTuning& tuning, const CrowdContext& context);

}  // namespace lockstep::crowd
