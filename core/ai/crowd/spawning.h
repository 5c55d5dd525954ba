#pragma once

// Plans a new pedestrian: its place, its role, and its door, spot or stops.

#include <optional>
#include <span>

#include "core/ai/crowd/pedestrian.h"

namespace lockstep::crowd {

/// A door that stays empty for a while because somebody went in.
struct ShutDoor {
  std::uint32_t door = 0;
  Tick until = 0;
  LOCKSTEP_FIELDS(door, until)
};

/// What limits where a pedestrian can spawn.
struct SpawnContext {
  const CrowdContext& context;
  std::span<const Pedestrian> people;
  std::span<const ShutDoor> shut;
  /// The positions of the players and the viewers; none if people may spawn anywhere.
  std::optional<std::span<const Vec2>> watchers;
  const TickContext* tick = nullptr;  ///< none if people may spawn in plain view

  /// Returns whether a place is in the spawn ring, out of plain view, and clear of people and
  /// vehicles.
  [[nodiscard]] bool can_spawn_at(Point3 place, bool ignore_people = false) const;
};

struct SpawnPlan {
  Pedestrian mind;
  Placement place;
};

/// Makes one try at a random node to spawn on. Returns nothing if it fails.
std::optional<std::uint32_t> draw_node(const SpawnContext& site, Random& random);

/// Plans a pedestrian of that role at or near a node. Returns nothing if it needs a door or a spot
/// and none is free.
std::optional<SpawnPlan> plan_spawn(PedestrianRole role, std::uint32_t node,
                                    const SpawnContext& site, Random& random);

/// Makes one try at a new pedestrian: draws the place, then the role by district and hour. Returns
/// nothing if it fails.
std::optional<SpawnPlan> draw_spawn(const SpawnContext& site, Random& random);

/// Makes one try at a queuer or a vendor, if fewer are at their posts than a crowd of `wanted`
/// should have. Stops and stalls are too rare to be found by drawing a place first.
std::optional<SpawnPlan> draw_post(const SpawnContext& site, std::uint32_t wanted, Random& random);

/// Returns how many people wait ahead of `self` at its bus stop.
int ahead_in_queue(const Pedestrian& self, std::span<const Pedestrian> people);

}  // namespace lockstep::crowd
