#pragma once

#include <optional>

#include "core/world/collision/walls.h"
#include "core/world/level/level.h"
#include "core/world/roads/road_plan.h"
#include "core/world/roads/signals.h"
#include "core/world/roads/track_index.h"

namespace lockstep {

/// m from a raised track that its surface reaches.
inline constexpr float deck_half_width = 4.5F;

/// A place on a track.
struct TrackPosition {
  TrackId track{};
  float along = 0.0F;
};

/// All that derives from a level. It never changes during a run, and is never stored: the build
/// that replays a recording makes it anew.
struct World {
  /// `authored` has passed `check_level`.
  World(const Level& authored, const RoadTuning& roads, const SignalTuning& lights);

  /// The height of what carries a body at `place` that stands at `y` now and can climb `step`: a
  /// structure or a roof within that step, or else a road or the ground.
  [[nodiscard]] float surface_at(Vec2 place, float y, float step) const {
    const bool is_flat = y == 0.0F && raised_index.empty() && walls.has_no_top_below(step);
    return is_flat ? 0.0F : search_surface(place, y, step);
  }

  /// The nearest road at about that height, else the highest one below, else the ground.
  [[nodiscard]] float road_or_ground_at(Vec2 place, float y, float step) const;

  /// The nearest point within `reach` of an open lane that runs roughly along `direction`, or along
  /// any when that is zero.
  [[nodiscard]] std::optional<TrackPosition> nearest_lane(Vec2 place, Vec2 direction,
                                                          float reach) const;

  /// The nearest point within `reach` of a lane that has a bus stop on its kerb's side.
  [[nodiscard]] std::optional<TrackPosition> lane_serving(Vec2 stop, float reach) const;

  Level level;  ///< with its grid or its town laid out
  RoadTuning road_tuning;
  Walls walls;
  RoadPlan plan;
  Tracks tracks;
  Signals signals;
  TrackIndex track_index;
  TrackIndex raised_index;  ///< the tracks that leave the ground: bridges, tunnels and their ramps

 private:
  [[nodiscard]] float search_surface(Vec2 place, float y, float step) const;
};

}  // namespace lockstep
