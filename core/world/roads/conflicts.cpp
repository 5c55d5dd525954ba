#include "core/world/roads/conflicts.h"

#include <algorithm>

#include "core/base/static_grid.h"

namespace lockstep {
namespace {

/// Returns how far the rear of `mover` must travel to clear `other`, or nothing if they never
/// overlap. If both lie on one route, with `other` starting `in_line` metres along, poses that
/// merely follow each other do not count.
std::optional<float> clear_at(const Sweep& mover, const Sweep& other,
                              std::optional<float> in_line) {
  for (std::size_t index = mover.poses.size(); index-- > 0;) {
    const SweptPose& pose = mover.poses[index];
    if (overlap(pose.bounds, other.bounds) &&
        std::any_of(other.poses.begin(), other.poses.end(), [&](const SweptPose& each) {
          return overlap(pose.bounds, each.bounds) &&
                 (!in_line || apart_along(pose.along, each.along, *in_line)) &&
                 overlap(pose.body, each.body) && std::abs(pose.y - each.y) < headroom;
        })) {
      return mover.poses[std::min(index + 1, mover.poses.size() - 1)].along.from;
    }
  }
  return std::nullopt;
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
    // Where two turns merge, the second simply follows once the first is in the lane.
    const bool merges = turn.next[0] == other.next[0] && turn.from != other.from;
    turn.conflicts[own.size].push_back({mover.track, mover.size, merges ? other.length() : *clear});
  }
  if (turn.from == other.from && own.track != mover.track) {
    turn.siblings[own.size].push_back(
        {mover.track, mover.size, clear_at(mover, own, {}).value_or(0.0F)});
  }
}

}  // namespace

void find_conflicts(Tracks& tracks, std::span<const Sweep> sweeps) {
  std::vector<Bounds> bounds;
  for (const Sweep& sweep : sweeps) {
    bounds.push_back(sweep.bounds);
  }
  const StaticGrid grid(std::move(bounds));
  for (const Sweep& sweep : sweeps) {
    grid.query(sweep.bounds,
               [&](std::uint32_t other) { record_conflict(tracks, sweep, sweeps[other]); });
  }
}

}  // namespace lockstep
