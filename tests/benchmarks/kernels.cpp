// The hot kernels of a tick, on a grid with its traffic under way. An item is one car.

#include <benchmark/benchmark.h>

#include <map>

#include "core/city/city.h"
#include "core/contract/hasher.h"
#include "core/sim/vehicles/vehicle_step.h"

namespace lockstep {
namespace {

/// The benchmark's argument is the number of cars. The run is made once, and goes on from there.
City& city_for(const benchmark::State& state) {
  static std::map<std::int64_t, std::unique_ptr<City>> cities;
  std::unique_ptr<City>& city = cities[state.range(0)];
  if (!city) {
    const auto cars = static_cast<std::uint32_t>(state.range(0));
    const Level level = cars > 100 ? Level{.grid = 20, .block = 150.0F, .lanes = 2}
                                   : Level{.grid = 8, .block = 100.0F, .lanes = 1};
    CitySetup setup;
    setup.level = level;
    setup.traffic = {.cars = cars, .everywhere = true};
    city = std::make_unique<City>(setup, CityTuning{}, 1);
    for (Tick tick = 0; tick < to_ticks(40.0); ++tick) {
      city->step(TickInput{});
    }
  }
  return *city;
}

template <class Kernel>
void repeat(benchmark::State& state, Kernel&& kernel) {
  for ([[maybe_unused]] const auto each : state) {
    kernel();
    benchmark::ClobberMemory();
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

void whole_step(benchmark::State& state) {
  City& city = city_for(state);
  repeat(state, [&] { city.step(TickInput{}); });
}

void move_vehicles(benchmark::State& state) {
  const City& city = city_for(state);
  Sim sim = city.sim();
  std::vector<Input> controls(sim.state().vehicles.size());
  for (const BodyInput& each : city.last_inputs()) {
    controls[sim.vehicle(sim.character(each.id)->vehicle) - sim.state().vehicles.data()] =
        each.input;
  }
  // The copy is counted too. Without it the cars would leave the roads.
  repeat(state, [&] {
    sim.state().vehicles = city.sim().state().vehicles;
    step_vehicles(sim, controls);
  });
}

void find_neighbours(benchmark::State& state) {
  Sim sim = city_for(state).sim();
  repeat(state, [&] {
    sim.index_vehicles();
    for (const Vehicle& car : sim.state().vehicles) {
      sim.vehicles_near(bounds_of(sim.box_of(car)),
                        [](const Vehicle& other) { benchmark::DoNotOptimize(other.id); });
    }
  });
}

void observe_cars(benchmark::State& state) {
  const City& city = city_for(state);
  Observation observation;
  repeat(state, [&] {
    observation.clear();
    city.observe(observation);
  });
}

void observe_and_hash(benchmark::State& state) {
  Hasher hasher(city_for(state));
  repeat(state, [&] { benchmark::DoNotOptimize(hasher.update()); });
}

BENCHMARK(whole_step)->Arg(40)->Arg(1000);
BENCHMARK(move_vehicles)->Arg(40)->Arg(1000);
BENCHMARK(find_neighbours)->Arg(40)->Arg(1000);
BENCHMARK(observe_cars)->Arg(40)->Arg(1000);
BENCHMARK(observe_and_hash)->Arg(40)->Arg(1000);

}  // namespace
}  // namespace lockstep
