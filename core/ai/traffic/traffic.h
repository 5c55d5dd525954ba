#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/ai/traffic/spawner.h"

namespace lockstep {

struct TrafficState {
  Random random;
  std::uint32_t wanted = 0;     ///< ambient cars
  std::vector<Driver> drivers;  ///< in the order of their ids
  LOCKSTEP_FIELDS(random, wanted, drivers)
};

/// The director of the traffic: it brings cars out, runs their drivers, and takes them away.
class Traffic {
 public:
  Traffic(const Sim& sim, const SignalBox& lights, const TrafficSetup& setup,
          const TrafficTuning& tuning, const RoadTuning& roads, std::uint64_t seed);

  [[nodiscard]] bool has_lanes() const { return spawner_.has_lanes(); }

  void set_cars(std::uint32_t count);

  /// Spawns a car with a driver, which takes the nearest lane that runs its way and at the next
  /// junction turns `toward` a place. Returns false when there is no such lane.
  bool place_car(VehicleClass type, const Placement& place, std::optional<Vec2> toward,
                 CommandQueue& commands);

  /// Before the step: appends each driver's input, and queues the cars that come and go.
  /// `watchers` are where the players and the viewers are.
  void decide(std::span<const Vec2> watchers, std::vector<BodyInput>& inputs,
              CommandQueue& commands);

  /// After the step: forgets the drivers whose cars are gone.
  void settle();

  /// Throws `Error` unless restored state fits the simulation's.
  void check_restored() const;

  [[nodiscard]] std::span<const Driver> drivers() const {
    return state ? std::span<const Driver>(state->drivers) : std::span<const Driver>();
  }

  /// Null for a vehicle that is not the traffic's.
  [[nodiscard]] const Driver* driver_of(EntityId car) const;

  /// The cars that the last `decide` took away as stuck.
  [[nodiscard]] std::span<const EntityId> given_up() const { return given_up_; }

  std::optional<TrafficState> state;  ///< empty until there is any traffic

 private:
  TrafficState& started();
  void add_driver(const SpawnVehicle& spawn, TrackPlace axle, bool ambient);
  void survey(TrafficState& traffic);
  void keep_count(std::span<const Vec2> watchers, const Surroundings& around,
                  CommandQueue& commands);

  const Sim& sim_;
  const SignalBox& lights_;
  TrafficTuning tuning_;
  const RoadTuning& roads_;
  bool everywhere_;
  std::uint64_t seed_;
  Spawner spawner_;

  // Scratch of one tick.
  Occupancy occupancy_;
  std::vector<Car> cars_;  ///< of the drivers whose cars exist already
  std::vector<EntityId> given_up_;
};

}  // namespace lockstep
