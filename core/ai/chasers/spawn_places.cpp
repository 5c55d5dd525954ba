#include "core/ai/chasers/spawn_places.h"

#include <array>

#include "core/ai/toolkit/spawn_places.h"

namespace lockstep::chasers {
namespace {

constexpr float lane_search_radius = 8.0F;  // m

/// Returns the first place around the target that `fits`, trying from straight behind it to either
/// side.
template <class Fits>
std::optional<Placement> find_open_ground(const Sim& sim, const Pose& target, float behind,
                                          Fits&& fits) {
  constexpr int bearings = 24;
  for (int index = 0; index < bearings; ++index) {
    const int steps = (index + 1) / 2 * (index % 2 == 0 ? 1 : -1);
    const float heading = target.heading + 2.0F * pi * static_cast<float>(steps) / bearings;
    const Vec2 at = target.position - direction_of(heading) * behind;
    const Placement place{at, sim.world().surface_at(at, target.y, sim.physics().step), heading};
    if (fits(place)) {
      return place;
    }
  }
  return std::nullopt;
}

/// Returns the place `behind` metres back along the tracks, by the straightest turn into each lane.
std::optional<Placement> trace_lanes_back(const Tracks& tracks, TrackPosition place, float behind) {
  for (place.along -= behind; place.along < 0.0F; place.along += tracks[place.track].length()) {
    if (tracks[place.track].is_turn) {
      place.track = tracks[place.track].from;
      continue;
    }
    const Track* way_in = nullptr;
    for (const Track& turn : tracks.turns()) {
      if (turn.next.front() == place.track &&
          (way_in == nullptr || turn.tightest > way_in->tightest)) {
        way_in = &turn;
      }
    }
    if (way_in == nullptr) {
      return std::nullopt;
    }
    place.track = tracks.id_of(*way_in);
  }
  return place_on(tracks[place.track], place.along);
}

}  // namespace

std::optional<Placement> spawn_place_on_foot(const Sim& sim, const Pose& target, float behind) {
  return find_open_ground(sim, target, behind, [&](const Placement& place) {
    return sim.check(Species::person, place.feet()) == Refusal::none;
  });
}

std::optional<Placement> spawn_place_for_car(const Sim& sim, const Pose& target, float behind,
                                             VehicleClass type, const CommandQueue& queued) {
  const auto fits = [&](const Placement& place) {
    return sim.check(type, place, {}) == Refusal::none &&
           !is_spawn_queued_near(place.position, 1.25F * sim.spec(type).length, queued);
  };
  if (const std::optional<TrackPosition> lane = sim.world().nearest_lane(
          target.position, direction_of(target.heading), lane_search_radius)) {
    // Tries farther back if another car is in the way.
    for (const float lengths : std::array{0.0F, 1.5F, 3.0F, 4.5F}) {
      const std::optional<Placement> place =
          trace_lanes_back(sim.world().tracks, *lane, behind + lengths * sim.spec(type).length);
      if (place && fits(*place)) {
        return place;
      }
    }
  }
  return find_open_ground(sim, target, behind, fits);
}

}  // namespace lockstep::chasers
