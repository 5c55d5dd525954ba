#pragma once

// An actor's mission: to escort or to chase another entity, on foot or at the wheel.

#include "core/ai/roles/on_foot.h"
#include "core/ai/toolkit/driving/driving.h"

namespace lockstep::roles {

LOCKSTEP_ENUM(MissionVerb, escort, chase)

/// Why a mission failed.
LOCKSTEP_ENUM(MissionFailure, actor_down, target_gone, target_dead, lost, timeout, replaced)

struct Mission {
  EntityId actor{};  ///< its character
  EntityId car{};    ///< that it drives; none on foot
  MissionVerb verb = MissionVerb::escort;
  EntityId target{};
  Tick began = 0;
  std::optional<Tick> ends;
  std::optional<float> lose_beyond;  ///< m
  std::optional<Vec2> to;
  float speed_share = 1.0F;  ///< of its car's top speed
  bool running = false;
  WalkState walk;
  DriveState drive;
  LOCKSTEP_FIELDS(actor, car, verb, target, began, ends, lose_beyond, to, speed_share, running,
                  walk, drive)
  LOCKSTEP_KEEP_IDS(actor, car, target)  // the event of its failure still names them
};

/// Returns whether an actor is able to carry out a mission: alive, out of doors, and at the wheel
/// of `car` in working order, if it has one.
bool is_fit_for_mission(EntityId actor, EntityId car, const Sim& sim);

/// Returns the event that ends a mission at this tick, if it has succeeded or failed.
std::optional<AiEvent> outcome_of(const Mission& mission, const RoleTuning& tuning, const Sim& sim);

AiEvent failure_of(const Mission& mission, MissionFailure why, const Sim& sim);

/// Runs one tick of a mission that has no outcome yet, and returns the actor's input.
Input think(Mission& self, const RoleContext& context);

}  // namespace lockstep::roles
