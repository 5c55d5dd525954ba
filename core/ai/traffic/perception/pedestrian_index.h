#pragma once

#include <vector>

#include "core/ai/traffic/perception/track_lists.h"
#include "core/ai/traffic/tuning.h"
#include "core/sim/sim.h"

namespace lockstep::traffic {

/// Who on foot is on each track or near it, now or on their way. It is scratch of one tick.
/// Most tracks have no car coming, so each is worked out only when a driver first asks about it.
class PedestrianIndex {
 public:
  /// `widest` is the vehicle that sweeps the most ground.
  PedestrianIndex(const Sim& sim, const YieldTuning& tuning, const DesignVehicle& widest);

  void rebuild();

  [[nodiscard]] bool empty() const { return people_.empty(); }

  /// Calls `visit(body, along)` for each whom a vehicle on the stretch `along` could come near.
  template <class Visit>
  void on(TrackId track, Visit&& visit) {
    if (nearby_.is_empty(track)) {
      index_track(track);
    }
    nearby_.on(track, [&](const Nearby& each) {
      if (each.body != nullptr) {
        visit(*each.body, each.along);
      }
    });
  }

 private:
  struct Person {
    const Character* body;
    Box way;       ///< that it will walk, with the room that a vehicle's middle keeps from it
    Bounds reach;  ///< no vehicle whose rear axle is outside this can touch the way
  };

  /// One without a body marks the track as surveyed.
  struct Nearby {
    const Character* body = nullptr;
    Interval along;
  };

  void index_track(TrackId id);
  [[nodiscard]] Interval stretch_near(const Person& person, TrackId id, float swing) const;

  const Sim& sim_;
  const YieldTuning& tuning_;
  float half_width_;
  float nose_;
  std::vector<Person> people_;
  MovingGrid grid_;  ///< of their ways
  std::vector<std::uint32_t> found_;
  TrackLists<Nearby> nearby_;
};

}  // namespace lockstep::traffic
