#pragma once

#include <vector>

#include "core/ai/traffic/perception/track_lists.h"
#include "core/ai/traffic/tuning.h"
#include "core/sim/sim.h"

namespace lockstep::traffic {

/// The index of the people and dogs who are on or near each track, or are walking toward it. It is
/// rebuilt for each round of decisions. Most tracks have no car coming, so each is indexed only
/// when a driver first asks.
class PedestrianIndex {
 public:
  /// `widest` is the vehicle that sweeps the most ground.
  PedestrianIndex(const Sim& sim, const YieldTuning& tuning, const DesignVehicle& widest);

  void rebuild();

  [[nodiscard]] bool empty() const { return people_.empty(); }

  /// Calls `visit(body, along)` for each body near a track. `along` is the stretch from which a
  /// vehicle could come close to it.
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
    Box way;       ///< the path that it will walk, grown by a vehicle's clearance
    Bounds reach;  ///< a vehicle whose rear axle is outside this cannot touch `way`
  };

  /// An entry without a body marks the track as indexed.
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
  MovingGrid grid_;  ///< of each `way`
  std::vector<std::uint32_t> found_;
  TrackLists<Nearby> nearby_;
};

}  // namespace lockstep::traffic
