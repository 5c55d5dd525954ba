#include "core/ai/traffic/lanes/lane_choice.h"

#include <algorithm>

#include "core/ai/traffic/lanes/lane_change.h"
#include "core/ai/traffic/routing/planning.h"
#include "core/ai/traffic/stops/kerb_stops.h"

namespace lockstep::traffic {
namespace {

/// A vehicle ahead of or behind a car, in one lane.
struct Neighbour {
  const Occupant* who = nullptr;
  float gap = float_max;  ///< m; negative if they overlap
};

struct LaneView {
  Neighbour ahead;
  Neighbour behind;
  float spare_behind = 0.0F;  ///< m of the lane that are left behind the car once those there queue
  bool claimed_behind = false;
};

LaneView view_of(TrackId lane, float axle, const Driver& self, const Car& car,
                 const TrafficContext& context) {
  const Interval body{axle - car.tail, axle + car.nose};
  LaneView view{.spare_behind = body.from - context.tracks[lane].stretch.from};
  context.occupancy.others_on(lane, self.id, [&](const Occupant& other) {
    if (!other.is_there()) {
      view.claimed_behind = true;  // a wide turn needs the lane
    } else if (other.along.to > body.to) {
      const float gap = other.along.from - body.to;
      view.ahead = gap < view.ahead.gap ? Neighbour{&other, gap} : view.ahead;
    } else {
      const float gap = body.from - other.along.to;
      view.behind = gap < view.behind.gap ? Neighbour{&other, gap} : view.behind;
      view.claimed_behind = view.claimed_behind || other.leaving;
      if (other.presence == Presence::driving) {
        view.spare_behind -= other.along.to - other.along.from + context.tuning.drive.min_gap;
      }
    }
  });
  return view;
}

/// Weighs the change from a car's lane to one beside it.
class LaneChange {
 public:
  LaneChange(const Driver& self, const Car& car, const LaneBeside& lane,
             const TrafficContext& context)
      : car_(car),
        tuning_(context.tuning),
        follower_(follower_of(car, cruise_speed(self, car, context.tracks[lane.id], tuning_),
                              tuning_.drive)),
        here_(view_of(self.route.tracks[0], self.route.along, self, car, context)),
        there_(view_of(lane.id, lane.axle, self, car, context)),
        length_(std::abs(lane.offset) / change_slope(car, tuning_) +
                0.5F * tuning_.lanes.ease_in * car.speed) {}

  /// Returns whether nobody has to brake hard, and the car is across within `room` metres.
  [[nodiscard]] bool is_safe(float room) const {
    const DriverTuning& drive = tuning_.drive;
    const float harmless = follower_.max_accel + tuning_.lanes.safe_brake;
    const float seconds = length_ / car_.speed;
    const auto stays_ahead = [&](const Neighbour& leader, float share) {
      return leader.who == nullptr ||
             leader.gap + share * seconds * leader.who->speed >= share * length_ + drive.min_gap;
    };
    // A car that cut in ahead of one with right of way would make it give that up.
    return room >= length_ + drive.min_gap && !there_.claimed_behind &&
           (there_.spare_behind >= 0.0F || there_.ahead.who == nullptr ||
            there_.ahead.who->speed > drive.crawl) &&
           min(there_.ahead.gap, there_.behind.gap) >= drive.min_gap &&
           stays_ahead(there_.ahead, 1.0F) && stays_ahead(here_.ahead, share_in_own_lane) &&
           pull_of(there_.ahead) <= harmless &&
           pull_on(there_.behind, there_.behind.gap, car_.speed) <= harmless;
  }

  /// Returns whether something that will not move on stands in the other lane, in view.
  [[nodiscard]] bool is_blocked() const {
    return there_.ahead.gap < car_.horizon && Leader{*there_.ahead.who}.is_parked();
  }

  /// Returns the m/s² that the driver and, by its politeness, those behind would gain.
  [[nodiscard]] float advantage() const {
    const float theirs = relief_of(here_) - relief_of(there_);
    return hindrance_of(here_.ahead) - hindrance_of(there_.ahead) +
           tuning_.lanes.politeness * theirs;
  }

 private:
  static constexpr float share_in_own_lane =
      0.7F;  // of a change, until it is clear of the old lane

  [[nodiscard]] float pull_of(const Neighbour& leader) const {
    return leader.who == nullptr ? 0.0F : interaction(follower_, leader.gap, leader.who->speed);
  }

  [[nodiscard]] float pull_on(const Neighbour& behind, float gap, float leader_speed) const {
    if (behind.who == nullptr) {
      return 0.0F;
    }
    Follower other = follower_;
    other.speed = max(behind.who->speed, 0.0F);
    return interaction(other, gap, leader_speed);
  }

  /// A leader that is about as fast as the driver wants to be is no reason to change lane.
  [[nodiscard]] float hindrance_of(const Neighbour& leader) const {
    const bool is_slower =
        leader.who != nullptr && leader.who->speed < follower_.free_speed - tuning_.lanes.slower_by;
    return is_slower ? pull_of(leader) : 0.0F;
  }

  /// Returns the m/s² that the follower in a lane gains when this car is not ahead of it.
  [[nodiscard]] float relief_of(const LaneView& lane) const {
    const float with = pull_on(lane.behind, lane.behind.gap, car_.speed);
    return lane.ahead.who == nullptr || lane.behind.who == nullptr
               ? with
               : with - pull_on(lane.behind, lane.behind.gap + car_.spec->length + lane.ahead.gap,
                                lane.ahead.who->speed);
  }

  const Car& car_;
  const Tuning& tuning_;
  Follower follower_;
  LaneView here_;
  LaneView there_;
  float length_;  ///< m
};

/// Returns the lanes that the driver should be in by now: bit `n` for the lane `n` from the kerb.
std::uint32_t lanes_needed(Driver& self, const Car& car, float room,
                           const TrafficContext& context) {
  constexpr std::uint32_t kerb_lane = 1;
  constexpr std::uint32_t any_lane = ~0U;
  const float line_up = context.tuning.lanes.line_up * context.tracks[self.route.tracks[0]].limit;
  if (self.next_stop() != nullptr || is_stop_due(self, car, context)) {
    return kerb_lane;
  }
  const std::uint32_t lanes = room < line_up ? lanes_for_next_turn(self, car, context) : any_lane;
  return lanes == 0 ? any_lane : lanes;
}

/// Returns the number of lane changes from a lane to the nearest of `lanes`.
int changes_to(std::uint32_t lanes, int from_kerb) {
  int fewest = max_lanes;
  for (int lane = 0; lane < max_lanes; ++lane) {
    fewest = (lanes >> lane & 1U) != 0 ? std::min(fewest, std::abs(lane - from_kerb)) : fewest;
  }
  return fewest;
}

[[gnu::noinline]] void weigh_lanes(Driver& self, const Car& car, const TrafficContext& context) {
  const Tuning& tuning = context.tuning;
  const float to_line = distance_to_line(self.route, context.tracks, 0) - car.nose;
  const float room = min(to_line, distance_to_stop(self, car, context.tracks).value_or(float_max));
  // The change gives up its right of way, so it must be able to stop.
  if (room <
      car.speed * (tuning.drive.foot_lag + car.speed / (2.0F * tuning.junction.arrive_brake))) {
    return;
  }
  const int from_kerb = context.tracks[self.route.tracks[0]].from_kerb;
  const bool overtakes =
      !serves_bus_stops(car, context) && !(self.errand && self.errand->follows != EntityId::none);
  std::optional<std::uint32_t> needed;
  for (const int outward : {-1, 1}) {
    const std::optional<LaneBeside> lane = lane_beside(self, car, outward, context);
    if (!lane) {
      continue;
    }
    const LaneChange change(self, car, *lane, context);
    if (!change.is_safe(room) || change.is_blocked()) {
      continue;
    }
    needed = needed ? needed : lanes_needed(self, car, room, context);
    const int closer = changes_to(*needed, from_kerb) - changes_to(*needed, from_kerb + outward);
    const float gain = change.advantage() - static_cast<float>(outward) * tuning.lanes.kerb_bias;
    if (closer > 0 || (closer == 0 && context.now >= self.settles_at &&
                       gain > tuning.lanes.threshold && (overtakes || outward < 0))) {
      start_lane_change(self, car, *lane, context);
      return;
    }
  }
}

}  // namespace

void choose_lane(Driver& self, const Car& car, const TrafficContext& context) {
  const Route& route = self.route;
  if (route.current == 0 && context.tracks[route.tracks[0]].abreast > 1 && route.offset == 0.0F &&
      !car.off_line && car.speed >= context.tuning.drive.crawl && car.to_person == float_max &&
      is_its_turn(self, to_ticks(context.tuning.lanes.period), context)) {
    weigh_lanes(self, car, context);
  }
}

}  // namespace lockstep::traffic
