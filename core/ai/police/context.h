#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/ai/chasers/chaser.h"
#include "core/ai/police/tuning.h"

namespace lockstep::police {

/// What the police have on one player.
struct Suspect {
  EntityId id{};  ///< of its character
  std::int32_t heat = 0;
  std::uint8_t stars = 0;
  Sighting fix;                 ///< where they think it is
  std::optional<Tick> seen_at;  ///< by an officer, last
  Tick quiet_since = 0;         ///< unseen and without a crime
  Tick losing_since = 0;        ///< the same, or since the last star went
  Tick gunfire_until = 0;       ///< these three crimes do not count again before then
  Tick police_car_until = 0;
  Tick speeding_until = 0;
  std::vector<std::uint32_t> zones;  ///< of the level, that it is in
  Tick stood = 0;                    ///< ticks on foot, still, beside an officer
  Tick sat = 0;                      ///< ticks in a car that is still
  Tick sends_at = 0;                 ///< the earliest next unit
  Tick strip_at = 0;                 ///< the earliest next strip
  std::uint32_t arrests = 0;
  std::int32_t fine = 0;  ///< the last
  LOCKSTEP_FIELDS(id, heat, stars, fix, seen_at, quiet_since, losing_since, gunfire_until,
                  police_car_until, speeding_until, zones, stood, sat, sends_at, strip_at, arrests,
                  fine)
};

/// A car and its crew that were sent after a player.
struct PoliceUnit {
  std::uint32_t number = 0;  ///< a later unit's is higher
  EntityId car{};            ///< none once it is gone, which the crew may outlast
  EntityId suspect{};
  std::optional<Tick> gave_up;
  LOCKSTEP_FIELDS(number, car, suspect, gave_up)
};

/// What an officer does in place of a chaser's mode.
LOCKSTEP_ENUM(Duty, none, box_in, pull_out, give_up)

struct Officer {
  EntityId id{};
  std::uint32_t unit = 0;  ///< its number
  Duty duty = Duty::none;
  chasers::Chaser mind;
  LOCKSTEP_FIELDS(id, unit, duty, mind)
};

/// A nail strip, with the officer who threw it and its car.
struct StripUnit {
  EntityId car{};
  EntityId officer{};
  EntityId strip{};
  EntityId suspect{};
  Vec2 middle;
  Tick laid = 0;
  bool met = false;            ///< its player has come up to it
  std::optional<Tick> reeled;  ///< when that began
  LOCKSTEP_FIELDS(car, officer, strip, suspect, middle, laid, met, reeled)
};

/// Each list is in the order of its ids, but the suspects, who are in that of the players.
struct PoliceState {
  Random random;
  std::vector<Suspect> suspects;
  std::vector<PoliceUnit> units;
  std::vector<Officer> officers;
  std::vector<StripUnit> strips;
  LOCKSTEP_FIELDS(random, suspects, units, officers, strips)
};

/// All that the parts of the police work with, for one tick.
struct PoliceContext {
  PoliceState& state;
  const NavContext& nav;
  const Tuning& tuning;
  const chasers::Tuning& chaser_tuning;
  const TickContext& tick;
  const std::function<EntityLabel(EntityId)>& describe;
  /// Every officer that there is, those of strips and on a beat too, in the order of their ids.
  std::span<const EntityId> officer_ids;

  [[nodiscard]] const Sim& sim() const { return nav.sim; }
  [[nodiscard]] Tick now() const { return nav.sim.tick(); }
  [[nodiscard]] bool is_officer(EntityId id) const {
    return std::ranges::binary_search(officer_ids, id);
  }
  /// Null for anybody but a player.
  [[nodiscard]] Suspect* suspect(EntityId id) const {
    const auto found = std::ranges::find(state.suspects, id, &Suspect::id);
    return found != state.suspects.end() ? &*found : nullptr;
  }
};

}  // namespace lockstep::police
