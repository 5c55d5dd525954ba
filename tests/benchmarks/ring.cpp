// What the black box costs the game's thread. The argument is the number of entities.

#include <benchmark/benchmark.h>
#include <lockstep/recording.h>

#include <unordered_map>

namespace lockstep {
namespace {

struct Unit {
  std::uint32_t id = 0;
  float x = 0.0F;
  float z = 0.0F;
  float heading = 0.0F;
  float speed = 0.0F;
  float health = 100.0F;
  std::uint32_t target = 0;
  std::int32_t ammo = 30;
  std::uint32_t cooldown = 0;
  std::uint32_t team = 0;
  LOCKSTEP_FIELDS(id, x, z, heading, speed, health, target, ammo, cooldown, team)
};

using UnitList = std::vector<Unit>;
using UnitMap = std::unordered_map<std::uint32_t, Unit>;

const Unit& unit_in(const Unit& unit) { return unit; }
const Unit& unit_in(const UnitMap::value_type& entry) { return entry.second; }
void add(UnitList& units, const Unit& unit) { units.push_back(unit); }
void add(UnitMap& units, const Unit& unit) { units.emplace(unit.id, unit); }

template <class Units>
struct Army {
  Units units;
  LOCKSTEP_FIELDS(units)
};

template <class Units, bool IsObserved>
struct ArmyRules {
  static constexpr std::string_view name = "army";
  using Input = std::uint32_t;

  static Army<Units> start(std::uint64_t count) {
    Army<Units> army;
    Random random = Random::stream(1, "army");
    for (std::uint32_t id = 1; id <= count; ++id) {
      add(army.units, {id, random.between(0.0F, 1e3F), random.between(0.0F, 1e3F)});
    }
    return army;
  }

  static void advance(Army<Units>& /*army*/, Input /*input*/) {}

  static void observe(const Army<Units>& army, Observation& seen) {
    if (!IsObserved) {
      return;
    }
    constexpr Name kind = "soldier";
    for (const auto& item : army.units) {
      const Unit& unit = unit_in(item);
      seen.entities.push_back({.id = EntityId{unit.id},
                               .kind = kind,
                               .position = {unit.x, unit.z},
                               .heading = unit.heading,
                               .speed = unit.speed,
                               .health = unit.health});
    }
  }
};

using StateOnly = ArmyRules<UnitList, false>;
using Observed = ArmyRules<UnitList, true>;
using ObservedHashMap = ArmyRules<UnitMap, true>;

void report_per_entity(benchmark::State& state) {
  state.counters["per_entity"] = {
      static_cast<double>(state.range(0)),
      benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

/// Runs `tick` until every page of the ring is in use, and then times it.
void measure(benchmark::State& state, RingRecorder& ring, auto tick) {
  for (auto left = RingOptions{}.bytes / (state.range(0) * sizeof(Unit)); left > 0; --left) {
    tick();
  }
  for ([[maybe_unused]] auto each : state) {
    tick();
  }
  if (!ring.status().ok()) {
    state.SkipWithError(ring.status().message());
  }
  report_per_entity(state);
}

/// The part of `record` that is the game's own code.
void observe(benchmark::State& state) {
  const auto army = Observed::start(state.range(0));
  Observation seen;
  for ([[maybe_unused]] auto each : state) {
    seen.clear();
    Observed::observe(army, seen);
    benchmark::ClobberMemory();
  }
  report_per_entity(state);
}

template <class Rules>
void record(benchmark::State& state) {
  auto army = Rules::start(state.range(0));
  LiveRingCapture<Rules> ring(army, {}, state.range(0));
  measure(state, ring, [&] { ring.record(1); });
}

/// The game's own step is empty, so this is `record` with the check for a rewind.
void step(benchmark::State& state) {
  const GameOf<Observed> game;
  const RunSpec spec = detail::spec_of<Observed>(state.range(0), {}, {});
  const auto simulation = game.start(spec);
  RingCapture ring(game, spec, *simulation);
  measure(state, ring, [&] { ring.step({}); });
}

/// The copy of a full ring. The CPU time is that of the game's thread.
void save(benchmark::State& state) {
  auto army = Observed::start(state.range(0));
  LiveRingCapture<Observed> ring(army, {}, state.range(0));
  while (ring.oldest_tick() == 0U) {
    ring.record(1);
  }
  for ([[maybe_unused]] auto each : state) {
    benchmark::DoNotOptimize(ring.save_to_memory().wait().ok());
  }
}

/// Another process's work only ever adds time, so the best run says the most.
void best_of_many(benchmark::internal::Benchmark* runs) {
  runs->Arg(100)->Arg(1000)->Arg(10000)->MinTime(0.02)->Repetitions(15)->ReportAggregatesOnly();
  runs->ComputeStatistics("best", [](const auto& times) { return std::ranges::min(times); });
}

BENCHMARK_TEMPLATE(record, StateOnly)->Apply(best_of_many);
BENCHMARK_TEMPLATE(record, Observed)->Apply(best_of_many);
BENCHMARK_TEMPLATE(record, ObservedHashMap)->Apply(best_of_many);
BENCHMARK(observe)->Apply(best_of_many);
BENCHMARK(step)->Apply(best_of_many);
BENCHMARK(save)->Arg(1000)->Iterations(5)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lockstep
