#include "core/world/roads/track_builder.h"

#include <algorithm>

#include "core/base/trig.h"
#include "core/world/roads/bends.h"
#include "core/world/roads/lane_links.h"
#include "core/world/roads/restrictions.h"
#include "core/world/roads/turn_curve.h"

namespace lockstep {
namespace {

constexpr float max_ramp_length = 25.0F;  // m
constexpr float hairpin_angle = from_degrees(135.0F);
constexpr float u_turn_angle = from_degrees(155.0F);

/// The lanes of one road that go one way.
struct Carriageway {
  std::uint32_t first = 0;  ///< the lane by the kerb
  int count = 0;
  Arm arm;
  std::vector<BoxPath> onward;  ///< through the junction at its end
};

/// The carriageways that enter and leave one junction.
struct JunctionLanes {
  std::vector<Carriageway> in;
  std::vector<Carriageway> out;
};

Carriageway build_lanes(Tracks& tracks, const RoadPlan& plan, Arm arm) {
  const Road& road = plan.roads[arm.road];
  const RoadEnd& start = road.ends[arm.end];
  const RoadEnd& end = road.ends[1 - arm.end];
  const Polyline centre(
      road.centre_from(arm.end).between(start.trim, road.centre.length() - end.trim));
  Carriageway way{static_cast<std::uint32_t>(tracks.all.size()), road.lanes[arm.end], arm,
                  paths_through_box(plan, arm)};
  const std::vector<std::uint32_t>& box = plan.junctions[plan.nodes[end.node].junction].nodes;
  const bool at_edge = std::any_of(box.begin(), box.end(),
                                   [&](std::uint32_t node) { return plan.nodes[node].edge; });
  for (std::uint8_t index = 0; index < road.lanes[arm.end]; ++index) {
    const float offset = road.half_width() - (static_cast<float>(index) + 0.5F) * road.lane_width;
    Track lane{.line = centre.shifted(kerb_side(plan.drive_on) * offset),
               .limit = road.limit,
               .junction = plan.nodes[end.node].junction,
               .abreast = road.lanes[arm.end],
               .road = arm.road,
               .from_kerb = index,
               .from_junction = plan.nodes[start.node].junction};
    const float from_y = plan.junctions[lane.from_junction].y;
    const float to_y = plan.junctions[lane.junction].y;
    const float ramp = road.y ? min(max_ramp_length, 0.25F * lane.length()) : 0.5F * lane.length();
    lane.profile = {from_y, road.y.value_or(0.5F * (from_y + to_y)), to_y, max(ramp, 0.01F)};
    lane.stretch = {0.0F, lane.length()};
    lane.at_edge = at_edge;
    lane.stop_sign = end.sign == RoadSign::stop;
    measure_bends(lane, tracks);
    tracks.all.push_back(std::move(lane));
  }
  return way;
}

struct JunctionExit {
  const Carriageway* way;
  ExitShape shape;
  bool cars_only;
  std::vector<TrackId> barred_after;
};

class TurnBuilder {
 public:
  TurnBuilder(Tracks& tracks, const RoadPlan& plan, const std::vector<JunctionLanes>& junctions,
              const RoadTuning& tuning)
      : tracks_(tracks), plan_(plan), junctions_(junctions), tuning_(tuning) {}

  /// Adds the turns out of one carriageway.
  void connect(const Carriageway& in, const JunctionLanes& junction) {
    const std::vector<JunctionExit> exits = exits_for(in, junction.out);
    if (junction.out.size() == 1 && junction.in.size() > 1 && exits.size() == 1 &&
        (exits[0].shape.straight ||
         tracks_.all[exits[0].way->first].limit >= from_kmh(tuning_.fast_limit))) {
      connect_merging(in, junction, exits[0]);
      return;
    }
    std::vector<ExitShape> shapes;
    shapes.reserve(exits.size());
    for (const JunctionExit& out : exits) {
      shapes.push_back(out.shape);
    }
    const TurnLanes& arrows = plan_.roads[in.arm.road].ends[1 - in.arm.end].arrows;
    for (const LaneLink& link : link_lanes(in.count, arrows, plan_.drive_on, shapes)) {
      add_turn(static_cast<TrackId>(in.first + link.from), exits[link.exit], link.to);
    }
  }

 private:
  /// Where roads only merge, each keeps to its own side of the exit, so that no ramp crosses a
  /// lane.
  void connect_merging(const Carriageway& in, const JunctionLanes& junction,
                       const JunctionExit& out) {
    const Vec2 onward = tracks_.all[out.way->first].line.front().direction;
    const Vec2 own_end = tracks_.all[in.first].line.back().at;
    const bool by_the_kerb =
        std::none_of(junction.in.begin(), junction.in.end(), [&](const Carriageway& other) {
          return kerb_side(plan_.drive_on) *
                     cross(onward, tracks_.all[other.first].line.back().at - own_end) >
                 0.0F;
        });
    for (int lane = 0; lane < in.count; ++lane) {
      const int to = by_the_kerb ? lane : lane + out.way->count - in.count;
      add_turn(static_cast<TrackId>(in.first + lane), out, std::clamp(to, 0, out.way->count - 1));
    }
  }

  /// Returns the exits that `in` may take. U-turns are included only if there is no other exit.
  [[nodiscard]] std::vector<JunctionExit> exits_for(const Carriageway& in,
                                                    const std::vector<Carriageway>& outs) const {
    std::vector<JunctionExit> onward;
    std::vector<JunctionExit> back;
    for (const Carriageway& out : outs) {
      const BoxPath* through = path_between(in, out);
      if (through == nullptr) {
        continue;
      }
      const float angle = angle_between(tracks_.all[in.first].line.back().direction,
                                        tracks_.all[out.first].line.front().direction);
      const std::vector<TrackId> barred = lanes_barred_from(in, *through);
      const bool same_road = out.arm.road == in.arm.road && out.arm.end != in.arm.end;
      const ExitShape shape{out.count, angle * kerb_side(plan_.drive_on),
                            std::abs(angle) <= from_degrees(tuning_.straight_on), barred.empty(),
                            !same_road && std::abs(angle) > hairpin_angle};
      (same_road || std::abs(angle) > u_turn_angle ? back : onward)
          .push_back({&out, shape, through->cars_only, barred});
    }
    return onward.empty() ? back : onward;
  }

  static const BoxPath* path_between(const Carriageway& in, const Carriageway& out) {
    const auto found = std::find_if(in.onward.begin(), in.onward.end(), [&](const BoxPath& each) {
      return each.path.back() == out.arm;
    });
    return found == in.onward.end() ? nullptr : &*found;
  }

  /// Returns the lanes into the junction before `in` whose traffic may not go on by `through`.
  [[nodiscard]] std::vector<TrackId> lanes_barred_from(const Carriageway& in,
                                                       const BoxPath& through) const {
    std::vector<TrackId> lanes;
    for (const Carriageway& before : junctions_[tracks_.all[in.first].from_junction].in) {
      const BoxPath* first = plan_.forbidden.empty() ? nullptr : path_between(before, in);
      if (first != nullptr && is_forbidden_after(plan_, *first, through)) {
        for (int lane = 0; lane < before.count; ++lane) {
          lanes.push_back(static_cast<TrackId>(before.first + lane));
        }
      }
    }
    return lanes;
  }

  void add_turn(TrackId from, const JunctionExit& exit, int exit_lane) {
    const auto to = static_cast<TrackId>(exit.way->first + exit_lane);
    const Track& in = tracks_[from];
    const Track& out = tracks_[to];
    const Junction& junction = plan_.junctions[in.junction];
    const bool dead_end = in.road == out.road && in.from_junction == out.junction &&
                          dot(in.line.back().direction, out.line.front().direction) < -0.9F;
    // A car could not wait inside so short a dead end, so it would block the junction behind it.
    const bool stub = dead_end && in.length() < tuning_.shortest_dead_end &&
                      plan_.junctions[in.from_junction].is_crossing();
    const std::vector<Vec2> points =
        dead_end ? turning_loop(in.line.back(), out.line.front(), tuning_.turning_circle)
                 : turn_curve(in.line.back(), out.line.front());
    Track turn{.line = Polyline(points),
               .limit = min(in.limit, out.limit),
               .junction = in.junction,
               .is_turn = true,
               .open = {!stub, !stub && !exit.cars_only},
               .next = {to},
               .from = from,
               .straight = exit.shape.straight,
               .profile = {junction.y, junction.y, junction.y},
               .barred_after = exit.barred_after};
    if (stub) {
      tracks_[from].closure = Closure::short_dead_end;
    }
    measure_bends(turn, tracks_);
    tracks_[from].next.push_back(static_cast<TrackId>(tracks_.all.size()));
    tracks_.all.push_back(std::move(turn));
  }

  Tracks& tracks_;
  const RoadPlan& plan_;
  const std::vector<JunctionLanes>& junctions_;
  const RoadTuning& tuning_;
};

}  // namespace

Tracks build_tracks(const RoadPlan& plan, const RoadTuning& tuning) {
  Tracks tracks;
  std::vector<JunctionLanes> junctions(plan.junctions.size());
  for (std::uint32_t road = 0; road < plan.roads.size(); ++road) {
    for (const std::uint32_t end : {0U, 1U}) {
      if (!plan.roads[road].in_box && plan.roads[road].lanes[end] > 0) {
        const Carriageway way = build_lanes(tracks, plan, {road, end});
        junctions[tracks.all.back().from_junction].out.push_back(way);
        junctions[tracks.all.back().junction].in.push_back(way);
      }
    }
  }
  tracks.lane_count = static_cast<std::uint32_t>(tracks.all.size());
  TurnBuilder turns(tracks, plan, junctions, tuning);
  for (const JunctionLanes& junction : junctions) {
    for (const Carriageway& in : junction.in) {
      turns.connect(in, junction);
    }
  }
  return tracks;
}

}  // namespace lockstep
