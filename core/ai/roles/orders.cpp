// The director's side of missions and of drivers' schedules: who takes an order, and how a driver
// leaves the traffic for it and returns.

#include "core/ai/roles/roles.h"
#include "core/ai/toolkit/spawn_places.h"

namespace lockstep::roles {
namespace {

constexpr float rejoin_reach = 500.0F;  // m in which a lent driver looks for a lane
constexpr float rejoin_ahead = 15.0F;   // m along that lane that it heads for

template <class Command>
Mission mission_of(const Command& command, MissionVerb verb, Tick now) {
  return {.actor = command.id,
          .verb = verb,
          .target = command.target,
          .began = now,
          .ends = command.seconds ? std::optional(now + to_ticks(*command.seconds)) : std::nullopt,
          .lose_beyond = command.lose_beyond};
}

/// Returns the errand of a driver's active entry, or else its own.
traffic::Errand scheduled_errand(const DriverActor& driver) {
  const Routine& rounds = *driver.rounds;
  if (!rounds.hour) {
    return driver.own;
  }
  return {.places = rounds.places(),
          .loops = rounds.activity() == Activity::patrol,
          .speed_share = driver.own.speed_share};
}

Input drive_to_a_lane(DriverActor& driver, const Vehicle& car, const RoleContext& context) {
  const Sim& sim = context.nav.sim;
  if (car.fire || car.is_wrecked()) {
    Input input = brake_to_stop(car, sim);
    input.action = Action::get_out;
    return input;
  }
  if (!driver.rejoins_at || within(car.position, driver.rejoins_at->at, 0.5F * rejoin_ahead)) {
    const auto lane = sim.world().nearest_lane(car.position, {}, rejoin_reach);
    driver.rejoins_at =
        lane ? std::optional(
                   place_on(sim.world().tracks[lane->track], lane->along + rejoin_ahead).feet())
             : std::nullopt;
  }
  return drive_to(driver.drive, car, {driver.rejoins_at.value_or(Point3{car.position, car.y})},
                  {.speed_share = context.rounds.drive_share}, context.nav);
}

}  // namespace

Name RoleDirector::execute(const Escort& command, const TickContext& tick) {
  Mission mission = mission_of(command, MissionVerb::escort, nav_.sim.tick());
  mission.to = command.to;
  return assign(mission, tick);
}

Name RoleDirector::execute(const Chase& command, const TickContext& tick) {
  return assign(mission_of(command, MissionVerb::chase, nav_.sim.tick()), tick);
}

Name RoleDirector::assign(Mission mission, const TickContext& tick) {
  const Sim& sim = nav_.sim;
  if (const Vehicle* named = sim.vehicle(mission.actor)) {
    mission.actor = named->driver;
  }
  const Character* body = sim.character(mission.actor);
  const traffic::Driver* in_traffic =
      body != nullptr && body->is_driving() ? traffic_.driver_of(body->vehicle) : nullptr;
  const bool is_on_an_errand = in_traffic != nullptr && in_traffic->errand;
  if (body == nullptr || (!is_on_an_errand && !describe(mission.actor))) {
    return "no_such_actor";
  }
  mission.car = body->is_driving() ? body->vehicle : EntityId::none;
  if (!is_fit_for_mission(mission.actor, mission.car, sim)) {
    return label_of(MissionFailure::actor_down);
  }
  if (!sim.pose_of(mission.target)) {
    return "no_such_target";
  }
  if (mission.target == mission.actor || mission.target == mission.car) {
    return "target_is_the_actor";
  }
  RolesState& actors = state ? *state : state.emplace();
  if (is_on_an_errand) {
    borrow_driver(mission.actor, mission.car);
  }
  if (DriverActor* driver = find_by_id(actors.drivers, mission.actor)) {
    mission.speed_share = driver->lent->speed_share;
    driver->rejoins_at.reset();
  } else if (const Racer* racer = find_by_id(actors.racers, mission.actor)) {
    mission.speed_share = racer->speed_share;
  }
  if (const Mission* old = mission_for(mission.actor)) {
    tick.ai_events.push_back(failure_of(*old, MissionFailure::replaced, sim));
    std::erase_if(actors.missions,
                  [&](const Mission& each) { return each.actor == mission.actor; });
  }
  actors.missions.push_back(mission);
  return {};
}

void RoleDirector::borrow_driver(EntityId body, EntityId car) {
  std::vector<DriverActor>& drivers = state->drivers;
  if (find_by_id(drivers, body) == nullptr) {
    drivers.insert(std::ranges::upper_bound(drivers, body, {}, &DriverActor::id), {.id = body});
  }
  find_by_id(drivers, body)->lent = traffic_.lend_driver(car);
}

const Mission* RoleDirector::mission_for(EntityId actor) const {
  const auto found = std::ranges::find(state->missions, actor, &Mission::actor);
  return found != state->missions.end() ? &*found : nullptr;
}

void RoleDirector::run_missions(const RoleContext& context, const TickContext& tick) {
  std::erase_if(state->missions, [&](const Mission& each) {
    const std::optional<AiEvent> outcome = outcome_of(each, tuning_, nav_.sim);
    if (outcome) {
      tick.ai_events.push_back(*outcome);
    }
    return outcome.has_value();
  });
  for (Mission& each : state->missions) {
    tick.inputs.push_back({each.actor, think(each, context)});
  }
}

void RoleDirector::run_driver(DriverActor& driver, const RoleContext& context,
                              const TickContext& tick) {
  const Sim& sim = nav_.sim;
  const Character* body = sim.character(driver.id);
  if (body == nullptr || !body->is_driving() || body->is_dead()) {
    return;
  }
  const Vehicle& car = *sim.vehicle(body->vehicle);
  if (driver.rounds) {
    const std::optional<std::uint8_t> before = driver.rounds->hour;
    update_schedule(*driver.rounds, *body, true, clock_.minute_of_day(sim.tick()), sim,
                    tick.commands);
    if (driver.rounds->hour != before && driver.lent) {
      driver.lent = scheduled_errand(driver);
    } else if (driver.rounds->hour != before && traffic_.driver_of(car.id) != nullptr) {
      traffic_.set_errand(car.id, scheduled_errand(driver));
    }
  }
  if (!driver.lent || mission_for(driver.id) != nullptr) {
    return;
  }
  if (is_fit_for_mission(driver.id, car.id, sim) && traffic_.take_back(car, *driver.lent)) {
    driver.lent.reset();
  } else {
    tick.inputs.push_back({driver.id, drive_to_a_lane(driver, car, context)});
  }
}

}  // namespace lockstep::roles
