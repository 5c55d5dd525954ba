#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/ai/toolkit/tick_context.h"
#include "core/ai/traffic/ex_driver.h"
#include "core/ai/traffic/spawner.h"
#include "core/base/astar.h"

namespace lockstep {

/// A car that has lost its driver.
struct LeftCar {
  EntityId id{};
  bool stuck = false;  ///< it was when it was left, and nobody has driven it since
  LOCKSTEP_FIELDS(id, stuck)
};

struct TrafficState {
  Random random;
  std::uint32_t wanted = 0;          ///< ambient cars
  std::vector<Driver> drivers;       ///< in the order of their ids
  std::vector<ExDriver> ex_drivers;  ///< likewise
  std::vector<LeftCar> left_cars;
  LOCKSTEP_FIELDS(random, wanted, drivers, ex_drivers, left_cars)
};

/// The director of the traffic: it brings cars out, runs their drivers, and takes them away.
class Traffic {
 public:
  Traffic(const Sim& sim, const SignalBox& lights, const TrafficSetup& setup,
          const TrafficTunings& tuning, const RoadTuning& roads, std::uint64_t seed);

  [[nodiscard]] bool has_lanes() const { return spawner_.has_lanes(); }

  void set_cars(std::uint32_t count);

  /// Spawns a car with a driver, which takes the nearest lane that runs its way and at the next
  /// junction turns `toward` a place. Returns false when there is no such lane.
  bool place_car(VehicleClass type, const Placement& place, std::optional<Vec2> toward,
                 CommandQueue& commands, const std::optional<Errand>& errand = {});

  /// Takes over somebody who has just lost the wheel of `car`: it flees whatever put it out, and
  /// then walks off.
  void take_in(EntityId body, const Vehicle& car, std::optional<Vec2> fright = {});

  /// Before the step: appends each driver's input, and queues the cars and the people that come
  /// and go.
  void decide(const TickContext& context, const NavContext& nav);

  /// After the step: forgets what is gone, and parts drivers from the cars that they have lost.
  void settle();

  /// Throws `Error` unless restored state fits the simulation's.
  void check_restored() const;

  [[nodiscard]] std::span<const Driver> drivers() const {
    return state ? std::span<const Driver>(state->drivers) : std::span<const Driver>();
  }

  /// Null for a vehicle that is not the traffic's.
  [[nodiscard]] const Driver* driver_of(EntityId car) const;

  /// Of a character that drives, or drove, one of its cars.
  [[nodiscard]] std::optional<EntityLabel> describe(EntityId body) const;

  /// The cars that the last `decide` took away as stuck.
  [[nodiscard]] std::span<const EntityId> given_up() const { return given_up_; }

  std::optional<TrafficState> state;  ///< empty until there is any traffic

 private:
  TrafficState& ensure_state();
  void add_driver(const SpawnVehicle& spawn, TrackPosition axle, bool ambient);
  void survey(TrafficState& traffic);
  void keep_count(std::span<const Vec2> watchers, const Surroundings& around,
                  CommandQueue& commands);

  void spread_fear(TrafficState& traffic, const Surroundings& around);
  void scare_around(Vec2 source, TrafficState& traffic, const Surroundings& around);
  void part(const Driver& driver, const Vehicle& car, TrafficState& traffic);
  void run_ex_drivers(TrafficState& traffic, const TickContext& context, const NavContext& nav);
  void clear_left_cars(TrafficState& traffic, const TickContext& context);

  const Sim& sim_;
  const SignalBox& lights_;
  TrafficTunings tuning_;
  const RoadTuning& roads_;
  bool everywhere_;
  std::uint64_t seed_;
  Spawner spawner_;
  BusStops bus_stops_;

  // Scratch of one tick.
  Occupancy occupancy_;
  PeopleOnTracks people_;
  std::vector<Car> cars_;  ///< of the drivers whose cars exist already
  std::vector<EntityId> given_up_;
  AStar astar_{1U << 14U};
};

}  // namespace lockstep
