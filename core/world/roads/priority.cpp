#include "core/world/roads/priority.h"

#include <algorithm>

#include "core/base/trig.h"

namespace lockstep {
namespace {

/// A road as it arrives at a junction.
struct Approach {
  const Road* road;
  bool has_sign;
};

/// Returns whether `a` has right of way over `b`.
bool outranks(const Approach& a, const Approach& b, const RoadTuning& tuning) {
  constexpr float rounding = 0.01F;  // km/h
  if (a.has_sign || b.has_sign) {
    return !a.has_sign;
  }
  const auto is_plain_ring = [](const Road& road) { return road.roundabout && !road.priority; };
  if (is_plain_ring(*a.road) != is_plain_ring(*b.road)) {
    return is_plain_ring(*a.road);
  }
  if (a.road->priority || b.road->priority) {
    return a.road->priority.value_or(0) > b.road->priority.value_or(0);
  }
  return a.road->limit - b.road->limit >= from_kmh(tuning.major_margin - rounding);
}

/// The approaches of one junction, and how they rank.
class JunctionRanks {
 public:
  JunctionRanks(const Junction& junction, const RoadPlan& plan, const RoadTuning& tuning)
      : plan_(plan), tuning_(tuning) {
    for (const Arm& arm : junction.arms) {
      const Road& road = plan.roads[arm.road];
      exits_ += road.lanes[arm.end] > 0 ? 1 : 0;
      if (road.lanes[1 - arm.end] > 0) {
        approaches_.push_back({&road, road.ends[arm.end].sign.has_value()});
      }
    }
  }

  [[nodiscard]] Movement movement_of(const Track& turn, const Tracks& tracks) const {
    const Track& out = tracks[turn.next[0]];
    if (plan_.roads[out.road].roundabout) {
      return Movement::roundabout;
    }
    if (exits_ == 1 && approaches_.size() > 1 &&
        (turn.straight || out.limit >= from_kmh(tuning_.fast_limit))) {
      return Movement::ramp;
    }
    if (turn.straight) {
      return Movement::across;
    }
    const Track& in = tracks[turn.from];
    const float turning = cross(in.line.back().direction, out.line.front().direction);
    if (turning * kerb_side(plan_.drive_on) > 0.0F) {
      return Movement::kerb_turn;
    }
    return is_major(approach_of(in)) ? Movement::major_turn : Movement::far_turn;
  }

  /// Returns whether any approach has right of way over another.
  [[nodiscard]] bool has_ranks() const {
    return std::ranges::any_of(approaches_, [&](const Approach& own) {
      return std::ranges::any_of(
          approaches_, [&](const Approach& other) { return outranks(own, other, tuning_); });
    });
  }

  /// Both turns must have their movements.
  [[nodiscard]] bool goes_before(const Track& turn, const Track& other,
                                 const Tracks& tracks) const {
    const Approach own = approach_of(tracks[turn.from]);
    const Approach theirs = approach_of(tracks[other.from]);
    return own.road != theirs.road && (outranks(own, theirs, tuning_) ||
                                       (other.movement == Movement::major_turn &&
                                        turn.movement != Movement::major_turn && is_major(own)));
  }

 private:
  [[nodiscard]] Approach approach_of(const Track& lane) const {
    const Road& road = plan_.roads[lane.road];
    const Vec2 end = lane.line.back().at;
    const bool ends_at_start =
        !road.is_one_way() && lane.junction == plan_.nodes[road.ends[0].node].junction &&
        (lane.junction != lane.from_junction ||
         distance(end, road.centre.front().at) < distance(end, road.centre.back().at));
    return {&road, road.ends[ends_at_start ? 0 : 1].sign.has_value()};
  }

  /// Returns whether some approach gives way to this one, and it gives way to none.
  [[nodiscard]] bool is_major(const Approach& own) const {
    return std::any_of(approaches_.begin(), approaches_.end(),
                       [&](const Approach& other) { return outranks(own, other, tuning_); }) &&
           std::none_of(approaches_.begin(), approaches_.end(),
                        [&](const Approach& other) { return outranks(other, own, tuning_); });
  }

  const RoadPlan& plan_;
  const RoadTuning& tuning_;
  std::vector<Approach> approaches_;
  int exits_ = 0;
};

void rank_conflicts(Track& turn, const JunctionRanks& ranks, const Tracks& tracks) {
  for (const VehicleSize size : {VehicleSize::car, VehicleSize::bus}) {
    for (Conflict& conflict : turn.conflicts[size]) {
      const Track& other = tracks[conflict.other];
      if (other.junction != turn.junction) {
        continue;
      }
      if (ranks.goes_before(turn, other, tracks)) {
        conflict.precedence = Precedence::prevails;
        turn.prevails = true;
      } else if (ranks.goes_before(other, turn, tracks)) {
        conflict.precedence = Precedence::yields;
        turn.yields = true;
      }
    }
  }
}

}  // namespace

void assign_priority(Tracks& tracks, const RoadPlan& plan, const RoadTuning& tuning) {
  std::vector<JunctionRanks> ranks;
  for (const Junction& junction : plan.junctions) {
    ranks.emplace_back(junction, plan, tuning);
  }
  for (Track& turn : tracks.turns()) {
    turn.movement = ranks[turn.junction].movement_of(turn, tracks);
    if (turn.movement == Movement::ramp) {
      turn.limit = tracks[turn.next[0]].limit;  // the box is its acceleration lane
    }
  }
  for (Track& turn : tracks.turns()) {
    if (ranks[turn.junction].has_ranks()) {
      rank_conflicts(turn, ranks[turn.junction], tracks);
    }
  }
}

}  // namespace lockstep
