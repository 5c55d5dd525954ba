#include "core/world/conflicts.h"

#include <algorithm>

#include "core/base/static_grid.h"

namespace lockstep {
namespace {

/// How far the rear of `mover` must get to be out of the way of `other`; nothing if it never is in
/// it.
std::optional<float> clear_at(const Sweep& mover, const Sweep& other, const Bounds& other_bounds) {
  for (std::size_t index = mover.poses.size(); index-- > 0;) {
    const Pose& pose = mover.poses[index];
    if (overlap(bounds_of(pose.body), other_bounds) &&
        std::any_of(other.poses.begin(), other.poses.end(), [&](const Pose& each) {
          return overlap(pose.body, each.body) && std::abs(pose.y - each.y) < headroom;
        })) {
      return mover.poses[std::min(index + 1, mover.poses.size() - 1)].along.from;
    }
  }
  return std::nullopt;
}

void note_conflict(Tracks& tracks, const Sweep& own, const Sweep& other, float clear) {
  Track& turn = tracks[own.track];
  const Track& other_turn = tracks[other.track];
  if (turn.from == other_turn.from) {
    turn.siblings[own.size].push_back({other.track, other.size, clear});
    return;
  }
  // Where two turns merge, the second simply follows once the first is in the lane.
  const bool merges = turn.next[0] == other_turn.next[0];
  turn.conflicts[own.size].push_back(
      {other.track, other.size, merges ? other_turn.length() : clear});
}

}  // namespace

void find_conflicts(Tracks& tracks, std::span<const Sweep> sweeps) {
  std::vector<Bounds> bounds;
  for (const Sweep& sweep : sweeps) {
    bounds.push_back(sweep.bounds());
  }
  const StaticGrid grid(bounds);
  for (std::uint32_t first = 0; first < sweeps.size(); ++first) {
    grid.query(bounds[first], [&](std::uint32_t second) {
      const Sweep& a = sweeps[first];
      const Sweep& b = sweeps[second];
      const bool in_line = a.track == b.track || tracks[a.track].next[0] == tracks[b.track].from ||
                           tracks[b.track].next[0] == tracks[a.track].from;
      if (second <= first || in_line) {
        return;
      }
      if (const std::optional<float> a_clear = clear_at(a, b, bounds[second])) {
        note_conflict(tracks, b, a, *a_clear);
        note_conflict(tracks, a, b, clear_at(b, a, bounds[first]).value_or(endless));
      }
    });
  }
}

}  // namespace lockstep
