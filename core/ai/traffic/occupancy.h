#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/ai/traffic/car.h"
#include "core/sim/sim.h"

namespace lockstep {

/// `driving`: it is on the track, or has the right to be. `wishing`: it waits for that right.
/// `obstacle`: it is in the way without following the track: a player, a parked or a stray car.
LOCKSTEP_ENUM(Presence, driving, wishing, obstacle)

/// A vehicle, or somebody on foot, as seen from one track.
struct Occupant {
  EntityId id{};
  Interval along;      ///< m from its rear to its front; below 0 while it is still on its way
  float speed = 0.0F;  ///< m/s along the track
  Presence presence = Presence::driving;
  Size size = Size::car;
  bool leaving = false;  ///< it has the right to pass this lane's stop line
  bool walking = false;  ///< it is on foot and on its way, so it will not be an obstacle for long
  const Driver* driver = nullptr;  ///< null for a vehicle that is not the traffic's
  std::uint32_t next = 0;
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
  explicit Occupancy(const World& world) : world_(world), heads_(world.tracks.all.size(), none) {}

  void clear();

  /// Enters a driver on the legs from `first` to `last` of its route.
  void add_legs(const Driver& driver, const Car& car, std::size_t first, std::size_t last,
                Presence presence);

  /// Enters a vehicle on each track that its body reaches into, but those of its own route.
  void add_obstacle(const Vehicle& vehicle, const Sim& sim, const Driver* driver,
                    float lane_half_width);

  /// Enters someone on foot on each track whose vehicles could come within `margin` of the line
  /// from where the body is `to` a place. `widest` is the vehicle that sweeps the most ground.
  void add_person(const Character& body, Vec2 to, float margin, const DesignVehicle& widest);

  [[nodiscard]] bool empty() const { return occupants_.empty(); }

  /// Calls `visit(occupant)` for each on a track but `self`.
  template <class Visit>
  void others_on(TrackId track, EntityId self, Visit&& visit) const {
    for (std::uint32_t next = heads_[index_of(track)]; next != none; next = occupants_[next].next) {
      if (occupants_[next].id != self) {
        visit(occupants_[next]);
      }
    }
  }

 private:
  static constexpr std::uint32_t none = ~0U;

  void add(TrackId track, const Occupant& occupant);

  const World& world_;
  std::vector<std::uint32_t> heads_;  ///< per track, its latest occupant
  std::vector<Occupant> occupants_;
  std::vector<TrackId> used_;
};

}  // namespace lockstep
