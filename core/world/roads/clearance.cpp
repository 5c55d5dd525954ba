#include "core/world/roads/clearance.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/world/roads/trap_tracks.h"

namespace lockstep {
namespace {

constexpr float max_ramp_grade = 2.0F;  // rise per metre; wheels would lose a steeper ramp

/// A swept pose that overlaps the path of another lane's vehicles.
struct Intrusion {
  Interval own;  ///< the pose, along its track
  TrackId lane{};
  Interval part;  ///< along that lane
};

/// The sweep of an open turn, and the lanes that it covers, open or not.
struct TurnSweep {
  Sweep sweep;
  std::vector<Intrusion> intrusions;
};

/// Tests the sweeps of lanes and turns against walls and other lanes.
class ClearanceChecker {
 public:
  ClearanceChecker(Tracks& tracks, const Walls& walls, const AlikeJunctions& alike,
                   const RoadTuning& tuning)
      : tracks_(tracks), walls_(walls), alike_(alike), tuning_(tuning) {}

  void check_lane(Track& lane, VehicleSize size) {
    const Sweep sweep = sweep_along(tracks_, tracks_.id_of(lane), size, tuning_);
    const float rise = max(std::abs(lane.profile.middle - lane.profile.start),
                           std::abs(lane.profile.middle - lane.profile.end));
    const bool was_open = lane.open.car;
    lane.open[size] =
        lane.open.car && drivable(sweep) && rise <= max_ramp_grade * lane.profile.ramp;
    if (size == VehicleSize::car && was_open && !lane.open.car) {
      lane.closure = Closure::undrivable;
    }
    for (const Intrusion& intrusion : intrusions_of(sweep)) {
      Track& other = tracks_[intrusion.lane];
      // An overlap near the ends of both lanes is handled by their turns, which keep vehicles
      // apart.
      const bool at_ends = near_an_end(other, intrusion.part) &&
                           near_an_end(lane, {intrusion.own.to, intrusion.own.from});
      if (lane.open[size] && other.open.car && !at_ends) {
        Track& loser =
            size == VehicleSize::car && keep_priority(other) < keep_priority(lane) ? other : lane;
        loser.open[size] = false;
        loser.open.bus = false;
        loser.closure = size == VehicleSize::car ? Closure::overlap : loser.closure;
      }
    }
  }

  /// Opens or closes a turn, and returns its sweep if it stays open.
  std::optional<TurnSweep> check_turn(Track& turn, VehicleSize size) {
    turn.open[size] = turn.open[size] && turn.open.car && tracks_[turn.from].open[size] &&
                      tracks_[turn.next[0]].open[size];
    if (!turn.open[size]) {
      return std::nullopt;
    }
    TurnSweep checked = sweep_of(turn, size);
    turn.open[size] = drivable(checked.sweep) &&
                      std::ranges::all_of(checked.intrusions, [&](const Intrusion& each) {
                        const Track& lane = tracks_[each.lane];
                        return !lane.open.car || near_an_end(lane, each.part);
                      });
    return turn.open[size] ? std::optional(std::move(checked)) : std::nullopt;
  }

  /// Moves stop lines and lane starts, so that no vehicle waits on the ground that a turn covers.
  void set_back_for(const TurnSweep& checked) {
    const Track& turn = tracks_[checked.sweep.track];
    Track& in = tracks_[turn.from];
    Track& out = tracks_[turn.next[0]];
    for (const Intrusion& intrusion : checked.intrusions) {
      Track& lane = tracks_[intrusion.lane];
      const bool ends_here = lane.junction == turn.junction;
      const bool nearer_its_end = intrusion.part.from + intrusion.part.to > lane.length();
      if (ends_here != (lane.from_junction == turn.junction) ? ends_here : nearer_its_end) {
        lane.stretch.to =
            min(lane.stretch.to, max(intrusion.part.from - tuning_.setback_margin, 0.0F));
      } else {
        lane.stretch.from = max(lane.stretch.from, intrusion.part.to + tuning_.setback_margin);
      }
      // The turn's claimed stretch must include every pose that intrudes on another lane.
      in.stretch.to = min(in.stretch.to, max(in.length() + intrusion.own.to, 0.0F));
      out.stretch.from = max(out.stretch.from, intrusion.own.from - turn.length());
    }
  }

  /// Records the parts of lanes that a bus covers on a wide turn.
  void note_swept_lanes(const TurnSweep& checked) {
    Track& turn = tracks_[checked.sweep.track];
    for (const Intrusion& intrusion : checked.intrusions) {
      const Interval part{intrusion.part.from - tuning_.setback_margin,
                          intrusion.part.to + tuning_.setback_margin};
      const auto known =
          std::find_if(turn.swept.begin(), turn.swept.end(),
                       [&](const LanePart& each) { return each.lane == intrusion.lane; });
      if (known == turn.swept.end()) {
        turn.swept.push_back({intrusion.lane, part});
      } else {
        known->along.include(part);
      }
      turn.swept_until = max(turn.swept_until, intrusion.own.from);
    }
  }

 private:
  TurnSweep drive_through(TrackId turn, VehicleSize size) {
    TurnSweep driven{sweep_along(tracks_, turn, size, tuning_)};
    driven.intrusions = intrusions_of(driven.sweep);
    return driven;
  }

  /// Drives through the turn, or else shifts the sweep of its twin at the junction's model.
  TurnSweep sweep_of(const Track& turn, VehicleSize size) {
    const std::uint32_t model = alike_.model_of(turn.junction);
    if (model == turn.junction) {
      return drive_through(tracks_.id_of(turn), size);
    }
    const TrackId twin = alike_.twin_of(tracks_.id_of(turn), turn.junction, model);
    const auto [known, is_new] = of_models_.try_emplace({twin, size});
    if (is_new) {
      known->second = drive_through(twin, size);
    }
    TurnSweep copy = known->second;
    copy.sweep.track = tracks_.id_of(turn);
    shift(copy.sweep, alike_.shift_of(turn.junction));
    for (Intrusion& each : copy.intrusions) {
      each.lane = alike_.twin_of(each.lane, model, turn.junction);
    }
    return copy;
  }

  [[nodiscard]] bool drivable(const Sweep& sweep) const {
    const SweptPose& first = sweep.poses.front();
    bool is_clear = sweep.followed && !walls_.enclose(first.body.centre, heights_of(first));
    // The walls are looked up for several poses at once.
    constexpr std::size_t batch = 12;
    for (std::span<const SweptPose> rest = sweep.poses; is_clear && !rest.empty();) {
      const std::span<const SweptPose> poses = rest.first(std::min(rest.size(), batch));
      rest = rest.subspan(poses.size());
      Bounds area;
      for (const SweptPose& pose : poses) {
        area.include(pose.bounds);
      }
      walls_.for_each_solid(area, [&](const Solid& wall) {
        is_clear =
            is_clear && std::ranges::none_of(poses, [&](const SweptPose& pose) {
              return overlap(pose.body, wall.box) && wall.spans(pose.body.centre, heights_of(pose));
            });
      });
    }
    return is_clear;
  }

  static Interval heights_of(const SweptPose& pose) { return {pose.y, pose.y + headroom}; }

  [[nodiscard]] bool near_an_end(const Track& lane, Interval part) const {
    return part.to <= tuning_.most_setback || part.from >= lane.length() - tuning_.most_setback;
  }

  /// Ranks two overlapping lanes, of which the higher stays open: the last open lane of its road,
  /// then the faster, then the longer.
  [[nodiscard]] std::tuple<bool, float, float> keep_priority(const Track& lane) const {
    const Track* kerb = &lane - lane.from_kerb;
    const auto open =
        std::count_if(kerb, kerb + lane.abreast, [](const Track& each) { return each.open.car; });
    return {open == 1, lane.limit, lane.length()};
  }

  const std::vector<Intrusion>& intrusions_of(const Sweep& sweep) {
    const Track& track = tracks_[sweep.track];
    // A lane's sweep is tested against cars only: the other lane's own sweep covers its buses.
    const float half_width = 0.5F * (track.is_turn ? tuning_.bus : tuning_.car).width;
    const std::vector<PoseGroup> groups = group_poses(sweep);
    found_.clear();
    alike_.lanes().query_large(sweep.bounds.grown(half_width), [&](const TrackSegment& segment) {
      const Track& lane = tracks_[segment.track];
      if (!track.is_turn && (!lane.open.car || leads_into(lane, track))) {
        return;
      }
      const Box corridor = segment.corridor(half_width);
      for_each_pose_near(groups, corridor, [&](const SweptPose& pose) {
        if (is_surely_in_line(track, pose, lane, segment) || !overlap(pose.body, corridor)) {
          return;
        }
        const Interval part = covered(segment, pose.body, half_width);
        if (std::abs(lane.height_at(part.from) - pose.y) < headroom &&
            !in_line(track, pose, lane, part)) {
          const float earlier = track.is_turn ? run_up_of(pose, corridor) : 0.0F;
          found_.push_back({{pose.along.from, pose.along.to - earlier}, segment.track, part});
        }
      });
    });
    return found_;
  }

  /// Poses on a straight lie metres apart. Returns how much earlier than at a pose the vehicle may
  /// have reached the corridor, if that could be before the turn.
  static float run_up_of(const SweptPose& pose, const Box& corridor) {
    constexpr float step = 0.5F;  // m
    const float spacing = max_pose_spacing * (pose.along.to - pose.along.from);
    float earlier = 0.0F;
    for (Box body = pose.body;
         pose.along.to < spacing && earlier < spacing && overlap(body, corridor); earlier += step) {
      body.centre -= body.forward * step;
    }
    return max(earlier - step, 0.0F);
  }

  /// Returns the stretch of `segment` along which a vehicle of that half-width would touch `body`.
  static Interval covered(const TrackSegment& segment, const Box& body, float half_width) {
    Interval part{segment.nearest(body.centre).along, segment.nearest(body.centre).along};
    Interval crossed;
    for (const float side : {-half_width, 0.0F, half_width}) {
      TrackSegment edge = segment;
      edge.start.at += right_of(segment.start.direction) * side;
      crossed.include(edge.inside(body));
    }
    return crossed.empty() ? part : crossed;
  }

  /// Returns whether a vehicle on `part` of `lane` is ahead of or behind one at `pose`, rather than
  /// across its path.
  [[nodiscard]] bool in_line(const Track& track, const SweptPose& pose, const Track& lane,
                             Interval part) const {
    const TrackId id = tracks_.id_of(lane);
    return track.is_turn &&
           ((id == track.from && !apart_along(pose.along, part, -lane.length())) ||
            (id == track.next[0] && !apart_along(pose.along, part, track.length())));
  }

  /// Most poses that touch a lane are on their own way in or out. This tells so without `covered`,
  /// whose part lies somewhere in the body's shadow on the segment.
  [[nodiscard]] bool is_surely_in_line(const Track& track, const SweptPose& pose, const Track& lane,
                                       const TrackSegment& segment) const {
    if (!track.is_turn || (segment.track != track.from && segment.track != track.next[0])) {
      return false;
    }
    const LinePoint& start = segment.start;
    const float middle = start.along + dot(pose.body.centre - start.at, start.direction);
    const float reach = pose.body.extent_along(start.direction);
    return in_line(track, pose, lane, {middle + reach, middle - reach});
  }

  [[nodiscard]] bool leads_into(const Track& lane, const Track& next) const {
    return &lane == &next || std::any_of(lane.next.begin(), lane.next.end(), [&](TrackId turn) {
      return tracks_[turn].straight && tracks_[turn].next[0] == tracks_.id_of(next);
    });
  }

  Tracks& tracks_;
  const Walls& walls_;
  const AlikeJunctions& alike_;
  const RoadTuning& tuning_;
  std::map<std::pair<TrackId, VehicleSize>, TurnSweep> of_models_;
  std::vector<Intrusion> found_;
};

void mark_wide_turns(Tracks& tracks) {
  for (const Track& lane : tracks.lanes()) {
    const bool lines_up = std::any_of(lane.next.begin(), lane.next.end(), [&](TrackId turn) {
      return tracks[turn].straight && tracks[turn].open.bus;
    });
    for (const TrackId turn : lane.next) {
      tracks[turn].wide = lines_up && !tracks[turn].straight;
    }
  }
}

/// A sweep starts as if the vehicle came along a straight. A bus that has just made a tight turn is
/// still off its line, so its next turn claims more ground.
void widen_after_tight_turns(std::vector<Sweep>& sweeps, const Tracks& tracks,
                             const DesignVehicle& bus) {
  constexpr float tight = 2.0F;   // times the bus's own turning radius
  constexpr float stray = 0.35F;  // of its wheelbase
  std::vector<bool> is_entered_askew(tracks.lane_count);
  for (const Track& turn : tracks.turns()) {
    if (turn.open.bus && turn.tightest < tight * bus.tightest &&
        tracks[turn.next[0]].length() < bus.length) {
      is_entered_askew[index_of(turn.next[0])] = true;
    }
  }
  for (Sweep& sweep : sweeps) {
    if (sweep.size == VehicleSize::bus && is_entered_askew[index_of(tracks[sweep.track].from)]) {
      for (SweptPose& pose : sweep.poses) {
        pose.body.half_width += stray * bus.wheelbase;
        pose.bounds = bounds_of(pose.body);
      }
    }
  }
}

/// Drops the poses before the stop line and past the point where the next lane is clear, keeping
/// one extra at each end.
void cut_to_stretch(Sweep& sweep, Interval stretch) {
  std::vector<SweptPose>& poses = sweep.poses;
  const auto past = std::find_if(poses.begin(), poses.end(), [&](const SweptPose& pose) {
    return pose.along.from >= stretch.to - sweep_tolerance;
  });
  poses.erase(past == poses.end() ? past : past + 1, poses.end());
  const auto first = std::find_if(poses.begin(), poses.end(), [&](const SweptPose& pose) {
    return pose.along.to > stretch.from + sweep_tolerance;
  });
  poses.erase(poses.begin(), first == poses.begin() ? first : first - 1);
  sweep.bounds = {};
  for (const SweptPose& pose : poses) {
    sweep.bounds.include(pose.bounds);
  }
}

}  // namespace

std::vector<Sweep> enforce_clearance(Tracks& tracks, const Walls& walls,
                                     const AlikeJunctions& alike, const RoadTuning& tuning) {
  ClearanceChecker checker(tracks, walls, alike, tuning);
  std::vector<TurnSweep> turns;
  turns.reserve(2 * tracks.turns().size());
  for (const VehicleSize size : {VehicleSize::car, VehicleSize::bus}) {
    for (Track& lane : tracks.lanes()) {
      checker.check_lane(lane, size);
    }
    for (Track& turn : tracks.turns()) {
      if (std::optional<TurnSweep> sweep = checker.check_turn(turn, size)) {
        turns.push_back(std::move(*sweep));
      }
    }
    close_trap_tracks(tracks, size);
  }
  mark_wide_turns(tracks);

  std::vector<Sweep> sweeps;
  sweeps.reserve(turns.size());
  for (TurnSweep& each : turns) {
    const Track& turn = tracks[each.sweep.track];
    if (!turn.open[each.sweep.size]) {
      continue;
    }
    std::erase_if(each.intrusions, [&](const Intrusion& on) { return !tracks[on.lane].open.car; });
    if (each.sweep.size == VehicleSize::bus && turn.wide) {
      checker.note_swept_lanes(each);
    } else {
      checker.set_back_for(each);
    }
    sweeps.push_back(std::move(each.sweep));
  }
  for (Track& turn : tracks.turns()) {
    const Track& in = tracks[turn.from];
    turn.stretch = {in.stretch.to - in.length(), turn.length() + tracks[turn.next[0]].stretch.from};
    turn.swept_until = max(turn.swept_until, turn.stretch.to);
    // Vehicles on the rest have claimed a turn, and the conflicts keep those apart.
    std::erase_if(turn.swept, [&](const LanePart& part) {
      const Interval waiting = tracks[part.lane].stretch;
      return part.along.from >= waiting.to || part.along.to <= waiting.from;
    });
  }
  widen_after_tight_turns(sweeps, tracks, tuning.bus);
  for (Sweep& sweep : sweeps) {
    const Track& turn = tracks[sweep.track];
    cut_to_stretch(sweep, {turn.stretch.from, turn.claimed_until(sweep.size)});
  }
  return sweeps;
}

}  // namespace lockstep
