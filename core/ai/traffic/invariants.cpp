// The invariant of the traffic that a sweep checks: no car is held for ever.

#include <map>

#include "core/ai/traffic/traffic.h"

namespace lockstep::traffic {

namespace {

// These judge the traffic and do not shape it, so they are not tuning.
constexpr Tick max_standstill = 300 * ticks_per_second;  ///< several cycles of any lights
constexpr float min_progress = 2.0F;                     ///< m

/// Where a car has been standing, and since when.
struct Standstill {
  Vec2 position;
  Tick since = 0;
};

/// Returns whether a car may stand for ever: on an errand, which can end anywhere; once it is stuck
/// and waits to be out of sight; or while any lights are switched by hand.
bool may_stand(const Driver& driver, const TrafficLights& lights) {
  return driver.errand || driver.trouble.stuck || !lights.overrides.empty();
}

}  // namespace

InvariantCheck TrafficDirector::make_invariant_check() const {
  return [this, cars = std::map<EntityId, Standstill>()](const ReportViolation& report) mutable {
    const Tick now = sim_.tick();
    for (const SimEvent& event : sim_.state().events) {
      if (event.type == SimEventType::placed || event.type == SimEventType::despawn) {
        cars.erase(event.subject);
      }
    }
    for (const Driver& driver : drivers()) {
      const Vehicle* car = sim_.vehicle(driver.id);
      if (car == nullptr) {
        continue;  // the city reports that as a missing entity
      }
      const Standstill fresh{car->position, now};
      Standstill& stand = cars.try_emplace(driver.id, fresh).first->second;
      if (may_stand(driver, lights_) || !within(car->position, stand.position, min_progress)) {
        stand = fresh;
      } else if (now > stand.since + max_standstill) {
        report("held", driver.id,
               "has stood for five minutes, in mode " + std::string(name_of(driver.mode)));
      }
    }
  };
}

}  // namespace lockstep::traffic
