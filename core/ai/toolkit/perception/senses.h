#pragma once

// Sight, hearing and memory, the same for every brain. No observer here is indoors.

#include <functional>
#include <optional>

#include "core/sim/sim.h"

namespace lockstep {

struct ViewCone {
  float range = 0.0F;  ///< m
  float angle = 0.0F;  ///< degrees, from edge to edge
};

/// Where somebody was last seen or heard.
struct Sighting {
  EntityId who{};
  Point3 place;
  Vec2 velocity;
  Tick when = 0;
  LOCKSTEP_FIELDS(who, place, velocity, when)
};

/// `who` as it is now. It is not indoors.
Sighting sighting_of(const Sim& sim, EntityId who);

bool is_in_cone(const Pose& observer, Vec2 place, ViewCone cone);

/// Whether no wall or vehicle lies between the eyes and the target's middle. Cover hides.
bool has_line_of_sight(const Sim& sim, const Character& observer, const Character& target);
bool has_line_of_sight(const Sim& sim, Point3 eyes, const Character& target,
                       EntityId observer = {});

bool sees(const Sim& sim, const Character& observer, const Character& target, ViewCone cone);

/// Whether a sound that it did not make itself carries to a listener with that hearing range.
bool hears(const Sim& sim, const Character& listener, const Sound& sound, float range);

/// The last sound of the last step that carries to the listener and that it `minds`, or null.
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

/// The last hit of the last step on a character or on its vehicle, or null.
const SimEvent* last_hit_on(const Sim& sim, const Character& body);

/// Where a shot of the last step began or ended, or a blast went off, within `reach` of a place.
std::optional<Vec2> gunfire_near(const Sim& sim, Vec2 place, float reach);

}  // namespace lockstep
