#pragma once

// Helpers for tests that run the city and inspect the result.

#include <algorithm>
#include <functional>

#include "core/city/players/script.h"
#include "replayer/metrics/metrics.h"
#include "replayer/metrics/stored_summary.h"

namespace lockstep {

/// The keys of a `CitySetup` in one plain struct, so that a test can use designated initialisers.
struct TestSetup {
  Level level;
  traffic::TrafficSetup traffic;
  crowd::CrowdSetup crowd;
  bool police = false;
  std::vector<roster::PlayerSetup> players;
  std::vector<Vec2> viewers;
  std::vector<traffic::SpawnCar> vehicles;
  std::vector<SpawnDummy> dummies;
  std::vector<chasers::SpawnChaser> chasers;
  std::vector<crowd::SpawnPedestrian> pedestrians;
  std::vector<alife::FactionKeys> factions;
  std::vector<alife::SpawnSoldier> soldiers;
  std::vector<TimedCommand> commands;
  std::optional<SetClock> clock;
  alife::Playbook playbook = alife::standard_playbook();

  [[nodiscard]] CitySetup build() const {
    CitySetup setup;
    static_cast<OwnSetup&>(setup) = {level, clock, viewers, dummies, commands};
    setup.traffic = traffic;
    setup.crowd = crowd;
    setup.police = police;
    setup.players = players;
    setup.vehicles = vehicles;
    setup.chasers = chasers;
    setup.pedestrians = pedestrians;
    setup.factions = factions;
    setup.soldiers = soldiers;
    setup.playbook = playbook;
    return setup;
  }
};

/// Runs the city with its script, and keeps the events and the metrics.
class CityRun {
 public:
  explicit CityRun(const TestSetup& setup, std::uint64_t seed = 1, const CityTuning& tuning = {})
      : city(setup.build(), tuning, seed), script_(city) {
    check_setup(city.setup());
    look();
  }

  void run(
      double seconds, const std::function<void()>& each_tick = [] {}) {
    for (Tick tick = 0; tick < to_ticks(seconds); ++tick) {
      step({});
      each_tick();
    }
  }

  void step(const std::vector<CityCommand>& commands) {
    TickInput input = script_.next();
    input.commands.insert(input.commands.end(), commands.begin(), commands.end());
    city.step(input);
    look();
  }

  /// Vehicles count from 0 in the order that they appeared.
  [[nodiscard]] const ObservedEntity& car(std::size_t index = 0) const {
    return seen.entities.at(index);
  }

  [[nodiscard]] std::vector<Event> events(const Name& type) const {
    std::vector<Event> found;
    std::copy_if(events_.begin(), events_.end(), std::back_inserter(found),
                 [&](const Event& event) { return event.type == type; });
    return found;
  }

  [[nodiscard]] DefaultFigures traffic() const {
    return default_figures(metrics_.summary(), "traffic");
  }

  City city;
  Observation seen;

 private:
  void look() {
    seen.clear();
    city.observe(seen);
    metrics_.observe(city.sim().tick(), seen);
    events_.insert(events_.end(), seen.events.begin(), seen.events.end());
  }

  CityScript script_;
  Metrics metrics_;
  std::vector<Event> events_;
};

inline traffic::SpawnCar driven(Vec2 at, float heading, float speed = 0.0F,
                                std::optional<Vec2> toward = {},
                                VehicleClass type = VehicleClass::sedan) {
  return {type, at, heading, 0.0F, speed, traffic::DrivenBy::traffic, toward};
}

inline float front_z(const ObservedEntity& car) { return car.position.z + 0.5F * car.length; }

}  // namespace lockstep
