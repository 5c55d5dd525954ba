#pragma once

// The immutable world that a simulation runs in: a level and everything derived from it.

#include <optional>

#include "core/world/collision/walls.h"
#include "core/world/fixtures/climbs.h"
#include "core/world/level/level.h"
#include "core/world/roads/crossings.h"
#include "core/world/roads/road_plan.h"
#include "core/world/roads/signals.h"
#include "core/world/roads/track_index.h"

namespace lockstep {

/// How far, in metres, the surface of a bridge or a tunnel extends to either side of a track.
inline constexpr float deck_half_width = 4.5F;

/// Surfaces that differ by no more than this, in metres, need no barrier or climb between them.
inline constexpr float level_with = 0.5F;

/// A position on a track, in metres from its start.
struct TrackPosition {
  TrackId track{};
  float along = 0.0F;
  LOCKSTEP_FIELDS(track, along)
};

/// A design vehicle where it reaches beyond the roads.
struct OffRoadPose {
  Box body;
  float y = 0.0F;
  VehicleSize size = VehicleSize::car;
  bool is_wide = false;  ///< a bus on a wide turn
};

/// A level with its walls, roads, lanes and signals. It never changes during a run and is never
/// stored: the build that replays a recording derives it again.
struct World {
  /// `authored` must have passed `check_level`.
  World(const Level& authored, const RoadTuning& roads, const SignalTuning& lights,
        const PavementTuning& pavements = {});

  /// Returns the height of the surface that supports a body at `place`, which is now at height `y`
  /// and can climb `step`: a structure or a roof within that step, or else a road or the ground.
  [[nodiscard]] float surface_at(Vec2 place, float y, float step) const {
    return is_flat_at(y, step) ? 0.0F : search_surface(place, y, step);
  }

  /// Returns true only if such a body is on the ground, and finds nothing else anywhere.
  [[nodiscard]] bool is_flat_at(float y, float step) const {
    return y == 0.0F && raised_index.empty() && walls.has_no_top_below(step);
  }

  /// Returns the height of the nearest road within `step` of `y`, else of the highest road below,
  /// else of the ground.
  [[nodiscard]] float road_or_ground_at(Vec2 place, float y, float step) const;

  /// Returns whether something at `place` is in water, and not on a deck over it.
  [[nodiscard]] bool is_in_water(Point3 place) const;

  /// Returns false only if there is no water in `area`.
  [[nodiscard]] bool has_water_in(const Bounds& area) const;

  /// Returns the height of the lowest road or top over `place`, or `float_max`. Tunnels do not
  /// count.
  [[nodiscard]] float lowest_deck_at(Vec2 place) const;

  /// Returns the nearest point within `reach` on an open lane that runs roughly along `direction`.
  /// A zero direction matches any lane.
  [[nodiscard]] std::optional<TrackPosition> nearest_lane(Vec2 place, Vec2 direction,
                                                          float reach) const;

  /// Returns the nearest point within `reach` on a kerbside lane that has `stop` on its kerb side.
  [[nodiscard]] std::optional<TrackPosition> lane_serving(Vec2 stop, float reach) const;

  Level level;  ///< with its grid or town expanded
  RoadTuning road_tuning;
  Walls walls;
  RoadPlan plan;
  Tracks tracks;
  std::vector<PedestrianCrossing> crossings;
  Signals signals;
  TrackIndex track_index;
  TrackIndex raised_index;  ///< the tracks that leave the ground: bridges, tunnels and their ramps
  std::vector<Solid> parapets;  ///< they are among the walls too
  std::vector<Climb> climbs;
  /// The fixtures need the poses of the tracks near them. They are kept for the pavements, which
  /// need those of all.
  std::vector<bool> is_near_fixtures;  ///< by track
  std::vector<OffRoadPose> off_road;

 private:
  /// Makes the furniture, the parapets and the banks solid. The roads are laid out without them.
  void add_fixtures(const PavementTuning& pavements);

  [[nodiscard]] float search_surface(Vec2 place, float y, float step) const;

  std::vector<std::vector<Vec2>> waters_;  ///< the outlines
  StaticGrid water_index_;
};

}  // namespace lockstep
