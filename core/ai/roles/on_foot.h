#pragma once

// The brains of the actors on foot: the target and the VIP. Both follow their routine until
// something happens.

#include "core/ai/roles/tuning.h"
#include "core/ai/toolkit/director.h"
#include "core/ai/toolkit/schedule/routine.h"
#include "core/ai/toolkit/tick_context.h"

namespace lockstep::roles {

struct RoleContext {
  const NavContext& nav;
  const RoleTuning& tuning;
  const RoutineTuning& rounds;
  std::span<const PlayerBody> players;
  std::span<const Vec2> guards_on_alert;
  std::vector<AiEvent>& ai_events;
};

struct Target {
  EntityId id{};
  Vec2 refuge;
  bool threatened = false;
  bool safe = false;  ///< it has reached its refuge; the director then takes it indoors
  Routine rounds;
  WalkState walk;
  LOCKSTEP_FIELDS(id, refuge, threatened, safe, rounds, walk)
};

struct Vip {
  EntityId id{};
  EntityId leader{};
  bool running = false;
  Routine rounds;
  WalkState walk;
  LOCKSTEP_FIELDS(id, leader, running, rounds, walk)
  LOCKSTEP_KEEP_IDS(leader)  // `think` drops a leader who is gone
};

/// Returns the vehicle that an entity is, or sits in, or null.
const Vehicle* vehicle_of(EntityId entity, const Sim& sim);

/// Returns the feet of a character on foot, or the nearest point of the vehicle that an entity is
/// or sits in. The entity must have a pose.
Point3 nearest_point_of(EntityId entity, Vec2 from, const Sim& sim);

/// Returns the input with which a body on foot stays by a leader. `running` is its state.
Input keep_up(WalkState& walk, bool& running, const Character& body, EntityId leader,
              const RoleContext& context);

// Each runs one tick of a brain whose body is not indoors, and returns its input.
Input think(Target& self, const Character& body, const RoleContext& context);
Input think(Vip& self, const Character& body, const RoleContext& context);

}  // namespace lockstep::roles
