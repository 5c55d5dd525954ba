#pragma once

// Where people walk: a graph beside the roads, laid from the roads and the buildings alone.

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
  float length = 0.0F;    ///< m
  bool crossing = false;  ///< over a carriageway; every other link keeps off them
};

struct PavementNode {
  Point3 place;
  std::uint32_t component = 0;  ///< the connected part of the graph that it belongs to
  InlineVector<PavementLink, 6> links;
};

/// In front of a building, with a clear way to its node.
struct Door {
  Point3 place;
  Vec2 outward;
  std::uint32_t node = 0;
};

/// One of the level's spots or bus stops, with a clear way to its node.
struct Spot {
  SpotKind kind{};
  Point3 place;
  Vec2 facing;  ///< toward the road
  std::uint32_t node = 0;
};

/// A level's spot with the way that it faces, but no node yet.
Spot spot_of(const LevelSpot& spot, const World& world);

struct Pavements {
  Pavements(const World& world, const PavementTuning& tuning);

  /// The nearest node within `reach` that has a link, at about that height.
  [[nodiscard]] std::optional<std::uint32_t> nearest_node(Point3 place, float reach) const;

  /// Whether a place on the ground is on a road, in a junction's box, or where a turn sweeps.
  [[nodiscard]] bool on_carriageway(Vec2 place) const { return carriageways.cover({place}); }

  std::vector<PavementNode> nodes;
  std::vector<std::uint32_t> component_sizes;  ///< the nodes of each walk
  std::vector<Door> doors;
  std::vector<Spot> spots;
  Carriageways carriageways;
  StaticGrid node_index;
  StaticGrid door_index;
  StaticGrid spot_index;
};

/// The shortest ways over the pavements. It is a cache of bounded size, and changes no result.
class PavementRoutes {
 public:
  explicit PavementRoutes(const Pavements& pavements);

  /// The link to take from one node toward another; null when there, with no way, or with none
  /// that a search of bounded size finds, which takes a detour of a kilometre or so.
  const PavementLink* next_toward(std::uint32_t from, std::uint32_t goal);

 private:
  struct Answer {
    std::uint32_t from = 0;
    std::uint32_t goal = 0;
    const PavementLink* link = nullptr;
  };

  const Pavements& pavements_;
  AStar search_;
  std::vector<Answer>
      answers_;  ///< a hash table in which a newer answer takes an older one's place
};

}  // namespace lockstep
