#pragma once

// Who comes out: where, as what, and with which door, spot or round.

#include <optional>
#include <span>

#include "core/ai/crowd/pedestrian.h"

namespace lockstep::crowd {

/// A door that somebody has lately gone in at.
struct ShutDoor {
  std::uint32_t door = 0;
  Tick until = 0;
  LOCKSTEP_FIELDS(door, until)
};

/// What a newcomer must fit in with.
struct SpawnContext {
  const CrowdContext& context;
  std::span<const Pedestrian> people;
  std::span<const ShutDoor> shut;
  /// Where the players and the viewers are; none where anybody may appear anywhere.
  std::optional<std::span<const Vec2>> watchers;

  /// Whether a newcomer may appear there: in the ring, and on top of no person and no vehicle.
  [[nodiscard]] bool can_spawn_at(Point3 place, bool ignore_people = false) const;
};

struct SpawnPlan {
  Pedestrian mind;
  Placement place;
};

/// A node for somebody to appear on; none when this try found no such place.
std::optional<std::uint32_t> draw_node(const SpawnContext& site, Random& random);

/// Somebody in that role, at or near a node; none when it needs a place and none is free.
std::optional<SpawnPlan> plan_spawn(PedestrianRole role, std::uint32_t node,
                                    const SpawnContext& site, Random& random);

/// The place first, then the role, by the district and the hour. None when this try found no place.
std::optional<SpawnPlan> draw_spawn(const SpawnContext& site, Random& random);

/// How many wait before `self` at its bus stop.
int ahead_in_queue(const Pedestrian& self, std::span<const Pedestrian> people);

}  // namespace lockstep::crowd
