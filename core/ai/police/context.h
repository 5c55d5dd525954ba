#pragma once

// The state of the police, and the context that their parts share in a tick.

#include <functional>
#include <optional>
#include <vector>

#include "core/ai/chasers/chaser.h"
#include "core/ai/police/tuning.h"
#include "core/ai/toolkit/keep_out.h"

namespace lockstep::police {

/// The wanted level of one player, and what the police know of it.
struct Suspect {
  EntityId id{};  ///< of its character
  std::int32_t heat = 0;
  std::uint8_t stars = 0;
  Sighting fix;                 ///< its last known position
  std::optional<Tick> seen_at;  ///< when an officer last saw it
  Tick quiet_since = 0;         ///< since when it is unseen and has committed no crime
  Tick losing_since = 0;        ///< the same, or since it last lost a star
  Tick gunfire_until = 0;       ///< cooldowns: these three crimes do not count again until then
  Tick police_car_until = 0;
  Tick speeding_until = 0;
  std::vector<std::uint32_t> zones;  ///< indices of the level's zones that it is in
  Tick stood = 0;                    ///< ticks standing still beside an officer
  Tick sat = 0;                      ///< ticks in a stationary car
  Tick sends_at = 0;                 ///< the earliest tick of its next unit
  Tick strip_at = 0;                 ///< the earliest tick of its next spike strip
  Tick roadblock_at = 0;             ///< the same for a roadblock
  Tick drone_at = 0;                 ///< and for a drone
  std::uint32_t arrests = 0;
  std::int32_t fine = 0;  ///< of its last arrest
  LOCKSTEP_FIELDS(id, heat, stars, fix, seen_at, quiet_since, losing_since, gunfire_until,
                  police_car_until, speeding_until, zones, stood, sat, sends_at, strip_at,
                  roadblock_at, drone_at, arrests, fine)
};

/// A car and its crew that were sent after a player.
struct PoliceUnit {
  std::uint32_t number = 0;  ///< rises with each unit sent
  EntityId car{};            ///< none once it is gone; the crew may outlast it
  EntityId suspect{};
  std::optional<Tick> gave_up;
  std::optional<Tick> blocks_until;  ///< set if the car is part of a roadblock
  LOCKSTEP_FIELDS(number, car, suspect, gave_up, blocks_until)

  /// Returns whether it is driving after that player.
  [[nodiscard]] bool pursues(EntityId player) const {
    return suspect == player && !gave_up && !blocks_until;
  }
};

/// What an officer does instead of a chaser's mode.
LOCKSTEP_ENUM(Duty, none, box_in, pull_out, give_up, roadblock)

struct Officer {
  EntityId id{};
  std::uint32_t unit = 0;  ///< the number of its unit
  Duty duty = Duty::none;
  chasers::Chaser mind;
  LOCKSTEP_FIELDS(id, unit, duty, mind)
};

/// A spike strip, with the officer who laid it and that officer's car.
struct StripUnit {
  EntityId car{};
  EntityId officer{};
  EntityId strip{};
  EntityId suspect{};
  Vec2 middle;
  Tick laid = 0;
  bool met = false;            ///< its player has reached it
  std::optional<Tick> reeled;  ///< when reeling it in began
  LOCKSTEP_FIELDS(car, officer, strip, suspect, middle, laid, met, reeled)
};

/// A drone that keeps a player in sight. It is one of the simulation's props.
struct Drone {
  EntityId id{};
  EntityId suspect{};
  std::optional<Tick> gave_up;  ///< when it was called off or shot down
  LOCKSTEP_FIELDS(id, suspect, gave_up)
};

/// The suspects are in the order of the players, and the other lists in the order of their ids.
struct PoliceState {
  Random random;
  std::vector<Suspect> suspects;
  std::vector<PoliceUnit> units;
  std::vector<Officer> officers;
  std::vector<StripUnit> strips;
  std::vector<Drone> drones;
  LOCKSTEP_FIELDS(random, suspects, units, officers, strips, drones)
};

/// Everything that the parts of the police read and write in a tick.
struct PoliceContext {
  PoliceState& state;
  const NavContext& nav;
  const Tuning& tuning;
  const chasers::Tuning& chaser_tuning;
  const TickContext& tick;
  const std::function<CivilStatus(EntityId)>& status_of;
  /// Every officer, including those at strips and the crowd's officers on foot, sorted by id.
  std::span<const EntityId> officer_ids;
  std::span<const Disc> safe_zones;
  std::uint8_t max_stars;

  [[nodiscard]] const Sim& sim() const { return nav.sim; }
  [[nodiscard]] Tick now() const { return nav.sim.tick(); }
  [[nodiscard]] bool is_officer(EntityId id) const {
    return std::ranges::binary_search(officer_ids, id);
  }
  /// Returns whether a player is in a safe zone.
  [[nodiscard]] bool is_safe(const Suspect& suspect) const {
    return is_in_any(safe_zones, sim().pose_of(suspect.id)->position);
  }
  /// Returns the record of a player, or null for anybody else.
  [[nodiscard]] Suspect* suspect(EntityId id) const {
    const auto found = std::ranges::find(state.suspects, id, &Suspect::id);
    return found != state.suspects.end() ? &*found : nullptr;
  }
};

}  // namespace lockstep::police
