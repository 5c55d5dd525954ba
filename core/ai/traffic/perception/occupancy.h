#pragma once

// The index of the vehicles on each track.

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/ai/traffic/driver/car.h"
#include "core/ai/traffic/junctions/traffic_lights.h"
#include "core/ai/traffic/perception/track_lists.h"
#include "core/sim/sim.h"

namespace lockstep::traffic {

/// `driving`: it is on the track, or has right of way to it. `wishing`: it waits for that right.
/// `obstacle`: it is in the way without following the track, as a player or a parked or lost car
/// is. `approaching`: it will soon ask for a turn that has priority. `sweeping`: its wide turn will
/// cover that part of the lane, and it is `leaving` once it has claimed the turn.
LOCKSTEP_ENUM(Presence, driving, wishing, obstacle, approaching, sweeping)

/// A vehicle, or somebody on foot, as seen from one track.
struct Occupant {
  EntityId id{};
  Interval along;      ///< m from its rear to its front; below 0 while it is still on its way
  float speed = 0.0F;  ///< m/s along the track
  Presence presence = Presence::driving;
  VehicleSize size = VehicleSize::car;
  bool leaving = false;  ///< it has right of way past this lane's stop line
  bool walking =
      false;  ///< it is a person or an overtaking car, and will not be an obstacle for long
  const Driver* driver = nullptr;  ///< null for a vehicle that is not part of the traffic

  /// Returns whether it is a body on the track, or on its way there, rather than an intention.
  [[nodiscard]] bool is_there() const {
    return presence == Presence::driving || presence == Presence::obstacle;
  }
};

/// Which vehicles are on each track, or have claimed it. Drivers learn about each other only from
/// here, so none needs a spatial search. It is scratch, rebuilt from the state for each round of
/// decisions.
class Occupancy {
 public:
  explicit Occupancy(const World& world)
      : world_(world), occupants_(world.tracks), turning_(world.tracks) {}

  void clear() {
    occupants_.clear();
    turning_.clear();
    cluttered_.clear();
  }

  [[gnu::always_inline]] void prefetch(TrackId track) const {
    occupants_.prefetch(track);
    turning_.prefetch(track);
  }

  /// Adds a driver to the legs from `first` to `last` of its route.
  void add_legs(const Driver& driver, const Car& car, std::size_t first, std::size_t last,
                Presence presence);

  /// Adds a driver to the turns with priority that it is coming to, and a long vehicle to the lanes
  /// that its wide turns will sweep.
  void add_intentions(const Driver& driver, const Car& car, const TrafficLights& lights, Tick now);

  /// Adds a vehicle as an obstacle to each track that it overlaps, except those of its own route.
  void add_obstacle(const Vehicle& vehicle, const Sim& sim, const Driver* driver);

  /// The same for any ground at height `y`. `who` gives all but the occupant's place and speed.
  void add_obstacle(const Box& ground, float y, Vec2 velocity, Occupant who);

  /// Calls `visit(track, along, direction)` for each part of a track from which a vehicle would
  /// touch the ground at height `y`.
  template <class Visit>
  void for_each_track_on(const Box& ground, float y, Visit&& visit) const {
    const float half_width = 0.5F * world_.road_tuning.bus.width;
    world_.track_index.query(bounds_of(ground).grown(half_width), [&](const TrackSegment& segment) {
      if (!overlap(ground, segment.corridor(half_width))) {
        return;
      }
      const float middle =
          segment.start.along + dot(ground.centre - segment.start.at, segment.start.direction);
      const float reach = ground.extent_along(segment.start.direction);
      if (std::abs(world_.tracks[segment.track].height_at(middle) - y) < headroom) {
        visit(segment.track, Interval{middle - reach, middle + reach}, segment.start.direction);
      }
    });
  }

  /// Calls `visit(occupant)` for each occupant of a track except `self`.
  template <class Visit>
  void others_on(TrackId track, EntityId self, Visit&& visit) const {
    occupants_.on(track, [&](const Occupant& each) {
      if (each.id != self) {
        visit(each);
      }
    });
  }

  /// Returns whether a car other than `self` is on a turn out of `lane`, or has right of way to
  /// one.
  [[nodiscard]] bool others_turn_from(TrackId lane, EntityId self) const {
    bool any = false;
    turning_.on(lane, [&](EntityId id) { any = any || id != self; });
    return any;
  }

  /// Returns whether a vehicle that is no part of the traffic stands in a junction.
  [[nodiscard]] bool is_cluttered(std::uint32_t junction) const {
    return std::find(cluttered_.begin(), cluttered_.end(), junction) != cluttered_.end();
  }

 private:
  const World& world_;
  TrackLists<Occupant> occupants_;
  TrackLists<EntityId> turning_;  ///< by the lane that their turn leaves
  std::vector<std::uint32_t> cluttered_;
};

}  // namespace lockstep::traffic
