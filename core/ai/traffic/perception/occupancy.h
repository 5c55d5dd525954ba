#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/ai/traffic/driver/car.h"
#include "core/ai/traffic/perception/track_lists.h"
#include "core/sim/sim.h"

namespace lockstep::traffic {

/// `driving`: it is on the track, or has the right to be. `wishing`: it waits for that right.
/// `obstacle`: it is in the way without following the track: a player, a parked or a stray car.
LOCKSTEP_ENUM(Presence, driving, wishing, obstacle)

/// A vehicle, or somebody on foot, as seen from one track.
struct Occupant {
  EntityId id{};
  Interval along;      ///< m from its rear to its front; below 0 while it is still on its way
  float speed = 0.0F;  ///< m/s along the track
  Presence presence = Presence::driving;
  VehicleSize size = VehicleSize::car;
  bool leaving = false;  ///< it has the right to pass this lane's stop line
  bool walking = false;  ///< it is on foot and on its way, so it will not be an obstacle for long
  const Driver* driver = nullptr;  ///< null for a vehicle that is not the traffic's
};

/// A queue that ends at a red light or a stop is no trouble, so that news travels down it.
inline void note_held_by(Driver& self, const Occupant& other) {
  self.held_by = other.id;
  self.excused = std::max(self.excused, other.driver != nullptr ? other.driver->excused : 0);
}

/// Who is on each track, or has claimed it. Drivers learn all they know of each other from here, so
/// none searches the plane. It is scratch: each tick fills it anew from the state.
class Occupancy {
 public:
  explicit Occupancy(const World& world)
      : world_(world), occupants_(world.tracks), turning_(world.tracks) {}

  void clear() {
    occupants_.clear();
    turning_.clear();
  }

  /// Enters a driver on the legs from `first` to `last` of its route.
  void add_legs(const Driver& driver, const Car& car, std::size_t first, std::size_t last,
                Presence presence);

  /// Enters a vehicle on each track that its body reaches into, but those of its own route.
  void add_obstacle(const Vehicle& vehicle, const Sim& sim, const Driver* driver,
                    float lane_half_width);

  /// Calls `visit(occupant)` for each on a track but `self`.
  template <class Visit>
  void others_on(TrackId track, EntityId self, Visit&& visit) const {
    occupants_.on(track, [&](const Occupant& each) {
      if (each.id != self) {
        visit(each);
      }
    });
  }

  /// Whether any but `self` drives on a turn out of `lane`, or has the right to.
  [[nodiscard]] bool others_turn_from(TrackId lane, EntityId self) const {
    bool any = false;
    turning_.on(lane, [&](EntityId id) { any = any || id != self; });
    return any;
  }

 private:
  const World& world_;
  TrackLists<Occupant> occupants_;
  TrackLists<EntityId> turning_;  ///< by the lane that their turn leaves
};

}  // namespace lockstep::traffic
