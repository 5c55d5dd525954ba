#pragma once

#include <array>
#include <optional>

#include "core/base/vec2.h"
#include "tools/city/import/osm_map.h"

namespace lockstep::osm {

/// Lays a map's nodes on the plane that touches the WGS 84 ellipsoid in the middle of its streets.
class Projection {
 public:
  /// The map must outlive it.
  explicit Projection(const Map& map);

  /// Nothing for a node that the map lacks.
  [[nodiscard]] std::optional<Vec2> operator()(Id node) const;

 private:
  using Vec3 = std::array<double, 3>;

  const Map& map_;
  Vec3 origin_{};
  Vec3 east_{};
  Vec3 north_{};
};

/// Whether a place lies well within the coordinates that a level allows.
bool fits_a_level(Vec2 place);

}  // namespace lockstep::osm
