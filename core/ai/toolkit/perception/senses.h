#pragma once

// Sight and hearing tests, the same for every brain. An observer must not be indoors.

#include <functional>
#include <optional>

#include "core/sim/sim.h"

namespace lockstep {

/// A field of view.
struct ViewCone {
  float range = 0.0F;  ///< m
  float angle = 0.0F;  ///< degrees, from edge to edge
};

/// Where and when an entity was last seen or heard.
struct Sighting {
  EntityId who{};
  Point3 place;
  Vec2 velocity;
  Tick when = 0;
  LOCKSTEP_FIELDS(who, place, velocity, when)
};

/// Returns a sighting of `who` at this tick. It must not be indoors.
Sighting sighting_of(const Sim& sim, EntityId who);

bool is_in_cone(const Pose& observer, Vec2 place, ViewCone cone);

/// Returns whether no wall or vehicle lies between the observer's eyes and the target's centre. A
/// target that hides in cover is never visible.
bool has_line_of_sight(const Sim& sim, const Character& observer, const Character& target);
bool has_line_of_sight(const Sim& sim, Point3 eyes, const Character& target,
                       EntityId observer = {});

/// Returns whether the target is in the cone and in line of sight. Cloaking shortens the range.
bool sees(const Sim& sim, const Character& observer, const Character& target, ViewCone cone);

/// Returns whether a listener with that hearing range hears a sound. It never hears its own.
bool hears(const Sim& sim, const Character& listener, const Sound& sound, float range);

/// Returns the last sound of the last step that the listener hears and for which `minds` holds, or
/// null.
template <class Minds>
const Sound* last_heard(const Sim& sim, const Character& listener, float range, Minds&& minds) {
  const Sound* heard = nullptr;
  for (const Sound& sound : sim.state().sounds) {
    if (std::invoke(minds, sound) && hears(sim, listener, sound, range)) {
      heard = &sound;
    }
  }
  return heard;
}

/// Returns the last step's final hit on a character or its vehicle, or null.
const SimEvent* last_hit_on(const Sim& sim, const Character& body);

/// Returns where a shot of the last step began or ended, or a blast went off, within `reach` of
/// `place`.
std::optional<Vec2> gunfire_near(const Sim& sim, Vec2 place, float reach);

}  // namespace lockstep
