#pragma once

// Chooses where ambient cars spawn.

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "core/ai/toolkit/spawn_places.h"
#include "core/ai/traffic/commands.h"
#include "core/ai/traffic/context.h"
#include "core/ai/traffic/spawn_sites.h"

namespace lockstep::traffic {

/// A car that could be spawned.
struct CarSpawn {
  VehicleClass class_{};
  TrackPosition axle;
  Placement place;
  Random random;  ///< the stream of its driver
  LOCKSTEP_FIELDS(class_, axle, place, random)
};

/// Finds places for new cars: on an open lane, clear of junctions, other cars and people. It uses
/// the level's spawn points if there are any, and otherwise places out of sight, within the spawn
/// areas if there are any.
class Spawner {
 public:
  Spawner(const World& world, const TrafficSetup& setup, const PopulationTuning& tuning,
          const RoadTuning& roads);

  [[nodiscard]] bool has_lanes() const { return !sites_.empty(); }

  /// Makes a few tries at each of `count` new cars, and adds those found to the occupancy. The
  /// tries depend on `context.random`, which is not advanced, the tick, and the lanes nearby.
  [[nodiscard]] std::vector<CarSpawn> draw(std::size_t count, const TickContext& tick,
                                           const TrafficContext& context) const;

  /// Returns whether a car has room, and is far enough from the players. Except at a spawn point,
  /// none may be in a player's plain view.
  [[nodiscard]] bool may_appear(const CarSpawn& car, const TickContext& tick, const Sim& sim) const;

  /// Returns a car with its centre at a place on a lane, if it has room and the traffic can stop
  /// for it.
  [[nodiscard]] std::optional<CarSpawn> fit_at(VehicleClass type, TrackPosition centre,
                                               const TrafficContext& context) const;

 private:
  using Mix = std::array<float, names_of<VehicleClass>.size()>;

  [[nodiscard]] std::optional<CarSpawn> draw_one(Random draws, const TickContext& tick,
                                                 const TrafficContext& context) const;
  [[nodiscard]] bool is_wanted_at(Vec2 centre, std::span<const Vec2> watchers) const;
  [[nodiscard]] std::optional<CarSpawn> fit(SpawnSite site, const TrafficContext& context) const;

  const World& world_;
  const PopulationTuning& tuning_;
  const RoadTuning& roads_;
  bool everywhere_;
  Mix town_mix_{};
  Mix rural_mix_{};
  bool has_points_;
  SpawnSites sites_;
};

}  // namespace lockstep::traffic
