#pragma once

// The road network as nodes, roads and junctions: the step between an authored level and its lanes.

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "core/base/polyline.h"
#include "core/world/level/level.h"
#include "core/world/roads/road_tuning.h"

namespace lockstep {

/// One end of a road.
struct RoadEnd {
  std::uint32_t node = 0;
  float trim = 0.0F;             ///< m of the centre line that lie in the junction's box
  std::optional<RoadSign> sign;  ///< for those who arrive here
  TurnLanes arrows;              ///< likewise
};

struct Road {
  Polyline centre;  ///< of the whole carriageway, from node to node
  std::array<RoadEnd, 2> ends;
  std::array<std::uint8_t, 2> lanes{};  ///< the number of lanes leaving each end
  float lane_width = 0.0F;              ///< m
  float limit = 0.0F;                   ///< m/s
  RoadKind kind = RoadKind::street;
  bool roundabout = false;
  std::optional<float> y;
  std::optional<std::int32_t> priority;
  bool in_box = false;  ///< so short that it is part of a junction, and has no lanes of its own
  std::string
      name{};  ///< of the level's road, which its sharp bends may split into several of these

  [[nodiscard]] bool is_one_way() const { return lanes[1] == 0; }

  [[nodiscard]] float half_width() const {
    return 0.5F * lane_width * static_cast<float>(lanes[0] + lanes[1]);
  }

  /// Returns the length between its two junction boxes, in metres; negative if they overlap.
  [[nodiscard]] float open_length() const { return centre.length() - ends[0].trim - ends[1].trim; }

  /// Returns the centre line, starting at the given end.
  [[nodiscard]] Polyline centre_from(std::size_t end) const {
    return end == 0 ? centre : centre.reversed();
  }
};

/// One end of a road, as seen from its node or junction.
struct Arm {
  std::uint32_t road = 0;
  std::uint32_t end = 0;

  bool operator==(const Arm&) const = default;
  bool operator<(const Arm& other) const {
    return std::tie(road, end) < std::tie(other.road, other.end);
  }
};

/// Roads that traffic may not drive one after another, each as the end by which it is entered.
struct ForbiddenPath {
  std::vector<Arm> arms;
  bool long_vehicles = false;  ///< it binds only those
};

struct RoadNode {
  Vec2 at;
  float y = 0.0F;
  bool edge = false;  ///< of the level
  std::vector<Arm> arms;
  std::uint32_t junction = 0;
};

/// A place where lanes end and turns connect them: an intersection of three or more roads, a sharp
/// bend, or a dead end. Nodes that lie close together share one junction.
struct Junction {
  Vec2 centre;
  float y = 0.0F;
  std::vector<std::uint32_t> nodes;
  std::vector<Arm> arms;  ///< the roads that leave the box

  [[nodiscard]] bool is_crossing() const { return arms.size() >= 3; }
};

/// The roads and junctions of a level, before any lane is built.
struct RoadPlan {
  Side drive_on = Side::right;
  std::vector<RoadNode> nodes;
  std::vector<Road> roads;
  std::vector<Junction> junctions;
  std::map<Arm, std::vector<ForbiddenPath>> forbidden;  ///< by their last arm
};

/// Returns whether a road is a motorway, by its kind or as a street with a motorway's limit.
bool is_motorway(const Road& road, const RoadTuning& tuning);

/// Returns how far, in metres, a road with that limit in m/s may pass from a corner of its centre
/// line. The faster the road, the wider the curve that the corner stands for.
float corner_leeway(float limit, const RoadTuning& tuning);

/// Builds the plan. `level` must have passed `check_level` and have its grid or town expanded.
RoadPlan plan_roads(const Level& level, const RoadTuning& tuning);

}  // namespace lockstep
