#include "core/world/roads/conflicts.h"

#include <algorithm>
#include <map>

#include "core/base/static_grid.h"

namespace lockstep {
namespace {

constexpr float merge_slack = 1.5F;  // m by which merging vehicles count as following each other
constexpr std::size_t max_variants = 16;  // of one shape of junction, which bounds the search

/// Returns whether a pose touches one of `other` for which `counts(pose of other)` holds.
template <class Counts>
bool touches(const SweptPose& pose, const Sweep& other, Counts&& counts) {
  const BoundsTest test(pose.bounds);
  return test.overlaps(other.bounds) &&
         std::any_of(other.poses.begin(), other.poses.end(), [&](const SweptPose& each) {
           return test.overlaps(each.bounds) && counts(each) && overlap(pose.body, each.body) &&
                  std::abs(pose.y - each.y) < headroom;
         });
}

/// If both sweeps lie on one route, with `other` starting `in_line` metres along, poses that merely
/// follow each other do not count.
bool crosses(const SweptPose& pose, const Sweep& other, std::optional<float> in_line) {
  return touches(pose, other, [&](const SweptPose& each) {
    return !in_line || apart_along(pose.along, each.along, *in_line);
  });
}

/// Returns how far the rear of `mover` must travel to clear `other`, or nothing if they never meet.
std::optional<float> clear_at(const Sweep& mover, const Sweep& other,
                              std::optional<float> in_line) {
  for (std::size_t index = mover.poses.size(); index-- > 0;) {
    if (crosses(mover.poses[index], other, in_line)) {
      return mover.poses[std::min(index + 1, mover.poses.size() - 1)].along.from;
    }
  }
  return std::nullopt;
}

/// Returns how far the front of `own` can travel without meeting `other`.
float enter_at(const Sweep& own, const Sweep& other, float stop_line,
               std::optional<float> in_line) {
  float front = stop_line;
  for (const SweptPose& pose : own.poses) {
    if (crosses(pose, other, in_line)) {
      break;
    }
    front = max(front, pose.along.to);
  }
  return front;
}

/// Returns whether two vehicles that head for one lane cannot touch while one is behind the other,
/// by their distances to that lane. `other` starts `offset` metres along `own`.
bool merge_in_line(const Sweep& own, const Sweep& other, float offset) {
  return std::none_of(own.poses.begin(), own.poses.end(), [&](const SweptPose& pose) {
    return touches(pose, other, [&](const SweptPose& each) {
      return pose.along.from > offset + each.along.to + merge_slack ||
             pose.along.to < offset + each.along.from - merge_slack;
    });
  });
}

/// Returns the distance along `turn` at which `other` starts, if a vehicle on one can follow a
/// vehicle on the other.
std::optional<float> start_of(const Track& other, const Track& turn, const Tracks& tracks) {
  if (other.from == turn.from) {
    return 0.0F;
  }
  if (other.from == turn.next[0]) {
    return turn.length() + tracks[other.from].length();
  }
  if (turn.from == other.next[0]) {
    return -other.length() - tracks[turn.from].length();
  }
  return std::nullopt;
}

/// Records on the turn of `own` how the vehicles of `mover` block it.
void record_conflict(Tracks& tracks, const Sweep& own, const Sweep& mover) {
  Track& turn = tracks[own.track];
  const Track& other = tracks[mover.track];
  if (const std::optional<float> clear = clear_at(mover, own, start_of(turn, other, tracks))) {
    const bool joins = turn.next[0] == other.next[0] && turn.from != other.from;
    turn.conflicts[own.size].push_back(
        {.other = mover.track,
         .size = mover.size,
         .merges = joins && merge_in_line(own, mover, turn.length() - other.length()),
         // Once the first is in the lane, the second simply follows.
         .clear_at = joins ? other.length() : *clear,
         .enter_at = enter_at(own, mover, turn.stretch.from, start_of(other, turn, tracks))});
  }
  if (turn.from == other.from && own.track != mover.track) {
    turn.siblings[own.size].push_back({.other = mover.track,
                                       .size = mover.size,
                                       .clear_at = clear_at(mover, own, {}).value_or(0.0F)});
  }
}

/// The sweeps of one junction's turns.
using JunctionSweeps = std::span<const Sweep* const>;

void record_conflicts(Tracks& tracks, JunctionSweeps own, JunctionSweeps movers) {
  for (const Sweep* sweep : own) {
    for (const Sweep* mover : movers) {
      if (overlap(sweep->bounds, mover->bounds)) {
        record_conflict(tracks, *sweep, *mover);
      }
    }
  }
}

/// Returns whether, at two junctions that are alike, the same turns are open and claim the same
/// ground. That depends on more than their shape.
bool claim_alike(JunctionSweeps a, JunctionSweeps b, const Tracks& tracks,
                 const AlikeJunctions& alike) {
  return std::ranges::equal(a, b, [&](const Sweep* own, const Sweep* other) {
    const Track& turn = tracks[own->track];
    const Track& twin = tracks[other->track];
    return alike.twin_of(own->track, turn.junction, twin.junction) == other->track &&
           own->size == other->size && own->poses.size() == other->poses.size() &&
           own->poses[0].body.half_width == other->poses[0].body.half_width &&
           std::abs(own->poses[0].along.from - other->poses[0].along.from) <= sweep_tolerance &&
           std::abs(turn.stretch.from - twin.stretch.from) <= sweep_tolerance;
  });
}

/// Gives the turns of `junction` the conflicts that those of `model` have among themselves.
/// `twins` is scratch, with an item for each track.
void copy_conflicts(Tracks& tracks, JunctionSweeps model, JunctionSweeps junction,
                    std::vector<TrackId>& twins) {
  for (std::size_t index = 0; index < model.size(); ++index) {
    twins[index_of(model[index]->track)] = junction[index]->track;
  }
  for (const Sweep* sweep : model) {
    for (const auto list : {&Track::conflicts, &Track::siblings}) {
      std::vector<Conflict>& copy = (tracks[twins[index_of(sweep->track)]].*list)[sweep->size];
      copy = (tracks[sweep->track].*list)[sweep->size];
      for (Conflict& each : copy) {
        each.other = twins[index_of(each.other)];
      }
    }
  }
}

}  // namespace

void find_conflicts(Tracks& tracks, std::span<const Sweep> sweeps, const AlikeJunctions& alike) {
  std::map<std::uint32_t, std::vector<const Sweep*>> by_junction;
  for (const Sweep& sweep : sweeps) {
    by_junction[tracks[sweep.track].junction].push_back(&sweep);
  }
  std::map<std::uint32_t, std::vector<JunctionSweeps>> solved_by_model;
  std::vector<TrackId> twins(tracks.all.size());
  std::vector<JunctionSweeps> junctions;
  std::vector<Bounds> bounds;
  for (const auto& [number, junction] : by_junction) {
    std::vector<JunctionSweeps>& solved = solved_by_model[alike.model_of(number)];
    const JunctionSweeps sweeps_here = junction;
    const auto same = std::ranges::find_if(
        solved, [&](JunctionSweeps each) { return claim_alike(each, sweeps_here, tracks, alike); });
    if (same != solved.end()) {
      copy_conflicts(tracks, *same, junction, twins);
    } else {
      record_conflicts(tracks, junction, junction);
      if (solved.size() < max_variants) {
        solved.emplace_back(junction);
      }
    }
    junctions.emplace_back(junction);
    Bounds& own = bounds.emplace_back();
    for (const Sweep* sweep : junction) {
      own.include(sweep->bounds);
    }
  }
  // The turns of junctions that lie close together can meet too.
  const StaticGrid grid(bounds);
  for (std::uint32_t index = 0; index < junctions.size(); ++index) {
    grid.query(bounds[index], [&](std::uint32_t other) {
      if (other != index) {
        record_conflicts(tracks, junctions[index], junctions[other]);
      }
    });
  }
}

}  // namespace lockstep
