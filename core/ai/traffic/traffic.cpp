#include "core/ai/traffic/traffic.h"

#include <algorithm>

#include "core/ai/traffic/driver/decision.h"
#include "core/ai/traffic/driver/think.h"
#include "core/ai/traffic/lanes/overtaking.h"
#include "core/ai/traffic/perception/prefetch.h"
#include "core/ai/traffic/routing/planning.h"
#include "core/ai/traffic/stops/kerb_stops.h"
#include "core/base/count_limit.h"
#include "core/base/text.h"
#include "core/base/trig.h"

namespace lockstep::traffic {

void TrafficDirector::check_setup(const Setup& setup) {
  check_count(setup.vehicles.size(), max_list_size, "vehicles");
  check_range(setup.traffic.cars, 0.0, max_cars, "traffic.cars");
  check_count(setup.traffic.lines.size(), max_bus_lines, "traffic.lines");
  for (std::size_t index = 0; index < setup.traffic.lines.size(); ++index) {
    check_line(setup.traffic.lines[index], item_path("traffic.lines", index));
  }
}

TrafficDirector::TrafficDirector(const DirectorServices& services, const Setup& setup,
                                 const Tuning& tuning)
    : sim_(services.nav.sim),
      nav_(services.nav),
      tuning_(tuning),
      roads_(services.tuning.roads),
      everywhere_(setup.traffic.everywhere),
      seed_(services.seed),
      lights_(sim_.world().signals),
      spawner_(sim_.world(), setup.traffic, tuning.traffic, roads_),
      bus_stops_(sim_.world(), tuning.stops.reach),
      bus_lines_(setup.traffic.lines, sim_.world(), bus_stops_,
                 waiting_length(sim_.spec(VehicleClass::bus).length, tuning.drive)),
      has_priority_(std::ranges::any_of(sim_.world().tracks.turns(), &Track::prevails)),
      occupancy_(sim_.world()),
      people_(sim_, tuning.yield, roads_.bus) {
  if (bus_lines_.size() > 0) {
    ensure_state().trips.resize(bus_lines_.size());
  }
  if (setup.traffic.cars == 0) {
    return;
  }
  if (!spawner_.has_lanes()) {
    throw FieldError("traffic.cars",
                     "the level has no lane that a car could appear on and drive safely");
  }
  set_cars(setup.traffic.cars);
}

TrafficState& TrafficDirector::ensure_state() {
  return state ? *state : state.emplace(TrafficState{Random::stream(seed_, "traffic")});
}

void TrafficDirector::set_cars(std::uint32_t count) {
  ensure_state().wanted = std::min(count, max_cars);
  state->due.clear();
}

std::optional<TrackPosition> TrafficDirector::lane_under(VehicleClass type,
                                                         const Placement& place) const {
  const VehicleSpec& spec = sim_.spec(type);
  const Vec2 forward = direction_of(place.heading);
  const VehicleSize size = size_of(spec, roads_);
  const std::optional<TrackPosition> axle = sim_.world().nearest_lane(
      place.position - forward * (0.5F * spec.wheelbase), forward, tuning_.trouble.off_route);
  return axle && sim_.world().tracks[axle->track].open[size] ? axle : std::nullopt;
}

bool TrafficDirector::place_car(VehicleClass type, const Placement& place,
                                std::optional<Vec2> toward, CommandQueue& commands,
                                const std::optional<Errand>& errand) {
  const std::optional<TrackPosition> axle = lane_under(type, place);
  if (!axle) {
    return false;
  }
  const SpawnVehicle spawn = commands.spawn(type, place, true);
  Driver& driver = add_driver(spawn, *axle, ensure_state().random.keyed(index_of(spawn.id)));
  driver.ambient = false;
  driver.toward = toward;
  if (errand) {
    driver.errand = errand;
    driver.schedule.reset();
  }
  return true;
}

Driver& TrafficDirector::add_driver(const SpawnVehicle& spawn, TrackPosition axle, Random dice) {
  const PopulationTuning& population = tuning_.traffic;
  // Until its first decision it rolls straight on.
  const Vec2 forward = direction_of(spawn.place.heading);
  const Vec2 aim = spawn.place.position + forward * tuning_.drive.least_lookahead;
  return ensure_state().drivers.emplace_back(Driver{
      .id = spawn.id,
      .body = spawn.driver,
      .dice = dice,
      .cruise_share =
          dice.keyed(choice::cruise).between(population.slowest_share, population.fastest_share),
      .plan = {.aim = aim, .aim_drift = forward},
      .route = route_from(axle),
      .schedule = first_schedule(spawn.class_, tuning_.stops, dice)});
}

void TrafficDirector::decide(const TickContext& tick) {
  stuck_removals_.clear();
  if (!state) {
    return;
  }
  const Tick period = std::max(to_ticks(tuning_.drive.decision_period), Tick{1});
  const TrafficContext context{
      sim_,    sim_.world().tracks, lights_, bus_stops_,     bus_lines_,  tuning_, occupancy_,
      people_, state->random,       astar_,  tick.ai_events, sim_.tick(), period};
  scare_drivers(*state, context);
  // All decide at the same ticks, so that the cars are indexed once for all of them. Those
  // follow the round times, at which most scripts spawn cars and switch lights.
  const bool decides = context.now % period == 1 % period;
  if (decides) {
    run_decisions(*state, context);
  }
  std::span<Driver> seated = state->drivers;
  while (!seated.empty() && sim_.vehicle(seated.back().id) == nullptr) {
    seated = seated.first(seated.size() - 1);  // its car is yet to be spawned
  }
  think(seated, decides, sim_, tuning_.drive, tick.inputs);
  run_ex_drivers(*state, tick);
  despawn_abandoned_cars(*state, tick);
  if (decides) {
    update_population(tick, context);
  } else {
    despawn_far_cars(seated, tick);
  }
  spawn_due_car(*state, tick);
}

void TrafficDirector::run_decisions(TrafficState& traffic, const TrafficContext& context) {
  index_vehicles(traffic, context);
  for (std::size_t index = 0; index < cars_.size(); ++index) {
    prefetch_roads(traffic.drivers, index, context);
    traffic::decide(traffic.drivers[index], cars_[index], context);
  }
}

[[gnu::flatten]] void TrafficDirector::index_vehicles(TrafficState& traffic,
                                                      const TrafficContext& context) {
  occupancy_.clear();
  cars_.resize(traffic.drivers.size());
  std::size_t found = 0;
  if (!traffic.drivers.empty() || traffic.wanted > 0) {
    people_.rebuild();
  }
  const std::span<Driver> drivers = traffic.drivers;
  // Both lists are sorted by id, and drivers whose cars are yet to be spawned come last.
  for (const Vehicle& vehicle : sim_.state().vehicles) {
    if (found == drivers.size() || drivers[found].id != vehicle.id) {
      occupancy_.add_obstacle(vehicle, sim_, nullptr);
      continue;
    }
    prefetch_roads(drivers, found, context);
    Driver& driver = drivers[found];
    Car& car = cars_[found++];
    locate(driver, car, vehicle, context);
    update_route(driver, car, context, drivers);
    if (driver.is_parked()) {
      occupancy_.add_obstacle(vehicle, sim_, nullptr);
      continue;
    }
    if (!car.lost) {
      occupancy_.add_legs(driver, car, 0, driver.route.cleared, Presence::driving);
    }
    if (driver.route.wished > driver.route.cleared) {
      occupancy_.add_legs(driver, car, driver.route.cleared + 1U, driver.route.wished,
                          Presence::wishing);
    }
    if ((has_priority_ || car.size == VehicleSize::bus) && !car.lost) {
      occupancy_.add_intentions(driver, car, lights_, sim_.tick());
    }
    if (driver.overtaking) {
      reserve_way_round(driver, car, sim_.world().tracks, occupancy_);
    } else if (car.off_line || driver.route.offset != 0.0F) {
      occupancy_.add_obstacle(vehicle, sim_, car.lost ? nullptr : &driver);
    }
  }
  cars_.resize(found);
}

// GCOVR_EXCL_START: refuses a snapshot that does not fit
void TrafficDirector::check_restored() {
  if (!state) {
    return;
  }
  check_range(state->wanted, 0.0, max_cars, "ai.traffic.wanted");
  const auto is_bus_stop = [&](std::optional<std::uint32_t> stop) {
    return !stop || *stop < bus_stops_.size();
  };
  bool fits = state->trips.size() == bus_lines_.size() && is_sorted_by_id(state->drivers) &&
              are_valid(state->ex_drivers, sim_);
  for (const Driver& driver : state->drivers) {
    const Vehicle* car = sim_.vehicle(driver.id);
    fits =
        fits && car != nullptr && car->driver == driver.body &&
        is_valid(driver.route, sim_.world().tracks) &&
        std::ranges::all_of(driver.after,
                            [&](const Predecessor& each) {
                              return index_of(each.turn) < sim_.world().tracks.all.size();
                            }) &&
        (!driver.trip || (driver.trip->line < bus_lines_.size() &&
                          driver.trip->call < bus_lines_[driver.trip->line].calls.size())) &&
        (!driver.schedule || (is_bus_stop(driver.schedule->last_served) &&
                              is_bus_stop(driver.schedule->stop.value_or(KerbStop{}).bus_stop))) &&
        (driver.route.slope > 0.0F || (driver.route.offset == 0.0F && !driver.overtaking));
  }
  for (const CarSpawn& car : state->due) {
    fits = fits && is_valid(route_from(car.axle), sim_.world().tracks);
  }
  for (const AbandonedCar& car : state->left_cars) {
    fits = fits && sim_.vehicle(car.id) != nullptr;
  }
  if (!fits) {
    throw Error("the snapshot's traffic does not fit its vehicles or this build's roads");
  }
}
// GCOVR_EXCL_STOP

const Driver* TrafficDirector::driver_of(EntityId car) const {
  return state ? find_by_id(state->drivers, car) : nullptr;
}

std::optional<EntityLabel> TrafficDirector::describe(EntityId body) const {
  const Character* character = state ? sim_.character(body) : nullptr;
  if (const ExDriver* walker = state ? find_by_id(state->ex_drivers, body) : nullptr) {
    const bool is_down = character != nullptr && !character->is_up();
    return EntityLabel{kind::traffic,
                       {},
                       is_down ? label_of(character->condition) : label_of(walker->mode()),
                       CivilStatus::bystander};
  }
  // A car and its driver get their ids together, so the drivers are sorted by body too.
  const std::span<const Driver> all = drivers();
  const auto driver = std::partition_point(all.begin(), all.end(),
                                           [&](const Driver& each) { return each.body < body; });
  if (driver != all.end() && driver->body == body) {
    return driver->label();
  }
  return std::nullopt;
}

void TrafficDirector::add_names(ObservedNames& names, const Setup& setup) {
  names.events.add({arrived_event.view(), bus_stop_event.view()});
  for (const BusLineSetup& line : setup.traffic.lines) {
    names.details.add({line.name.view()});
  }
  names.details.add({"no_open_lane_that_way", "no_signals"});
  names.kinds.add({kind::traffic.view()});
  names.modes.add_enums<DriverMode, ExDriverMode>();
}

}  // namespace lockstep::traffic
