#include "core/world/nav/nav_sampling.h"

#include <algorithm>

#include "core/world/nav/grid_steps.h"

namespace lockstep {
namespace {

constexpr float inside_edge = 0.49F;         // of a cell, from its centre
constexpr float floor_merge_height = 0.25F;  // m: closer surfaces in a cell are merged
constexpr float level_within = 0.01F;        // m
constexpr float max_half_lane_width = 4.0F;  // m

Vec2 offset_of(GridStep step, float metres) {
  return Vec2{static_cast<float>(step.east), static_cast<float>(step.north)} * metres;
}

void sort_and_merge(std::vector<NavFloor>& floors) {
  std::sort(floors.begin(), floors.end(),
            [](const NavFloor& a, const NavFloor& b) { return a.y < b.y; });
  const auto same = [](const NavFloor& a, const NavFloor& b) {
    return b.y - a.y < floor_merge_height;
  };
  floors.erase(std::unique(floors.begin(), floors.end(), same), floors.end());
}

class CellSampler {
 public:
  CellSampler(const World& world, const NavBody& body, Vec2 centre)
      : world_(world), body_(body), centre_(centre), cell_(world.level.nav_cell) {
    built_on_ = world.walls.any_structure_in(bounds_around(centre, 0.5F * cell_));
  }

  /// Adds a floor for each surface at the centre, free or not.
  void list_surfaces(std::vector<NavFloor>& floors) {
    floors.push_back({});
    world_.walls.for_each_at(centre_, [&](Interval solid) { floors.push_back({solid.to}); });
    const float reach = deck_half_width + 0.5F * cell_;
    world_.raised_index.query(bounds_around(centre_, reach), [&](const TrackSegment& road) {
      const LinePoint foot = road.nearest(centre_);
      if (within(foot.at, centre_, reach)) {
        const float y = world_.tracks[road.track].height_at(foot.along);
        roads_.include({y, y});
        floors.push_back({y});
      }
    });
    sort_and_merge(floors);
    for (NavFloor& floor : floors) {
      floor.y = is_even(floor.y) ? floor.y : world_.surface_at(centre_, floor.y, body_.step);
    }
    sort_and_merge(floors);
  }

  /// Returns whether all nine sample points have clearance, each on its own surface. This catches a
  /// thin wall between two cell centres.
  [[nodiscard]] bool is_free(float y) const {
    if (is_taken(y)) {
      return false;
    }
    if (!anything_near()) {
      return true;
    }
    return has_room({centre_, y}, body_.clearance) &&
           all_samples(y, [&](Point3 feet) { return has_room(feet, body_.clearance); });
  }

  /// Returns whether the agent can squeeze through the centre of a small cell that is not free.
  [[nodiscard]] bool is_tight(float y) const {
    return body_.squeeze && cell_ <= max_tight_cell_size && !is_taken(y) &&
           has_room({centre_, y}, *body_.squeeze) && all_samples(y, [](Point3) { return true; });
  }

  void describe(NavFloor& floor) const {
    for (std::size_t side = 0; side < floor.edges.size(); ++side) {
      const Vec2 offset = offset_of(grid_steps[side], inside_edge * cell_);
      float edge = walked_to(offset, floor.y);
      // A fence could fit between the clearances of two tight centres, so test the rest of the way.
      if (floor.tight && edge != float_max &&
          !has_room({centre_ + offset, edge}, max(inside_edge * cell_ - *body_.squeeze, 0.0F))) {
        edge = float_max;
      }
      floor.edges[side] = edge;
      floor.slope = floor.slope || (edge != float_max && std::abs(edge - floor.y) > level_within);
    }
    floor.road = body_.on_wheels && on_a_road(floor.y);
    floor.by_a_ramp = body_.on_wheels && is_by_a_ramp();
  }

 private:
  /// Returns whether the centre is in a solid or in water, or on too steep a slope.
  [[nodiscard]] bool is_taken(float y) const {
    return world_.walls.enclose(centre_, body_.height_range_at(y)) ||
           world_.is_in_water({centre_, y}) ||
           (built_on_ && world_.walls.grade_at({centre_, y}) > body_.max_grade);
  }

  [[nodiscard]] bool is_by_a_ramp() const {
    const float reach = 1.5F * cell_;
    bool found = false;
    world_.walls.for_each_solid(bounds_around(centre_, reach), [&](const Solid& solid) {
      found = found || (solid.grade > 0.0F && solid.grade <= body_.max_grade &&
                        contains(solid.box.grown(reach), centre_));
    });
    return found;
  }

  /// Returns whether `y` is the ground, with nothing in the cell to step onto from it.
  [[nodiscard]] bool is_even(float y) const {
    const float near = 2.0F * body_.step;
    return y == 0.0F && !built_on_ && (roads_.from > near || roads_.to < -near);
  }

  /// Returns the height reached by walking `offset` from the centre, or `float_max` at a drop.
  [[nodiscard]] float walked_to(Vec2 offset, float y) const {
    if (is_even(y)) {
      return y;
    }
    // Only structures are steep enough to need short strides.
    const int strides = built_on_ ? 1 + static_cast<int>(length(offset) / body_.step) : 1;
    for (int stride = 1; stride <= strides; ++stride) {
      const float share = static_cast<float>(stride) / static_cast<float>(strides);
      const float next = world_.surface_at(centre_ + offset * share, y, body_.step);
      if (std::abs(next - y) > body_.step) {
        return float_max;
      }
      y = next;
    }
    return y;
  }

  /// Returns whether each of the eight samples around the centre can be walked to and `fits`.
  template <class Fits>
  [[nodiscard]] bool all_samples(float y, Fits&& fits) const {
    return std::all_of(grid_steps.begin(), grid_steps.end(), [&](GridStep step) {
      const Vec2 offset = offset_of(step, cell_ / 3.0F);
      const float there = walked_to(offset, y);
      return there != float_max && fits(Point3{centre_ + offset, there});
    });
  }

  [[nodiscard]] bool has_room(Point3 feet, float clearance) const {
    Interval heights = body_.height_range_at(feet.y);
    if (body_.on_wheels && built_on_) {  // the deck that a ramp leads to is no obstacle
      heights.from += world_.walls.grade_at(feet) * clearance;
    }
    bool room = true;
    world_.walls.query(bounds_around(feet.at, clearance), heights, [&](const Box& solid) {
      room = room && !within(feet.at, closest_point(solid, feet.at), clearance);
    });
    return room;
  }

  [[nodiscard]] bool anything_near() const {
    bool any = false;
    world_.walls.query(bounds_around(centre_, cell_ / 3.0F + body_.clearance),
                       {-float_max, float_max}, [&](const Box& /*solid*/) { any = true; });
    return any;
  }

  [[nodiscard]] bool on_a_road(float y) const {
    bool found = false;
    world_.track_index.query(
        bounds_around(centre_, max_half_lane_width), [&](const TrackSegment& segment) {
          if (!found) {
            const Track& track = world_.tracks[segment.track];
            const Road& road =
                world_.plan.roads[(track.is_turn ? world_.tracks[track.from] : track).road];
            const LinePoint foot = segment.nearest(centre_);
            found = within(foot.at, centre_, 0.5F * road.lane_width) &&
                    std::abs(track.height_at(foot.along) - y) <= body_.step;
          }
        });
    return found;
  }

  const World& world_;
  const NavBody& body_;
  Vec2 centre_;
  float cell_;
  bool built_on_ = false;  ///< whether a structure reaches into the cell
  Interval roads_;         ///< the heights of the raised roads in the cell
};

}  // namespace

void sample_cell(const World& world, const NavBody& body, Vec2 centre,
                 std::vector<NavFloor>& floors) {
  CellSampler sampler(world, body, centre);
  floors.clear();
  sampler.list_surfaces(floors);
  for (NavFloor& floor : floors) {
    floor.tight = !sampler.is_free(floor.y);
  }
  std::erase_if(floors,
                [&](const NavFloor& floor) { return floor.tight && !sampler.is_tight(floor.y); });
  floors.resize(std::min(floors.size(), max_floors));
  for (NavFloor& floor : floors) {
    sampler.describe(floor);
  }
}

}  // namespace lockstep
