#pragma once

// The streets as a graph, between the map and the level.

#include <map>
#include <vector>

#include "core/base/static_grid.h"
#include "tools/city/import/line.h"
#include "tools/city/import/projection.h"
#include "tools/city/import/report.h"
#include "tools/city/import/road_tags.h"

namespace lockstep::osm {

inline constexpr float lane_width = 3.25F;  ///< m

/// A stretch of road between two nodes. A one-way link runs forward.
struct Link {
  Id from = 0;
  Id to = 0;
  Line line;  ///< from one node's place to the other's
  Traits traits;

  [[nodiscard]] bool one_way() const { return traits.backward_lanes == 0; }
  [[nodiscard]] Id other_end(Id end) const { return end == from ? to : from; }
  [[nodiscard]] float half_width() const {
    return 0.5F * lane_width * static_cast<float>(traits.forward_lanes + traits.backward_lanes);
  }
  void reverse();
};

using Links = std::vector<Link>;

/// The drivable ways, cut wherever they meet and wherever the map lacks a node. Throws `Error` when
/// they spread too far for a level.
Links links_of(const Map& map, const Projection& project, Report& report);

/// For each node, the indices of the links that end there; a loop is listed twice.
using Ends = std::map<Id, std::vector<std::size_t>>;
Ends ends_of(const Links& links);

/// Metres by road from `start` to each node within `reach`, in any direction.
std::map<Id, float> distances_from(Id start, float reach, const Links& links, const Ends& ends);

/// A place on a link.
struct Foot {
  std::size_t link = 0;
  LinePoint point;
};

/// Finds the links that pass near a place.
class LinkGrid {
 public:
  explicit LinkGrid(const Links& links);

  /// The nearest place on each link that passes within `reach`, by rising index.
  [[nodiscard]] std::vector<Foot> near(Vec2 place, float reach) const;

 private:
  std::vector<Polyline> lines_;
  StaticGrid grid_;
};

}  // namespace lockstep::osm
