#include "core/world/pavements/carriageways.h"

#include <algorithm>

#include "core/base/disc.h"
#include "core/base/inline_vector.h"
#include "core/world/roads/sweep.h"

namespace lockstep {
namespace {

constexpr float max_patch_length = 16.0F;    // m
constexpr float patch_overlap = 0.3F;        // m past each end, which closes the wedge at a bend
constexpr float pedestrian_headroom = 2.5F;  // m

bool keeps_to_its_lane(const Track& track, VehicleSize size, const World& world) {
  const RoadTuning& tuning = world.road_tuning;
  return !track.is_turn && track.bends.empty() &&
         design_vehicle(size, tuning).width + 2.0F * tuning.clearance <=
             world.plan.roads[track.road].lane_width;
}

std::vector<OffRoadPose> poses_but_wide_turns(const World& world) {
  std::vector<bool> missing = world.is_near_fixtures;
  missing.flip();
  std::vector<OffRoadPose> poses = Carriageways::find_off_road_poses(world, missing);
  poses.insert(poses.end(), world.off_road.begin(), world.off_road.end());
  std::erase_if(poses, [](const OffRoadPose& pose) { return pose.is_wide; });
  return poses;
}

}  // namespace

RoadHeights::RoadHeights(const World& world) : world_(world), lanes_(world.plan.roads.size()) {
  for (const Track& lane : world.tracks.lanes()) {
    lanes_[lane.road] = lanes_[lane.road] != nullptr ? lanes_[lane.road] : &lane;
  }
}

float RoadHeights::at(std::uint32_t road, float along) const {
  const RoadPlan& plan = world_.plan;
  const RoadEnd& start = plan.roads[road].ends[0];
  const Track* lane = lanes_[road];
  if (lane == nullptr) {
    return plan.junctions[plan.nodes[start.node].junction].y;
  }
  const float share = (along - start.trim) / max(plan.roads[road].open_length(), 0.01F);
  return lane->height_at(share * lane->length());
}

bool Carriageways::Patch::meets(Interval feet) const {
  return heights.from < feet.to + pedestrian_headroom && feet.from < heights.to + headroom;
}

Carriageways::Carriageways(const World& world, float swing)
    : Carriageways(world, swing, poses_but_wide_turns(world)) {}

Carriageways::Carriageways(const World& world, float swing, std::span<const OffRoadPose> poses) {
  add_roads(world);
  for (const OffRoadPose& pose : poses) {
    patches_.push_back({pose.body.grown(swing), {pose.y, pose.y}, pose.size});
  }
  index_patches();
}

// Most poses stay on the roads. Leaving those out keeps later queries fast.
std::vector<OffRoadPose> Carriageways::find_off_road_poses(const World& world,
                                                           const std::vector<bool>& wanted) {
  const Carriageways roads(world, 0.0F, {});
  std::vector<OffRoadPose> poses;
  for (const Track& track : world.tracks.all) {
    for (const VehicleSize size : {VehicleSize::car, VehicleSize::bus}) {
      const TrackId id = world.tracks.id_of(track);
      if (!wanted[index_of(id)] || !track.open[size] || keeps_to_its_lane(track, size, world)) {
        continue;
      }
      for (const SweptPose& pose : sweep_along(world.tracks, id, size, world.road_tuning).poses) {
        // A lane's sweep starts straight behind the lane, where a real vehicle is still in its
        // turn.
        if ((track.is_turn || pose.along.from >= 0.0F) && !roads.covers_box(pose.body, pose.y)) {
          poses.push_back({pose.body, pose.y, size, is_wide_sweep(track, size)});
        }
      }
    }
  }
  return poses;
}

void Carriageways::add_roads(const World& world) {
  const RoadHeights heights(world);
  for (std::uint32_t index = 0; index < world.plan.roads.size(); ++index) {
    const Road& road = world.plan.roads[index];
    const std::span<const LinePoint> corners = road.centre.corners();
    for (std::size_t corner = 0; corner + 1 < corners.size(); ++corner) {
      const LinePoint& start = corners[corner];
      const float length = corners[corner + 1].along - start.along;
      const int count = 1 + static_cast<int>(length / max_patch_length);
      const float half = 0.5F * length / static_cast<float>(count);
      for (int segment = 0; segment < count; ++segment) {
        const float middle = half * static_cast<float>(2 * segment + 1);
        Patch patch{{start.at + start.direction * middle, start.direction, half + patch_overlap,
                     road.half_width()}};
        for (const float step : {-half, 0.0F, half}) {
          const float y = heights.at(index, start.along + middle + step);
          patch.heights.include({y, y});
        }
        patches_.push_back(patch);
      }
    }
  }
}

void Carriageways::index_patches() {
  std::vector<Bounds> bounds;
  bounds.reserve(patches_.size());
  for (const Patch& patch : patches_) {
    bounds.push_back(bounds_of(patch.box));
  }
  index_ = StaticGrid(std::move(bounds));
}

/// Returns whether the patches cover all four edges of `body`, and so all of it.
bool Carriageways::covers_box(const Box& body, float y) const {
  constexpr std::size_t max_near = 24;
  InlineVector<const Box*, max_near> near;
  index_.query(bounds_of(body), [&](std::uint32_t index) {
    if (near.size() < max_near && patches_[index].meets({y, y})) {
      near.push_back(&patches_[index].box);
    }
  });
  const auto holds_it_all = [&](const Box* box) {
    const Vec2 local = to_local(*box, body.centre);
    return std::abs(local.x) + body.extent_along(right_of(box->forward)) <= box->half_width &&
           std::abs(local.z) + body.extent_along(box->forward) <= box->half_length;
  };
  if (std::any_of(near.begin(), near.end(), holds_it_all)) {
    return true;
  }
  Box turned = body;
  for (int side = 0; side < 4; ++side) {
    turned = {body.centre, right_of(turned.forward), turned.half_width, turned.half_length};
    const float length = 2.0F * turned.half_length;
    const Vec2 start = from_local(turned, {turned.half_width, -turned.half_length});
    float covered = 0.0F;
    InlineVector<Interval, max_near> later;
    for (std::size_t index = 0; index < near.size() && covered < length; ++index) {
      if (const Interval part = clip(*near[index], start, turned.forward, length);
          part.from <= covered) {
        covered = max(covered, part.to);
      } else if (!part.empty()) {
        later.push_back(part);
      }
    }
    for (float before = -1.0F; covered > before && covered < length;) {
      before = covered;
      for (const Interval part : later) {
        covered = part.from <= covered ? max(covered, part.to) : covered;
      }
    }
    if (covered < length) {
      return false;
    }
  }
  return true;
}

bool Carriageways::cover(Point3 place, float radius) const {
  bool covered = false;
  index_.query(bounds_around(place.at, radius), [&](std::uint32_t index) {
    const Patch& patch = patches_[index];
    const Vec2 local = to_local(patch.box, place.at);
    const Vec2 beyond{max(std::abs(local.x) - patch.box.half_width, 0.0F),
                      max(std::abs(local.z) - patch.box.half_length, 0.0F)};
    covered = covered || (within(beyond, {}, radius) && patch.meets({place.y, place.y}));
  });
  return covered;
}

bool Carriageways::touch(const Box& box, Interval feet, VehicleSize largest) const {
  bool touched = false;
  index_.query(bounds_of(box), [&](std::uint32_t index) {
    const Patch& patch = patches_[index];
    touched = touched || (patch.size <= largest && patch.meets(feet) && overlap(patch.box, box));
  });
  return touched;
}

}  // namespace lockstep
