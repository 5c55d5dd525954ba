#pragma once

// The pedestrian network: a graph beside the roads with its doors and spots, generated from the
// level alone.

#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/astar.h"
#include "core/base/inline_vector.h"
#include "core/world/pavements/carriageways.h"
#include "core/world/pavements/pavement_tuning.h"
#include "core/world/world.h"

namespace lockstep {

struct PavementLink {
  std::uint32_t to = 0;
  float length = 0.0F;                 ///< m
  bool crossing = false;               ///< crosses a carriageway; all other links keep off them
  std::optional<std::uint32_t> light;  ///< the one that holds the traffic at a crossing
};

struct PavementNode {
  Point3 place;
  std::uint32_t component = 0;  ///< its connected component of the graph
  InlineVector<PavementLink, 6> links;
};

/// A point in front of a building, with a clear path to its node.
struct Door {
  Point3 place;
  Vec2 outward;
  std::uint32_t node = 0;
};

/// The place to stand at one of the level's spots or bus stops, with a clear path to its node.
struct Spot {
  SpotKind kind{};
  Point3 place;
  Vec2 facing;  ///< of whoever uses it
  std::uint32_t node = 0;
};

struct Pavements {
  Pavements(const World& world, const PavementTuning& tuning);

  /// Returns the nearest node within `reach` at about the same height.
  [[nodiscard]] std::optional<std::uint32_t> nearest_node(Point3 place, float reach) const;

  /// Returns whether a point on the ground is on a road, in a junction box, or in a turn's swept
  /// path.
  [[nodiscard]] bool on_carriageway(Vec2 place) const { return carriageways.cover({place}); }

  std::vector<PavementNode> nodes;
  std::vector<std::uint32_t> component_sizes;  ///< the number of nodes in each component
  std::vector<Door> doors;
  std::vector<Spot> spots;
  Carriageways carriageways;
  StaticGrid node_index;
  StaticGrid door_index;
  StaticGrid spot_index;
};

/// Finds shortest routes over the pavements. Its bounded cache never affects a result.
class PavementRoutes {
 public:
  explicit PavementRoutes(const Pavements& pavements);

  /// Returns the next link from `from` toward `goal`. Returns null at the goal, if there is no
  /// route, or if the search runs out of budget, which takes a detour of about a kilometre.
  const PavementLink* next_toward(std::uint32_t from, std::uint32_t goal);

 private:
  struct CacheEntry {
    std::uint32_t from = 0;
    std::uint32_t goal = 0;
    const PavementLink* link = nullptr;
  };

  const Pavements& pavements_;
  AStar search_;
  std::vector<CacheEntry>
      cache_;  ///< a hash table in which a newer answer takes an older one's place
};

}  // namespace lockstep
