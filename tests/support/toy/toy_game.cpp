#include "tests/support/toy/toy_game.h"

#include <unistd.h>

#include <cfenv>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <limits>
#include <stdexcept>
#include <thread>

#include "core/base/random.h"
#include "core/base/scalar.h"
#include "core/base/tick.h"

namespace lockstep {
namespace {

constexpr std::int8_t full_pedal = 4;
constexpr float track_length = 1e5F;  ///< m either way

struct Drive {
  Tunable<float> accel{2.0F, 0.1F, 10.0F};  ///< m/s²
  Tunable<bool> unused{false};
  LOCKSTEP_FIELDS(accel, unused)
};

struct Tuning {
  Drive drive;
  LOCKSTEP_FIELDS(drive)
};

struct Track {
  float limit = 10.0F;  ///< m/s
  LOCKSTEP_FIELDS(limit)
};

struct Setup {
  Track level;
  std::uint16_t cars = 3;
  bool player = false;
  LOCKSTEP_FIELDS(level, cars, player)
};

struct WiderSetup {
  Track level;
  std::uint16_t cars = 3;
  bool player = false;
  bool rain = false;
  LOCKSTEP_FIELDS(level, cars, player, rain)
};

struct Input {
  std::int8_t pedal = 0;
  LOCKSTEP_FIELDS(pedal)
};

struct WiderInput {
  bool horn = false;
  std::int8_t pedal = 0;
  LOCKSTEP_FIELDS(horn, pedal)
};

struct Car {
  EntityId id{};
  float z = 0.0F;
  float speed = 0.0F;
  LOCKSTEP_FIELDS(id, z, speed)
};

struct World {
  Tick tick = 0;
  std::vector<Car> cars;
  LOCKSTEP_FIELDS(tick, cars)
};

struct Driver {
  EntityId id{};
  Random random;
  float wanted = 0.0F;
  LOCKSTEP_FIELDS(id, random, wanted)
};

struct WiderDriver {
  EntityId id{};
  Random random;
  float wanted = 0.0F;
  float mood = 0.0F;
  LOCKSTEP_FIELDS(id, random, wanted, mood)
};

template <class AnyDriver>
class Toy : public Simulation {
 public:
  Toy(const ToyBuild& build, const RunSpec& spec, const Tuning& tuning)
      : build_(build),
        setup_(from_value<WiderSetup>(decode(spec.setup))),
        input_type_(spec.input_type),
        tuning_(tuning) {
    if (setup_.level.limit <= 0.0F) {
      throw FieldError("level.limit", "the limit must be above 0");
    }
    if (build.only_seed != 0 && build.only_seed != spec.seed) {
      build_.fault_at = build_.nan_at = build_.crash_at = build_.hang_at = 0;
    }
    for (std::uint32_t id = 1; id <= setup_.cars; ++id) {
      world_.cars.push_back({EntityId{id}});
      drivers_.push_back({EntityId{id}, Random::stream(spec.seed, std::to_string(id))});
    }
    if (build.changes_folder) {
      std::filesystem::current_path("/");
    }
    if (static float runs = 0.0F; build.global_state) {
      world_.cars[1].z = runs++;
    }
  }

  void step(ByteView input) override {
    const bool redraw = world_.tick++ % period == 0;
    for (std::size_t index = 0; index < drivers_.size(); ++index) {
      Car& car = world_.cars[index];
      AnyDriver& driver = drivers_[index];
      car.z += car.speed * tick_seconds;
      if (is_player(car)) {
        const auto given =
            input.empty() ? WiderInput{} : from_value<WiderInput>(decode(input_type_, input));
        car.speed += static_cast<float>(given.pedal) * tick_seconds;
        if (build_.gearbox_bug && !input.empty()) {
          shift(given.pedal, driver.wanted, car);
        }
        continue;
      }
      car.speed = approach(car.speed, driver.wanted, tuning_.drive.accel * tick_seconds);
      driver.wanted = redraw ? driver.random.between(1.0F, setup_.level.limit) : driver.wanted;
    }
    if (world_.tick == build_.fault_at) {
      drivers_[1].wanted = drivers_[1].wanted < world_.cars[1].speed ? 50.0F : -5.0F;
    }
    if (world_.tick == build_.nan_at) {
      world_.cars[1].z = std::numeric_limits<float>::quiet_NaN();
    }
    if (world_.tick == build_.crash_at) {
      crash(build_.crash_by);
    }
    if (world_.tick == build_.round_up_at) {
      std::fesetround(FE_UPWARD);
    }
    while (world_.tick == build_.hang_at) {
      pause();
    }
    if (build_.undeclared_state) {
      world_.cars[1].z += 1e-3F * static_cast<float>(++steps_);
    }
    if (build_.chatty) {
      std::puts("stepping");
    }
  }

  void declare_state(Sections& sections) override {
    sections.add("sim.world", world_);
    sections.add("ai.drivers", drivers_);
  }

  void observe(Observation& seen) const override {
    for (const Car& car : world_.cars) {
      const Name kind = is_player(car) ? "player" : "traffic";
      seen.entities.push_back({.id = car.id,
                               .kind = kind,
                               .class_ = index_of(car.id) % 2 == 0 ? "bus" : "sedan",
                               .mode = car.speed > 0.0F    ? "drive"
                                       : build_.other_mode ? "idle"
                                                           : "wait",
                               .position = {static_cast<float>(index_of(car.id)), car.z},
                               .speed = car.speed});
      if (world_.tick % period == period - 1) {
        seen.events.push_back({event_type::junction_crossing, car.id, kind});
      }
    }
    if (build_.roll != 0.0F) {
      const float z = world_.tick < 30 ? 0.0F : build_.roll;
      seen.details.push_back({EntityId{2},
                              ObservedRotation{0.0F, 0.0F, z, std::sqrt(1 - z * z)},
                              3.0F,
                              {{"rpm", 100.0 * world_.tick}}});
    }
  }

 private:
  static constexpr Tick period = 120;

  static void crash(ToyCrash how) {
    switch (how) {
      case ToyCrash::kill: std::raise(SIGKILL); break;
      case ToyCrash::terminate: std::raise(SIGTERM); break;
      case ToyCrash::exit: std::exit(0);  // NOLINT(concurrency-mt-unsafe): the fault under test
      case ToyCrash::leave_helper:
        if (fork() == 0) {  // it outlives the game, and the test's timeout
          std::this_thread::sleep_for(std::chrono::seconds(3));
        }
        _exit(0);
      case ToyCrash::exit_at_once: _exit(0);
      case ToyCrash::exception: throw std::out_of_range("no such wheel");
      case ToyCrash::throw_number: throw 7;  // NOLINT(hicpp-exception-baseclass)
    }
  }

  /// Wears the gearbox. `wear` counts in halves: full brake adds one, and full throttle next adds
  /// another.
  static void shift(std::int8_t pedal, float& wear, Car& car) {
    const float whole = std::floor(wear);
    wear = pedal == -full_pedal ? whole + 0.5F : pedal == full_pedal ? std::ceil(wear) : whole;
    car.z = wear >= 8.0F ? -2.0F * track_length : car.z;
  }

  [[nodiscard]] bool is_player(const Car& car) const {
    return setup_.player && index_of(car.id) == 1;
  }

  ToyBuild build_;
  WiderSetup setup_;
  Type input_type_;
  Tuning tuning_;
  World world_;
  Tick steps_ = 0;
  std::vector<AnyDriver> drivers_;
};

/// Speeds the player's car up to 3 m/s.
class ToyScript : public Script {
 public:
  explicit ToyScript(const ToyBuild& build) : build_(build) {}

  Bytes next_input(const Observation& seen) override {
    if (seen.entities.empty() || seen.entities[0].kind != "player" || seen.entities[0].speed >= 3) {
      return {};
    }
    const std::int8_t pedal = build_.other_script ? 2 : 1;
    return build_.extra_input ? pack(WiderInput{false, pedal}) : pack(Input{pedal});
  }

 private:
  ToyBuild build_;
};

/// Taps the pedal about three times a second.
class ToyRandomPlayer : public Script {
 public:
  explicit ToyRandomPlayer(std::uint64_t seed) : random_(Random::stream(seed, "pedal")) {}

  Bytes next_input(const Observation& /*seen*/) override {
    const auto pedal = static_cast<int>(random_.below(2 * full_pedal + 1)) - full_pedal;
    return random_.below(20) == 0 ? pack(Input{static_cast<std::int8_t>(pedal)}) : Bytes{};
  }

 private:
  Random random_;
};

class ToyInvariants : public InvariantChecker {
 public:
  std::optional<Violation> inspect(const Observation& seen) override {
    for (const ObservedEntity& car : seen.entities) {
      if (std::abs(car.position.z) > track_length) {
        return Violation{"on_track", "a car has left the track"};
      }
    }
    return std::nullopt;
  }
};

class ToyGame : public Game {
 public:
  explicit ToyGame(const ToyBuild& build) : build_(build) {}

  [[nodiscard]] TickRate tick_rate() const override { return {build_.rate}; }

  [[nodiscard]] std::string_view name() const override {
    return build_.other_name ? "other toy" : "toy";
  }
  [[nodiscard]] std::vector<TuningEntry> tuning(const TuningOverrides& overrides) const override {
    return list_tuning(resolve(overrides));
  }
  [[nodiscard]] Document read_setup(const Value& keys) const override {
    return build_.extra_setup ? to_document(from_value<WiderSetup>(keys))
                              : to_document(from_value<Setup>(keys));
  }
  [[nodiscard]] Type setup_type() const override {
    return build_.extra_setup ? type_of<WiderSetup>() : type_of<Setup>();
  }
  [[nodiscard]] Type input_type() const override {
    return build_.extra_input ? type_of<WiderInput>() : type_of<Input>();
  }
  [[nodiscard]] std::unique_ptr<Simulation> start(const RunSpec& spec) const override {
    if (build_.extra_state) {
      return std::make_unique<Toy<WiderDriver>>(build_, spec, resolve(spec.overrides));
    }
    return std::make_unique<Toy<Driver>>(build_, spec, resolve(spec.overrides));
  }
  [[nodiscard]] std::unique_ptr<Script> script(const Simulation& /*run*/) const override {
    return std::make_unique<ToyScript>(build_);
  }
  [[nodiscard]] std::unique_ptr<Script> random_players(const Simulation& /*run*/,
                                                       std::uint64_t seed) const override {
    return build_.extra_input ? nullptr : std::make_unique<ToyRandomPlayer>(seed);
  }
  [[nodiscard]] std::unique_ptr<InvariantChecker> invariant_checker(
      const Simulation& /*run*/) const override {
    return std::make_unique<ToyInvariants>();
  }

 private:
  [[nodiscard]] Tuning resolve(TuningOverrides overrides) const {
    if (build_.other_default) {
      overrides.emplace("drive.accel", 2.5);
    }
    return resolve_tuning<Tuning>(overrides);
  }

  ToyBuild build_;
};

}  // namespace

std::unique_ptr<Game> make_toy_game(ToyBuild build) { return std::make_unique<ToyGame>(build); }

}  // namespace lockstep
