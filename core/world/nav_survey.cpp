#include "core/world/nav_survey.h"

#include <algorithm>

#include "core/world/grid_steps.h"

namespace lockstep {
namespace {

constexpr float inside_edge = 0.49F;      // of a cell, from its centre
constexpr float same_floor = 0.01F;       // m
constexpr float widest_half_lane = 4.0F;  // m

Vec2 offset_of(GridStep step, float metres) {
  return Vec2{static_cast<float>(step.east), static_cast<float>(step.north)} * metres;
}

class CellSurvey {
 public:
  CellSurvey(const World& world, const NavBody& body, Vec2 centre)
      : world_(world), body_(body), centre_(centre), cell_(world.level.nav_cell) {
    if (!body.on_wheels) {
      const Bounds area = bounds_around(centre, 0.5F * cell_);
      world.raised_index.query(area.grown(deck_half_width),
                               [&](const TrackPiece& /*piece*/) { uneven_ = true; });
      uneven_ = uneven_ || world.walls.any_structure_in(area);
    }
  }

  /// Adds a floor for each surface at the centre, free or not.
  void list_surfaces(std::vector<NavFloor>& floors) const {
    floors.push_back({});
    if (body_.on_wheels) {
      return;
    }
    world_.walls.for_each_at(centre_, [&](Interval solid) { floors.push_back({solid.to}); });
    world_.raised_index.query(bounds_around(centre_, deck_half_width), [&](const TrackPiece& road) {
      floors.push_back({world_.tracks[road.track].height_at(road.nearest(centre_).along)});
    });
    for (NavFloor& floor : floors) {
      floor.y = uneven_ ? world_.surface_at(centre_, floor.y, body_.step) : floor.y;
    }
    std::sort(floors.begin(), floors.end(),
              [](const NavFloor& a, const NavFloor& b) { return a.y < b.y; });
    const auto same = [](const NavFloor& a, const NavFloor& b) { return b.y - a.y < same_floor; };
    floors.erase(std::unique(floors.begin(), floors.end(), same), floors.end());
  }

  /// Whether all nine samples have room, each on what carries it. A thin wall between two cells'
  /// centres is then still seen.
  [[nodiscard]] bool is_free(float y) const {
    if (world_.walls.enclose(centre_, body_.levels_at(y)) || !has_room({centre_, y})) {
      return false;
    }
    if (!uneven_ && y == 0.0F && !anything_near()) {
      return true;
    }
    return std::all_of(grid_steps.begin(), grid_steps.end(), [&](GridStep step) {
      const Vec2 offset = offset_of(step, cell_ / 3.0F);
      const float there = walked_to(offset, y);
      return there != endless && has_room({centre_ + offset, there});
    });
  }

  void describe(NavFloor& floor) const {
    for (std::size_t side = 0; side < floor.edges.size(); ++side) {
      const float edge = walked_to(offset_of(grid_steps[side], inside_edge * cell_), floor.y);
      floor.edges[side] = edge;
      floor.slope = floor.slope || (edge != endless && std::abs(edge - floor.y) > same_floor);
    }
    floor.road = body_.on_wheels && on_a_road();
  }

 private:
  /// The height that a walk from the centre arrives at, or `endless` when it meets a drop.
  [[nodiscard]] float walked_to(Vec2 offset, float y) const {
    if (!uneven_ && y == 0.0F) {
      return y;
    }
    const int strides = 1 + static_cast<int>(length(offset) / body_.step);
    for (int stride = 1; stride <= strides; ++stride) {
      const float share = static_cast<float>(stride) / static_cast<float>(strides);
      const float next = world_.surface_at(centre_ + offset * share, y, body_.step);
      if (std::abs(next - y) > body_.step) {
        return endless;
      }
      y = next;
    }
    return y;
  }

  [[nodiscard]] bool has_room(Point3 feet) const {
    bool room = true;
    world_.walls.query(
        bounds_around(feet.at, body_.clearance), body_.levels_at(feet.y), [&](const Box& solid) {
          room = room && !within(feet.at, nearest_in(solid, feet.at), body_.clearance);
        });
    return room;
  }

  [[nodiscard]] bool anything_near() const {
    bool any = false;
    world_.walls.query(bounds_around(centre_, cell_ / 3.0F + body_.clearance), {-endless, endless},
                       [&](const Box& /*solid*/) { any = true; });
    return any;
  }

  [[nodiscard]] bool on_a_road() const {
    bool found = false;
    world_.track_index.query(
        bounds_around(centre_, widest_half_lane), [&](const TrackPiece& piece) {
          if (!found) {
            const Track& track = world_.tracks[piece.track];
            const Road& road =
                world_.plan.roads[(track.is_turn ? world_.tracks[track.from] : track).road];
            const LinePoint foot = piece.nearest(centre_);
            found = within(foot.at, centre_, 0.5F * road.lane_width) &&
                    std::abs(track.height_at(foot.along)) <= body_.step;
          }
        });
    return found;
  }

  const World& world_;
  const NavBody& body_;
  Vec2 centre_;
  float cell_;
  bool uneven_ = false;  ///< whether anything but the ground and roofs may carry a body here
};

}  // namespace

void survey_cell(const World& world, const NavBody& body, Vec2 centre,
                 std::vector<NavFloor>& floors) {
  const CellSurvey survey(world, body, centre);
  floors.clear();
  survey.list_surfaces(floors);
  std::erase_if(floors, [&](const NavFloor& floor) { return !survey.is_free(floor.y); });
  floors.resize(std::min(floors.size(), most_floors));
  for (NavFloor& floor : floors) {
    survey.describe(floor);
  }
}

}  // namespace lockstep
