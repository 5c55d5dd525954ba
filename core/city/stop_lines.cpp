#include "core/city/stop_lines.h"

#include <algorithm>
#include <utility>

namespace lockstep {
namespace {

constexpr float max_step_distance = 3.0F;  // m in one tick; what moves farther was teleported

bool is_painted(const Track& lane, const Tracks& tracks) {
  return lane.light || lane.stop_sign || std::ranges::any_of(lane.next, [&](TrackId id) {
           const Track& turn = tracks[id];
           const bool meets_an_equal =
               !turn.prevails && std::ranges::any_of(turn.conflicts.car, [&](const Conflict& each) {
                 return each.size == VehicleSize::car &&
                        tracks[tracks[each.other].from].road != lane.road;
               });
           return turn.movement != Movement::major_turn && (turn.yields || meets_an_equal);
         });
}

}  // namespace

std::vector<StopLine> stop_lines_of(const World& world) {
  std::vector<StopLine> lines;
  for (const Track& lane : world.tracks.lanes()) {
    if (world.plan.junctions[lane.junction].is_crossing()) {
      lines.push_back({lane.line.at(lane.stretch.to), 0.5F * world.plan.roads[lane.road].lane_width,
                       lane.height_at(lane.stretch.to), lane.light,
                       is_painted(lane, world.tracks)});
    }
  }
  return lines;
}

StopLineDetector::StopLineDetector(const Sim& sim) : sim_(sim), lines_(stop_lines_of(sim.world())) {
  std::vector<Bounds> bounds;
  for (const StopLine& line : lines_) {
    bounds.push_back(bounds_of(line.end(-1.0F), line.end(1.0F)));
  }
  grid_ = StaticGrid(std::move(bounds));
}

Vec2 StopLineDetector::front_of(const Vehicle& vehicle) const {
  return vehicle.position + vehicle.forward * (0.5F * sim_.spec(vehicle.class_).length);
}

void StopLineDetector::reset() {
  fronts_.clear();
  after_step();
}

const std::vector<StopLineDetector::Crossing>& StopLineDetector::after_step() {
  crossings_.clear();
  const std::vector<Vehicle>& vehicles = sim_.state().vehicles;
  for (std::size_t index = 0; index < vehicles.size(); ++index) {
    const Vehicle* vehicle = &vehicles[index];
    const Vec2 now = front_of(*vehicle);
    if (index < fronts_.size() && fronts_[index].vehicle != vehicle->id) [[unlikely]] {
      std::erase_if(fronts_, [&](const Front& each) { return !sim_.vehicle(each.vehicle); });
    }
    if (index == fronts_.size()) {
      fronts_.push_back({vehicle->id, now});  // new vehicles come last
    }
    const Vec2 before = std::exchange(fronts_[index].at, now);
    const Bounds swept = bounds_of(before, now).grown(0.01F);
    if (fronts_[index].clear.holds(swept) || now == before ||
        !within(now, before, max_step_distance)) {
      continue;
    }
    grid_.query(swept, vehicle->velocity, fronts_[index].clear, [&](std::uint32_t found) {
      const StopLine& line = lines_[found];
      const Vec2 way = line.middle.direction;
      if (dot(before - line.middle.at, way) <= 0.0F && dot(now - line.middle.at, way) > 0.0F &&
          std::abs(cross(way, now - line.middle.at)) < line.half_width &&
          dot(vehicle->forward, way) > 0.5F && std::abs(vehicle->y - line.y) < headroom) {
        crossings_.push_back({vehicle->id, &line});
      }
    });
  }
  fronts_.resize(vehicles.size());
  return crossings_;
}

}  // namespace lockstep
