#pragma once

// The traffic: ambient cars that follow the lanes and the lights.

#include <optional>
#include <span>
#include <vector>

#include "core/ai/toolkit/director.h"
#include "core/ai/toolkit/tick_context.h"
#include "core/ai/traffic/ex_driver.h"
#include "core/ai/traffic/spawner.h"
#include "core/base/astar.h"

namespace lockstep::traffic {

/// A car that has lost its driver.
struct AbandonedCar {
  EntityId id{};
  bool stuck = false;  ///< it was stuck when abandoned, and nobody has driven it since
  LOCKSTEP_FIELDS(id, stuck)
};

struct TrafficState {
  Random random;  ///< never advanced: the spawner and each driver have streams keyed from it
  std::uint32_t wanted = 0;          ///< ambient cars
  std::vector<Driver> drivers;       ///< in the order of their ids
  std::vector<ExDriver> ex_drivers;  ///< likewise
  std::vector<AbandonedCar> left_cars;
  std::vector<std::uint32_t> trips;  ///< started so far, for each bus line
  Tick timetable_start = 0;
  std::vector<CarSpawn> due;  ///< cars drawn at the last decisions, which appear one a tick
  LOCKSTEP_FIELDS(random, wanted, drivers, ex_drivers, left_cars, trips, timetable_start, due)
};

/// The director of the traffic: it spawns cars, runs their drivers and despawns them. It also owns
/// the traffic lights.
class TrafficDirector final : public Director {
 public:
  static constexpr std::string_view system_name = "traffic";
  using Setup = traffic::Setup;
  using Tuning = traffic::Tuning;
  using Commands = TypeList<SpawnCar, SetTraffic, SwitchSignal>;

  static void for_each_section(auto& self, auto&& visit) {
    visit("ai.signals", self.lights_.overrides);
    visit("ai.traffic", self.state);
  }
  static void check_setup(const Setup& setup);
  static void add_names(ObservedNames& names, const Setup& setup);

  TrafficDirector(const DirectorServices& services, const Setup& setup, const Tuning& tuning);

  Name execute(const SpawnCar& command, const TickContext& tick);
  Name execute(const SetTraffic& command, const TickContext& tick);
  Name execute(const SwitchSignal& command, const TickContext& tick);

  void decide(const TickContext& tick) override;
  void post_step() override;
  void on_restart() override;
  void check_restored() override;
  [[nodiscard]] std::optional<EntityLabel> describe(EntityId body) const override;
  [[nodiscard]] InvariantCheck make_invariant_check() const override;

  /// Spawns a car with a driver, which takes the nearest lane that runs its way and at the next
  /// junction turns `toward` a place. Returns false if there is no such lane.
  bool place_car(VehicleClass type, const Placement& place, std::optional<Vec2> toward,
                 CommandQueue& commands, const std::optional<Errand>& errand = {});

  /// Gives another errand to a driver of the traffic.
  void set_errand(EntityId car, const Errand& errand);

  /// Lets go of a driver on an errand, so that another director can drive, and returns the errand.
  Errand lend_driver(EntityId car);

  /// Takes a lent driver back. Returns false unless its car is on an open lane that runs its way.
  bool take_back(const Vehicle& car, const Errand& errand);

  /// Takes over a character who has just lost `car`: it flees whatever put it out, then walks off.
  void adopt_ex_driver(EntityId body, const Vehicle& car, std::optional<Vec2> fright = {});

  [[nodiscard]] const TrafficLights& lights() const { return lights_; }
  [[nodiscard]] std::span<const Driver> drivers() const {
    return state ? std::span<const Driver>(state->drivers) : std::span<const Driver>();
  }

  /// Returns the driver of a car, or null if the car is not part of the traffic.
  [[nodiscard]] const Driver* driver_of(EntityId car) const;

  /// Returns the cars that the last `decide` despawned as stuck.
  [[nodiscard]] std::span<const EntityId> stuck_removals() const { return stuck_removals_; }

  std::optional<TrafficState> state;  ///< empty until there is any traffic

 private:
  TrafficState& ensure_state();
  void set_cars(std::uint32_t count);
  /// Returns where a car's rear axle is on the nearest lane that runs its way, if that is open.
  [[nodiscard]] std::optional<TrackPosition> lane_under(VehicleClass type,
                                                        const Placement& place) const;
  Driver& add_driver(const SpawnVehicle& spawn, TrackPosition axle, Random dice);
  /// Starts a line's trip that is due, if there is room at its first stop. Returns whether it did.
  bool start_trip(const TrafficContext& context, CommandQueue& commands);
  void index_vehicles(TrafficState& traffic, const TrafficContext& context);
  void run_decisions(TrafficState& traffic, const TrafficContext& context);
  [[nodiscard]] bool is_too_far(const Driver& driver, const TickContext& tick) const;
  void despawn_far_cars(std::span<const Driver> seated, const TickContext& tick);
  void update_population(const TickContext& tick, const TrafficContext& context);
  void spawn_due_car(TrafficState& traffic, const TickContext& tick);

  void scare_drivers(TrafficState& traffic, const TrafficContext& context);
  void scare_around(Vec2 source, TrafficState& traffic, const TrafficContext& context);
  void separate_from_car(const Driver& driver, const Vehicle& car, TrafficState& traffic);
  void run_ex_drivers(TrafficState& traffic, const TickContext& tick);
  void despawn_abandoned_cars(TrafficState& traffic, const TickContext& tick);

  const Sim& sim_;
  const NavContext& nav_;
  const Tuning& tuning_;
  const RoadTuning& roads_;
  bool everywhere_;
  std::uint64_t seed_;
  TrafficLights lights_;
  Spawner spawner_;
  BusStops bus_stops_;
  BusLines bus_lines_;
  bool has_priority_;  ///< some turn of the level has

  // Scratch of one round of decisions.
  Occupancy occupancy_;
  PedestrianIndex people_;
  std::vector<Car> cars_;  ///< of the drivers whose cars exist already
  std::vector<EntityId> stuck_removals_;
  AStar astar_{1U << 14U};
};

}  // namespace lockstep::traffic
