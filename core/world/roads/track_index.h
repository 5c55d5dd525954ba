#pragma once

// A spatial index over the segments of tracks.

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "core/base/static_grid.h"
#include "core/world/roads/track.h"

namespace lockstep {

/// One straight segment of a track.
struct TrackSegment {
  TrackId track{};
  LinePoint start;
  float length = 0.0F;

  /// Returns the part that lies in `box`, in metres along the track; empty if none does.
  [[nodiscard]] Interval inside(const Box& box) const {
    const Interval part = clip(box, start.at, start.direction, length);
    return part.empty() ? part : Interval{start.along + part.from, start.along + part.to};
  }

  /// Returns the ground that vehicles of that half-width cover along the segment.
  [[nodiscard]] Box corridor(float half_width) const {
    return {start.at + start.direction * (0.5F * length), start.direction, 0.5F * length,
            half_width};
  }

  [[nodiscard]] LinePoint nearest(Vec2 point) const {
    const float step = clamp(dot(point - start.at, start.direction), 0.0F, length);
    return {start.at + start.direction * step, start.direction, start.along + step};
  }
};

/// Calls `visit(segment, bounds)` for each segment of a track, in order.
template <class Visit>
void for_each_segment(const Tracks& tracks, TrackId track, Visit&& visit) {
  const std::span<const LinePoint> corners = tracks[track].line.corners();
  for (std::size_t index = 0; index + 1 < corners.size(); ++index) {
    const LinePoint& start = corners[index];
    const LinePoint& end = corners[index + 1];
    visit(TrackSegment{track, start, end.along - start.along}, bounds_of(start.at, end.at));
  }
}

/// Finds the tracks that pass through an area.
class TrackIndex {
 public:
  TrackIndex() = default;

  /// Indexes those of `tracks` for which `wanted(track)` holds.
  template <class Wanted>
  TrackIndex(const Tracks& tracks, Wanted&& wanted) {
    std::vector<Bounds> bounds;
    for (const Track& track : tracks.all) {
      if (wanted(track)) {
        for_each_segment(tracks, tracks.id_of(track),
                         [&](const TrackSegment& segment, const Bounds& own) {
                           segments_.push_back(segment);
                           bounds.push_back(own);
                         });
      }
    }
    grid_ = StaticGrid(std::move(bounds));
  }

  [[nodiscard]] bool empty() const { return segments_.empty(); }

  /// Calls `visit(segment)` for each segment whose bounds overlap `area`.
  template <class Visit>
  void query(const Bounds& area, Visit&& visit) const {
    grid_.query(area, [&](std::uint32_t index) { visit(segments_[index]); });
  }

  /// The same, for an area that may span much of the level.
  template <class Visit>
  void query_large(const Bounds& area, Visit&& visit) const {
    for (const std::uint32_t index : grid_.find_all(area)) {
      visit(segments_[index]);
    }
  }

 private:
  std::vector<TrackSegment> segments_;
  StaticGrid grid_;
};

}  // namespace lockstep
