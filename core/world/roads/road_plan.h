#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/polyline.h"
#include "core/world/level/level.h"
#include "core/world/roads/road_tuning.h"

namespace lockstep {

/// One end of a road.
struct RoadEnd {
  std::uint32_t node = 0;
  float trim = 0.0F;  ///< m of the centre line that lie in the junction's box
};

struct Road {
  Polyline centre;  ///< of the whole carriageway, from node to node
  std::array<RoadEnd, 2> ends;
  std::array<std::uint8_t, 2> lanes{};  ///< that leave each end
  float lane_width = 0.0F;              ///< m
  float limit = 0.0F;                   ///< m/s
  RoadKind kind = RoadKind::street;
  bool roundabout = false;
  std::optional<float> y;
  bool in_box = false;  ///< so short that it is part of a junction, and has no lanes of its own

  [[nodiscard]] float half_width() const {
    return 0.5F * lane_width * static_cast<float>(lanes[0] + lanes[1]);
  }

  /// m between its two boxes; negative where they overlap.
  [[nodiscard]] float open_length() const { return centre.length() - ends[0].trim - ends[1].trim; }

  /// The centre line, seen from one end.
  [[nodiscard]] Polyline centre_from(std::size_t end) const {
    return end == 0 ? centre : centre.reversed();
  }
};

/// A road as it leaves a node or a junction.
struct Arm {
  std::uint32_t road = 0;
  std::uint32_t end = 0;
};

struct RoadNode {
  Vec2 at;
  float y = 0.0F;
  std::vector<Arm> arms;
  std::uint32_t junction = 0;
};

/// Where lanes end and turns join them: a crossing of three ways or more, a bend, or a dead end.
/// Nodes that lie close together share one.
struct Junction {
  Vec2 centre;
  float y = 0.0F;
  std::vector<std::uint32_t> nodes;
  std::vector<Arm> arms;  ///< the roads that leave the box

  [[nodiscard]] bool is_crossing() const { return arms.size() >= 3; }
};

/// The roads of a level with their junctions, before any lane is laid.
struct RoadPlan {
  Side drive_on = Side::right;
  std::vector<RoadNode> nodes;
  std::vector<Road> roads;
  std::vector<Junction> junctions;
};

/// `level` has passed `check_level`, and its grid is laid out.
RoadPlan plan_roads(const Level& level, const RoadTuning& tuning);

}  // namespace lockstep
