#include "core/world/roads/crossing_sites.h"

#include <algorithm>

#include "core/base/disc.h"

namespace lockstep {
namespace {

constexpr float crossing_search_step = 0.5F;  // m along the road
constexpr float waiting_search_step = 0.3F;   // m across it
constexpr Interval waiting_body{0.3F, 1.9F};  // m above the road

}  // namespace

CrossingSites::CrossingSites(const Tracks& tracks, const CrossingSurroundings& around,
                             const RoadTuning& roads, const PavementTuning& tuning)
    : tracks_(tracks), around_(around), roads_(roads), tuning_(tuning) {
  std::vector<Bounds> bounds;
  for (const Sweep& sweep : around.sweeps) {
    bounds.push_back(sweep.bounds);
  }
  sweep_index_ = StaticGrid(std::move(bounds));
}

std::optional<PedestrianCrossing> CrossingSites::find(const Track& lane, Arm arm,
                                                      bool at_its_end) const {
  const Road& road = around_.plan.roads[arm.road];
  const float middle = 0.5F * road.open_length();
  const float first = min(tuning_.crossing_back, middle);
  const auto steps =
      static_cast<int>((min(roads_.most_setback, middle) - first) / crossing_search_step);
  for (const bool is_divided : {false, true}) {
    for (int step = 0; step <= steps; ++step) {
      const float back = first + static_cast<float>(step) * crossing_search_step;
      const float from_node = road.ends[arm.end].trim + back;
      const LinePoint centre =
          road.centre.at(arm.end == 0 ? from_node : road.centre.length() - from_node);
      const Point3 place{centre.at, lane.height_at(at_its_end ? lane.length() - back : back)};
      const Vec2 out = right_of(centre.direction);
      std::optional<Vec2> left = beside(road, place, -out);
      std::optional<Vec2> right = beside(road, place, out);
      if (is_divided && left.has_value() != right.has_value()) {
        (left ? right : left) = beyond(road, place, left ? out : -out);
      }
      if (left && right && is_passable(*left, *right, place.y)) {
        return PedestrianCrossing{arm, {*left, *right}, place.y};
      }
    }
  }
  return std::nullopt;
}

std::optional<Vec2> CrossingSites::beside(const Road& road, Point3 centre, Vec2 out) const {
  const int notches = static_cast<int>(2.0F * tuning_.sidestep / waiting_search_step + 0.01F);
  for (int attempt = 0; attempt <= 2 * notches; ++attempt) {
    const int notch = attempt % 2 == 1 ? (attempt + 1) / 2 : -attempt / 2;
    const float from_kerb = tuning_.offset + static_cast<float>(notch) * waiting_search_step;
    const Point3 place{centre.at + out * (road.half_width() + from_kerb), centre.y};
    if (from_kerb > tuning_.room && !is_walled(place) && !is_driven_on(place)) {
      return place.at;
    }
  }
  return std::nullopt;
}

std::optional<Vec2> CrossingSites::beyond(const Road& road, Point3 centre, Vec2 out) const {
  const float first = road.half_width() + tuning_.offset;
  const float last = tuning_.longest_crossing - first - 2.0F * tuning_.sidestep;
  for (int step = 0; first + static_cast<float>(step) * crossing_search_step < last; ++step) {
    const Point3 place{centre.at + out * (first + static_cast<float>(step) * crossing_search_step),
                       centre.y};
    if (is_walled(place)) {
      break;
    }
    if (!is_driven_on(place)) {
      const Point3 usual{place.at + out * max(tuning_.offset - tuning_.room, 0.0F), place.y};
      return is_walled(usual) || is_driven_on(usual) ? place.at : usual.at;
    }
  }
  return std::nullopt;
}

bool CrossingSites::is_passable(Vec2 from, Vec2 to, float y) const {
  return y > -waiting_body.from && within(from, to, tuning_.longest_crossing) &&
         !around_.walls.touch(box_along(from, to, tuning_.room),
                              {y + waiting_body.from, y + waiting_body.to});
}

bool CrossingSites::is_near(const Box& box, Vec2 place) const {
  return within(closest_point(box, place), place, tuning_.room);
}

bool CrossingSites::is_walled(Point3 place) const {
  const Interval heights{place.y + waiting_body.from, place.y + waiting_body.to};
  bool found = around_.walls.enclose(place.at, heights);
  around_.walls.query(bounds_around(place.at, tuning_.room), heights,
                      [&](const Box& wall) { found = found || is_near(wall, place.at); });
  return found;
}

bool CrossingSites::is_driven_on(Point3 place) const {
  bool found = false;
  const Bounds area = bounds_around(place.at, tuning_.room + 2.0F * tuning_.swing);
  around_.track_index.query(area.grown(roads_.bus.width), [&](const TrackSegment& segment) {
    const Track& lane = tracks_[segment.track];
    found = found ||
            (!lane.is_turn &&
             is_near(segment.corridor(0.5F * around_.plan.roads[lane.road].lane_width), place.at) &&
             std::abs(lane.height_at(segment.nearest(place.at).along) - place.y) < headroom);
  });
  if (found) {
    return true;
  }
  const BoundsTest test(area);
  sweep_index_.query(area, [&](std::uint32_t index) {
    const Sweep& sweep = around_.sweeps[index];
    if (found || is_wide_sweep(tracks_[sweep.track], sweep.size)) {
      return;
    }
    found = std::ranges::any_of(sweep.poses, [&](const SweptPose& pose) {
      return test.overlaps(pose.bounds) && std::abs(pose.y - place.y) < headroom &&
             is_near(pose.body.grown(tuning_.swing), place.at);
    });
  });
  return found;
}

}  // namespace lockstep
