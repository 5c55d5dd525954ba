#include "core/ai/traffic/traffic.h"

#include <algorithm>

#include "core/ai/traffic/errand.h"
#include "core/ai/traffic/schedule.h"
#include "core/ai/traffic/think.h"
#include "core/base/trig.h"

namespace lockstep {
namespace {

/// Whether a car has come to the end of a lane that leads nowhere, as on a level with no circuit.
bool has_run_out_of_road(const Route& route, const Car& car, const Surroundings& around) {
  return route.current + 1U == route.tracks.size() &&
         distance_to_line(route, around.tracks, route.current) <
             car.nose + around.tuning.drive.last_metres + around.tuning.drive.stop_short;
}

}  // namespace

Traffic::Traffic(const Sim& sim, const SignalBox& lights, const TrafficSetup& setup,
                 const TrafficTunings& tuning, const RoadTuning& roads, std::uint64_t seed)
    : sim_(sim),
      lights_(lights),
      tuning_(tuning),
      roads_(roads),
      everywhere_(setup.everywhere),
      seed_(seed),
      spawner_(sim.world(), setup, tuning_.population, roads),
      bus_stops_(sim.world(), tuning.stops.reach),
      occupancy_(sim.world()),
      people_(sim, tuning_.yield, roads.bus) {
  if (setup.cars > 0) {
    set_cars(setup.cars);
  }
}

TrafficState& Traffic::ensure_state() {
  return state ? *state : state.emplace(TrafficState{Random::stream(seed_, "traffic")});
}

void Traffic::set_cars(std::uint32_t count) { ensure_state().wanted = std::min(count, most_cars); }

bool Traffic::place_car(VehicleClass type, const Placement& place, std::optional<Vec2> toward,
                        CommandQueue& commands, const std::optional<Errand>& errand) {
  const VehicleSpec& spec = sim_.spec(type);
  const Vec2 forward = direction_of(place.heading);
  const VehicleSize size = size_of(spec, roads_);
  const std::optional<TrackPosition> axle = sim_.world().nearest_lane(
      place.position - forward * (0.5F * spec.wheelbase), forward, tuning_.trouble.off_route);
  if (!axle || !sim_.world().tracks[axle->track].open[size]) {
    return false;
  }
  add_driver(commands.spawn(type, place, true), *axle, false);
  if (errand) {
    ensure_state().drivers.back().errand = errand;
    ensure_state().drivers.back().schedule.reset();
  }
  if (toward) {
    extend_route_toward(ensure_state().drivers.back().route, sim_.world().tracks, size, *toward);
  }
  return true;
}

void Traffic::add_driver(const SpawnVehicle& spawn, TrackPosition axle, bool ambient) {
  TrafficState& traffic = ensure_state();
  const PopulationTuning& population = tuning_.population;
  traffic.drivers.push_back(
      {.id = spawn.id,
       .body = spawn.driver,
       .ambient = ambient,
       .cruise_share = traffic.random.between(population.slowest_share, population.fastest_share),
       .route = route_from(axle)});
  traffic.drivers.back().schedule = first_schedule(spawn.class_, tuning_.stops, traffic.random);
}

void Traffic::decide(const TickContext& context, const NavContext& nav) {
  given_up_.clear();
  if (!state) {
    return;
  }
  survey(*state);
  const Surroundings around{sim_,       sim_.world().tracks, lights_, bus_stops_,
                            tuning_,    occupancy_,          people_, state->random,
                            sim_.tick()};
  spread_fear(*state, around);
  const std::size_t first = context.inputs.size();
  context.inputs.resize(first + cars_.size());
  for (std::size_t index = 0; index < cars_.size(); ++index) {
    Driver& driver = state->drivers[index];
    if (driver.errand) {
      mind_errand(driver, cars_[index], around, state->drivers, astar_);
    }
    BodyInput& order = context.inputs[first + index];
    order.body = driver.body;
    think(driver, cars_[index], around, order.input);
  }
  run_ex_drivers(*state, context, nav);
  clear_left_cars(*state, context);
  keep_count(context.watchers, around, context.commands);
}

[[gnu::flatten]] void Traffic::survey(TrafficState& traffic) {
  const float lane_half_width = 0.5F * roads_.bus.width;
  occupancy_.clear();
  cars_.resize(traffic.drivers.size());
  std::size_t found = 0;
  if (!traffic.drivers.empty()) {
    people_.survey();
  }
  const std::span<Driver> drivers = traffic.drivers;
  // Both lists are in the order of their ids, and drivers still without a car come last.
  for (const Vehicle& vehicle : sim_.state().vehicles) {
    if (found == drivers.size() || drivers[found].id != vehicle.id) {
      occupancy_.add_obstacle(vehicle, sim_, nullptr, lane_half_width);
      continue;
    }
    Driver& driver = drivers[found];
    Car& car = cars_[found++];
    locate(driver, car, vehicle, sim_, tuning_, roads_);
    if (!car.lost) {
      occupancy_.add_legs(driver, car, 0, driver.route.cleared, Presence::driving);
    }
    if (driver.route.wished > driver.route.cleared) {
      occupancy_.add_legs(driver, car, driver.route.cleared + 1U, driver.route.wished,
                          Presence::wishing);
    }
    if (car.astray) {
      occupancy_.add_obstacle(vehicle, sim_, car.lost ? nullptr : &driver, lane_half_width);
    }
  }
  cars_.resize(found);
}

void Traffic::keep_count(std::span<const Vec2> watchers, const Surroundings& around,
                         CommandQueue& commands) {
  const PopulationTuning& population = tuning_.population;
  const TrafficState& traffic = ensure_state();
  std::size_t ambient = 0;
  for (std::size_t index = 0; index < cars_.size(); ++index) {
    const Driver& driver = traffic.drivers[index];
    const float away = nearest_distance(watchers, cars_[index].vehicle->position);
    const bool unseen = away > population.sight;
    const bool unwanted = (!everywhere_ && away > population.despawn) ||
                          (unseen && (ambient >= traffic.wanted ||
                                      has_run_out_of_road(driver.route, cars_[index], around)));
    if (unseen && driver.trouble.stuck && !driver.errand) {
      given_up_.push_back(driver.id);
      commands.push(Despawn{driver.id});
    } else if (driver.ambient && unwanted) {
      commands.push(Despawn{driver.id});
    } else if (driver.ambient) {
      ++ambient;
    }
  }
  if (ambient < traffic.wanted) {
    if (const std::optional<Newcomer> newcomer = spawner_.draw(watchers, around)) {
      add_driver(commands.spawn(newcomer->class_, newcomer->place, true), newcomer->axle, true);
    }
  }
}

void Traffic::check_restored() const {
  if (!state) {
    return;
  }
  bool fits = is_sorted_by_id(state->drivers) && are_valid(state->ex_drivers, sim_);
  for (const Driver& driver : state->drivers) {
    const Vehicle* car = sim_.vehicle(driver.id);
    fits = fits && car != nullptr && car->driver == driver.body &&
           is_valid(driver.route, sim_.world().tracks);
  }
  for (const LeftCar& car : state->left_cars) {
    fits = fits && sim_.vehicle(car.id) != nullptr;
  }
  if (!fits) {
    throw Error("the snapshot's traffic does not fit its vehicles or this build's roads");
  }
}

const Driver* Traffic::driver_of(EntityId car) const {
  return state ? find_by_id(state->drivers, car) : nullptr;
}

std::optional<EntityLabel> Traffic::describe(EntityId body) const {
  const Character* character = state ? sim_.character(body) : nullptr;
  if (const ExDriver* walker = state ? find_by_id(state->ex_drivers, body) : nullptr) {
    const bool is_down = character != nullptr && !character->is_up();
    return EntityLabel{
        kind::traffic, {}, is_down ? label_of(character->condition) : label_of(walker->mode())};
  }
  // A car and its driver get their ids together, so the drivers are in this order too.
  const std::span<const Driver> all = drivers();
  const auto driver = std::partition_point(all.begin(), all.end(),
                                           [&](const Driver& each) { return each.body < body; });
  if (driver != all.end() && driver->body == body) {
    return driver->label();
  }
  return std::nullopt;
}

}  // namespace lockstep
