#pragma once

// Where a director can put somebody.

#include <optional>
#include <span>

#include "core/sim/sim.h"

namespace lockstep {

/// The nearest place within a few metres of `wish` where a body can stand and nobody does.
std::optional<Point3> free_place_near(const Sim& sim, Species species, Point3 wish);

/// The same for a person, who keeps the heading.
std::optional<Placement> free_placement_near(const Sim& sim, const Placement& wish);

/// So many metres along a track, and facing its way.
Placement place_on(const Track& track, float along);

/// The level's spawn points of that role, in their order.
std::vector<Placement> spawn_points_of(const Sim& sim, SpawnRole role);

/// The nearest of the level's spawn points of that role where a person can stand and nobody does.
std::optional<Placement> free_spawn_point(const Sim& sim, SpawnRole role, Vec2 near);

/// m to the nearest of `watchers`; `float_max` when there is none.
float nearest_distance(std::span<const Vec2> watchers, Vec2 place);

/// Whether a vehicle or a character is queued to appear within `reach` of a place.
bool is_spawn_queued_near(Vec2 place, float reach, const CommandQueue& queued);

}  // namespace lockstep
