// What the C emitter's ring costs the game's thread. An item is one entity of an id and ten fields,
// with its share of the tick's hash and of the move into a ring that is full.

#include <benchmark/benchmark.h>
#include <lockstep/trace.h>
#include <malloc.h>

#include <array>
#include <vector>

namespace {

constexpr std::size_t ring_ticks = 600;
constexpr std::size_t ring_bytes = std::size_t{8} << 20U;

struct Unit {
  std::uint32_t id;
  float x, y, z, heading, speed, cooldown;
  std::int32_t health, ammo;
  std::uint32_t target;
  bool is_moving;
};

using FieldNames = std::array<const char*, 10>;
constexpr FieldNames literal_names{"x",        "y",      "z",    "heading", "speed",
                                   "cooldown", "health", "ammo", "target",  "is_moving"};

std::vector<Unit> make_units(std::int64_t count) {
  std::vector<Unit> units;
  for (std::uint32_t id = 0; id < count; ++id) {
    const auto real = static_cast<float>(id);
    units.push_back({id, real * 1.7F, 0.0F, -real, real / 9, static_cast<float>(id % 3), 0.25F, 100,
                     30, id / 2, id % 3 != 0});
  }
  return units;
}

/// It is inlined, so the compiler sees names that are constants as it would see literals.
[[gnu::always_inline]] inline void emit_tick(LockstepTrace* trace, std::int64_t tick,
                                             const std::vector<Unit>& units,
                                             const FieldNames& names) {
  lockstep_begin_tick(trace, tick);
  lockstep_begin_list(trace, "units");
  for (const Unit& unit : units) {
    lockstep_begin_entity(trace, unit.id);
    lockstep_float(trace, names[0], unit.x);
    lockstep_float(trace, names[1], unit.y);
    lockstep_float(trace, names[2], unit.z);
    lockstep_float(trace, names[3], unit.heading);
    lockstep_float(trace, names[4], unit.speed);
    lockstep_float(trace, names[5], unit.cooldown);
    lockstep_int(trace, names[6], unit.health);
    lockstep_int(trace, names[7], unit.ammo);
    lockstep_uint(trace, names[8], unit.target);
    lockstep_bool(trace, names[9], unit.is_moving);
    lockstep_end(trace);
  }
  lockstep_end(trace);
  lockstep_end_tick(trace);
}

[[gnu::noinline]] void emit_with_literals(LockstepTrace* trace, std::int64_t tick,
                                          const std::vector<Unit>& units) {
  emit_tick(trace, tick, units, literal_names);
}

[[gnu::noinline]] void emit_with_variables(LockstepTrace* trace, std::int64_t tick,
                                           const std::vector<Unit>& units) {
  FieldNames names = literal_names;
  benchmark::DoNotOptimize(names);
  emit_tick(trace, tick, units, names);
}

/// A ring that has wrapped. The benchmark's argument is the number of entities.
struct FullRing {
  explicit FullRing(const benchmark::State& state) : units(make_units(state.range(0))) {
    lockstep_open_ring(&trace, "benchmark", 60, ring_ticks, ring_bytes);
    for (; tick <= std::int64_t{ring_ticks}; ++tick) {
      emit_with_literals(&trace, tick, units);
    }
  }
  FullRing(const FullRing&) = delete;
  FullRing& operator=(const FullRing&) = delete;
  ~FullRing() { lockstep_close(&trace); }

  std::vector<Unit> units;
  LockstepTrace trace{};
  std::int64_t tick = 0;
};

void ring_entity(benchmark::State& state, decltype(emit_with_literals) emit) {
  FullRing ring(state);
  for ([[maybe_unused]] const auto pass : state) {
    emit(&ring.trace, ring.tick++, ring.units);
  }
  if (lockstep_error(&ring.trace) != nullptr || lockstep_dropped_ticks(&ring.trace) > 0) {
    state.SkipWithError("the ring did not keep its ticks");
  }
  state.counters["per_entity"] = {
      static_cast<double>(state.range(0)),
      benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}
BENCHMARK_CAPTURE(ring_entity, literal_names, emit_with_literals)->Arg(10)->Arg(100)->Arg(1000);
BENCHMARK_CAPTURE(ring_entity, variable_names, emit_with_variables)->Arg(100);

void ring_copy(benchmark::State& state) {
  // A game copies once, into fresh pages, so glibc must not reuse the last copy's.
  mallopt(M_MMAP_THRESHOLD, 1 << 20);  // NOLINT(concurrency-mt-unsafe)
  const FullRing ring(state);
  for ([[maybe_unused]] const auto pass : state) {
    LockstepCopy copy;
    lockstep_copy_ring(&ring.trace, ring.tick, &copy);
    benchmark::DoNotOptimize(copy);
    lockstep_free_copy(&copy);
  }
}
BENCHMARK(ring_copy)->Arg(100)->Unit(benchmark::kMillisecond);

void ring_write(benchmark::State& state) {
  const FullRing ring(state);
  LockstepCopy copy;
  lockstep_copy_ring(&ring.trace, ring.tick, &copy);
  for ([[maybe_unused]] const auto pass : state) {
    char* text = lockstep_write_memory(&copy, nullptr);
    benchmark::DoNotOptimize(text);
    std::free(text);
  }
  lockstep_free_copy(&copy);
}
BENCHMARK(ring_write)->Arg(100)->Unit(benchmark::kMillisecond);

}  // namespace
