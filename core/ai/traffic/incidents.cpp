// The traffic director's handling of incidents: scares, drivers who lose their cars, and abandoned
// cars.

#include <algorithm>

#include "core/ai/traffic/driver/panic.h"
#include "core/ai/traffic/traffic.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep::traffic {
namespace {

/// Returns whether an event can leave a driver without its car.
bool may_separate_driver(const SimEvent& event) {
  switch (event.type) {
    case SimEventType::despawn:
    case SimEventType::refused:
    case SimEventType::placed:
    case SimEventType::went_indoors:
    case SimEventType::got_out:
    case SimEventType::bailed_out:
    case SimEventType::put_out:
    case SimEventType::death: return true;
    default: return false;
  }
}

}  // namespace

void TrafficDirector::scare_drivers(TrafficState& traffic, const TrafficContext& context) {
  for (const SimEvent& event : sim_.state().events) {
    const bool bang = event.is_loud_shot();
    if (bang) {
      scare_around(event.end, traffic, context);
    }
    if (bang || event.type == SimEventType::blast) {
      scare_around(event.position, traffic, context);
    } else if (event.type == SimEventType::hit && is_item_cause(event.cause)) {
      // The hit may be on the car or on its driver.
      const Character* body = sim_.character(event.subject);
      if (Driver* driver =
              find_by_id(traffic.drivers, body != nullptr ? body->vehicle : event.subject)) {
        const Pose attacker = sim_.pose_of(event.other).value_or(Pose{event.position});
        scare(*driver, *sim_.vehicle(driver->id), attacker.position, context);
      }
    }
  }
}

void TrafficDirector::scare_around(Vec2 source, TrafficState& traffic,
                                   const TrafficContext& context) {
  const ScareTuning& tuning = tuning_.scare;
  for (Driver& driver : traffic.drivers) {
    const Vehicle* car = sim_.vehicle(driver.id);
    if (car != nullptr && within(closest_point(sim_.box_of(*car), source), source, tuning.reach)) {
      scare(driver, *car, source, context);
    }
  }
  for (ExDriver& each : traffic.ex_drivers) {
    const std::optional<CharacterMotion>& foot = sim_.character(each.id)->foot;
    if (foot && within(foot->position, source, tuning.reach)) {
      each.threat = EntityId::none;
      each.danger = source;
      each.to_flee = to_ticks(tuning.flee);
    }
  }
}

void TrafficDirector::post_step() {
  lights_.drop_expired(sim_.tick());
  if (!state || std::ranges::none_of(sim_.state().events, may_separate_driver)) {
    return;
  }
  TrafficState& traffic = *state;
  const auto is_at_its_wheel = [&](const Driver& driver) {
    const Vehicle* car = sim_.vehicle(driver.id);
    return car != nullptr && car->driver == driver.body && !sim_.character(driver.body)->is_dead();
  };
  for (const Driver& driver : traffic.drivers) {
    if (const Vehicle* car = sim_.vehicle(driver.id); car != nullptr && !is_at_its_wheel(driver)) {
      separate_from_car(driver, *car, traffic);
    }
  }
  std::erase_if(traffic.drivers, [&](const Driver& driver) { return !is_at_its_wheel(driver); });
}

void TrafficDirector::separate_from_car(const Driver& driver, const Vehicle& car,
                                        TrafficState& traffic) {
  if (sim_.character(driver.body) != nullptr) {
    adopt_ex_driver(driver.body, car,
                    driver.fright ? std::optional(driver.fright->source) : std::nullopt);
  }
  traffic.left_cars.push_back({car.id, driver.leaving && driver.trouble.stuck});
}

void TrafficDirector::adopt_ex_driver(EntityId body, const Vehicle& car,
                                      std::optional<Vec2> fright) {
  ExDriver walker{.id = body, .danger = fright.value_or(car.position), .way = -car.forward};
  if (car.fire || car.is_wrecked()) {
    walker.threat = car.id;
  }
  for (const SimEvent& event : sim_.state().events) {
    if (event.type == SimEventType::put_out && event.subject == body) {
      walker.threat = event.other;
    }
  }
  if (fright || walker.threat != EntityId::none) {
    walker.to_flee = to_ticks(tuning_.scare.flee);
  }
  sim_.forget_if_gone(walker.threat);
  std::vector<ExDriver>& walkers = ensure_state().ex_drivers;
  walkers.insert(std::ranges::upper_bound(walkers, body, {}, &ExDriver::id), walker);
}

void TrafficDirector::run_ex_drivers(TrafficState& traffic, const TickContext& tick) {
  for (ExDriver& each : traffic.ex_drivers) {
    const Character& body = *sim_.character(each.id);
    const bool done = each.to_flee == 0 || body.is_dead();
    // A dead driver in its seat despawns with the car.
    if (body.is_indoors() ||
        (done && body.foot &&
         nearest_distance(tick.watchers, body.foot->position) > tuning_.traffic.sight)) {
      tick.commands.push(Despawn{each.id});
    } else {
      tick.inputs.push_back({each.id, think(each, body, tuning_.scare, nav_)});
    }
  }
}

void TrafficDirector::despawn_abandoned_cars(TrafficState& traffic, const TickContext& tick) {
  const PopulationTuning& population = tuning_.traffic;
  const auto is_alive = [&](EntityId id) {
    return id != EntityId::none && !sim_.character(id)->is_dead();
  };
  for (AbandonedCar& left : traffic.left_cars) {
    const Vehicle& car = *sim_.vehicle(left.id);
    if (is_alive(car.driver)) {
      left.stuck = false;
      continue;
    }
    const bool is_derelict = left.stuck || car.is_wrecked() || car.driver != EntityId::none;
    const float far = is_derelict ? population.sight : population.despawn;
    if (nearest_distance(tick.watchers, car.position) > far &&
        std::ranges::none_of(occupants_of(sim_, car), is_alive)) {
      tick.commands.push(Despawn{car.id});
      if (left.stuck) {
        stuck_removals_.push_back(car.id);
      }
    }
  }
}

}  // namespace lockstep::traffic
