#pragma once

// Finds free positions at which a director can spawn or place characters and vehicles.

#include <optional>
#include <span>

#include "core/ai/toolkit/tick_context.h"

namespace lockstep {

/// Returns the nearest unoccupied standing point within a few metres of `wish`.
std::optional<Point3> free_place_near(const Sim& sim, Species species, Point3 wish);

/// The same for a person, keeping the heading of `wish`.
std::optional<Placement> free_placement_near(const Sim& sim, const Placement& wish);

/// Returns the placement `along` metres along a track, facing its direction.
Placement place_on(const Track& track, float along);

/// Returns the level's spawn points for that role, in the level's order.
std::vector<Placement> spawn_points_of(const Sim& sim, SpawnRole role);

/// Returns the nearest spawn point for that role that is unoccupied and has room for a person.
std::optional<Placement> free_spawn_point(const Sim& sim, SpawnRole role, Vec2 near);

/// Returns the distance to the nearest of `watchers`, or `float_max` if there are none.
float nearest_distance(std::span<const Vec2> watchers, Vec2 place);

/// Returns whether a player would see something appear or vanish at `place`: it is ahead of the
/// player or of its aim, within `view.range`, and no wall hides all of it. `radius` is half of the
/// thing's length, in metres. Viewers face nowhere, and do not count.
bool is_in_plain_view(const Sim& sim, const TickContext& tick, Point3 place, float radius = 0.5F);

/// Returns whether a vehicle or a character is already queued to spawn within `reach` of `place`.
bool is_spawn_queued_near(Vec2 place, float reach, const CommandQueue& queued);

}  // namespace lockstep
