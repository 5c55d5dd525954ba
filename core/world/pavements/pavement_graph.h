#pragma once

#include <span>
#include <vector>

#include "core/base/disjoint_sets.h"
#include "core/world/pavements/pavements.h"
#include "core/world/pavements/walkable_space.h"

namespace lockstep {

/// The pavements while they are being laid. Links run both ways.
struct PavementGraph {
  std::uint32_t add(Point3 place);

  [[nodiscard]] Point3 place(std::uint32_t node) const { return nodes[node].place; }
  [[nodiscard]] bool has_crossing(std::uint32_t node) const;

  /// Does nothing where the two are linked already, or one has no room for another link.
  void link(std::uint32_t a, std::uint32_t b, bool crossing);

  /// Adds a node at each corner, and more wherever they would be well over `spacing` apart.
  void link_through(std::uint32_t from, std::span<const Point3> corners, std::uint32_t to,
                    float spacing);

  /// Links each end of a pavement to the nearest node of another walk that it has a clear way to.
  void connect_loose_ends(const WalkableSpace& walkable, const StaticGrid& index, float reach);

  /// Without the nodes that have no link, and numbered anew.
  [[nodiscard]] std::vector<PavementNode> linked_nodes() const;

  std::vector<PavementNode> nodes;
};

DisjointSets connected_components(std::span<const PavementNode> nodes);

/// An index of nodes, doors or spots.
template <class Placed>
StaticGrid build_position_index(const std::vector<Placed>& all) {
  std::vector<Bounds> places;
  places.reserve(all.size());
  for (const Placed& each : all) {
    places.push_back({each.place.at, each.place.at});
  }
  return StaticGrid(std::move(places));
}

}  // namespace lockstep
