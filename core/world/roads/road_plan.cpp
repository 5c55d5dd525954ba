#include "core/world/roads/road_plan.h"

#include <map>
#include <string_view>

#include "core/base/trig.h"
#include "core/world/roads/junction_boxes.h"
#include "core/world/roads/restrictions.h"

namespace lockstep {
namespace {

constexpr float bend_window = 6.0F;  // m to either side of a corner, over which turning adds up

/// Returns the distances at which a road bends too sharply for two vehicles to pass. Each gets a
/// junction box.
std::vector<float> sharp_bends(const Polyline& line, float sharp_angle) {
  std::vector<float> bends;
  float sharpest = 0.0F;
  for (const LinePoint& corner : line.corners().subspan(1, line.corners().size() - 2)) {
    const float angle = std::abs(angle_between(line.at(corner.along - bend_window).direction,
                                               line.at(corner.along + bend_window).direction));
    // Of the corners in one bend, the box belongs at the one that turns most by itself.
    const float weight =
        angle + std::abs(angle_between(line.at(corner.along - 0.01F).direction, corner.direction));
    if (angle < sharp_angle) {
      continue;
    }
    if (bends.empty() || corner.along - bends.back() > 2.0F * bend_window) {
      bends.push_back(corner.along);
      sharpest = weight;
    } else if (weight > sharpest) {
      bends.back() = corner.along;
      sharpest = weight;
    }
  }
  return bends;
}

void add_stretch(RoadPlan& plan, const LevelRoad& authored, const std::vector<Vec2>& points,
                 const RoadEnd& from, const RoadEnd& to, const RoadTuning& tuning) {
  const auto index = static_cast<std::uint32_t>(plan.roads.size());
  const std::uint8_t back = authored.one_way ? 0 : authored.lanes_back.value_or(authored.lanes);
  const float limit = from_kmh(authored.limit);
  plan.roads.push_back({.centre = Polyline(points).rounded(corner_leeway(limit, tuning)),
                        .ends = {from, to},
                        .lanes = {authored.lanes, back},
                        .lane_width = authored.lane_width,
                        .limit = limit,
                        .kind = authored.kind,
                        .roundabout = authored.roundabout,
                        .y = authored.y,
                        .priority = authored.priority,
                        .name = authored.name});
  plan.nodes[from.node].arms.push_back({index, 0});
  plan.nodes[to.node].arms.push_back({index, 1});
}

void add_road(RoadPlan& plan, const LevelRoad& authored, std::uint32_t from, std::uint32_t to,
              const RoadTuning& tuning) {
  std::vector<Vec2> points{plan.nodes[from].at};
  points.insert(points.end(), authored.via.begin(), authored.via.end());
  points.push_back(plan.nodes[to].at);
  const Polyline line(points);

  RoadEnd start{.node = from, .sign = authored.sign_back, .arrows = authored.turn_lanes_back};
  float start_along = 0.0F;
  if (!authored.roundabout) {
    for (const float along : sharp_bends(line, from_degrees(tuning.sharp_bend))) {
      const float even_y = lerp(plan.nodes[from].y, plan.nodes[to].y, along / line.length());
      const auto bend = static_cast<std::uint32_t>(plan.nodes.size());
      plan.nodes.push_back({line.at(along).at, authored.y.value_or(even_y)});
      add_stretch(plan, authored, line.between(start_along, along), start, {bend}, tuning);
      start = {bend};
      start_along = along;
    }
  }
  add_stretch(plan, authored, line.between(start_along, line.length()), start,
              {.node = to, .sign = authored.sign, .arrows = authored.turn_lanes}, tuning);
}

/// Where the last stretch of an approach has become part of the box, its sign and its arrows move
/// to the stretch before it, on which the lanes end.
void move_signs_out_of_boxes(RoadPlan& plan) {
  for (const Junction& junction : plan.junctions) {
    for (const Arm approach : junction.arms) {
      Road& road = plan.roads[approach.road];
      RoadEnd& end = road.ends[approach.end];
      Arm arrival = approach;
      for (const RoadNode* node = &plan.nodes[end.node]; node->arms.size() == 2;) {
        const Arm next = node->arms[node->arms[0] == arrival ? 1 : 0];
        const Road& link = plan.roads[next.road];
        if (!link.in_box) {
          break;
        }
        arrival = {next.road, 1 - next.end};
        const RoadEnd& inner = link.ends[arrival.end];
        end.sign = inner.sign ? inner.sign : end.sign;
        if (inner.arrows.size() == road.lanes[1 - approach.end]) {
          end.arrows = inner.arrows;
        }
        node = &plan.nodes[inner.node];
      }
    }
  }
}

/// Notes that a level's road became the plan's roads from `first` up to `end`.
void note_stretches(const LevelRoad& road, std::uint32_t first, std::uint32_t end,
                    PathsByNodes& paths) {
  for (std::uint32_t step = 0; step < end - first; ++step) {
    paths[{road.from, road.to}].push_back({first + step, 0});
    if (!road.one_way) {
      paths[{road.to, road.from}].push_back({end - 1 - step, 1});
    }
  }
}

}  // namespace

bool is_motorway(const Road& road, const RoadTuning& tuning) {
  return road.kind == RoadKind::motorway ||
         (road.kind == RoadKind::street && road.limit >= from_kmh(tuning.motorway_limit));
}

float corner_leeway(float limit, const RoadTuning& tuning) {
  const float leeway = tuning.corner_leeway * square(limit / from_kmh(LevelRoad{}.limit));
  return min(max(leeway, tuning.corner_leeway), tuning.max_corner_leeway);
}

RoadPlan plan_roads(const Level& level, const RoadTuning& tuning) {
  RoadPlan plan{.drive_on = level.drive_on};
  std::map<std::string_view, std::uint32_t> node_by_id;
  for (const LevelNode& node : level.nodes) {
    node_by_id.emplace(node.id, static_cast<std::uint32_t>(plan.nodes.size()));
    plan.nodes.push_back({node.at, node.y, node.edge});
  }
  PathsByNodes paths;
  for (const LevelRoad& road : level.roads) {
    const auto first = static_cast<std::uint32_t>(plan.roads.size());
    add_road(plan, road, node_by_id.at(road.from), node_by_id.at(road.to), tuning);
    if (!level.restrictions.empty()) {
      note_stretches(road, first, static_cast<std::uint32_t>(plan.roads.size()), paths);
    }
  }
  add_restrictions(plan, level.restrictions, paths);
  build_junction_boxes(plan, tuning);
  move_signs_out_of_boxes(plan);
  return plan;
}

}  // namespace lockstep
