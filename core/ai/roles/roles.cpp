#include "core/ai/roles/roles.h"

#include "core/base/count_limit.h"

namespace lockstep::roles {
namespace {

/// Returns the vehicle that a driver left in the last step, or null.
const Vehicle* car_left_by(EntityId driver, const Sim& sim) {
  EntityId carjacked{};  // a `put_out` follows its `carjack`
  for (const SimEvent& event : sim.state().events) {
    carjacked = event.type == SimEventType::carjack ? event.other : carjacked;
    if (event.subject == driver && event.type == SimEventType::put_out) {
      return sim.vehicle(carjacked);
    }
    if (event.subject == driver &&
        (event.type == SimEventType::got_out || event.type == SimEventType::bailed_out)) {
      return sim.vehicle(event.other);
    }
  }
  return nullptr;
}

}  // namespace

void RoleDirector::check_setup(const Setup& setup) {
  constexpr std::size_t max_actors = 1000;
  check_count(setup.actors.size(), max_actors, "actors");
}

RoleDirector::RoleDirector(const DirectorServices& services, const Setup& /*setup*/,
                           const Tuning& tuning, traffic::TrafficDirector& traffic,
                           const stealth::StealthDirector& stealth)
    : nav_(services.nav),
      clock_(services.clock),
      tuning_(tuning.roles),
      routine_tuning_(services.tuning.rounds),
      traffic_(traffic),
      stealth_(stealth) {}

Name RoleDirector::spawn_driver(const SpawnActor& command, const Placement& place,
                                const TickContext& tick) {
  const traffic::Errand errand{.places = command.route,
                               .loops = command.loop,
                               .follows = command.follows,
                               .behind = tuning_.behind,
                               .speed_share = command.speed_share.value_or(tuning_.driver_share)};
  if (!traffic_.place_car(command.vehicle, place, {}, tick.commands, errand)) {
    return "no_open_lane_that_way";
  }
  if (const std::optional<Routine> routine = scheduled_routine(command, place, command.route)) {
    (state ? *state : state.emplace())
        .drivers.push_back({traffic_.drivers().back().body, routine, errand});
  }
  return {};
}

Name RoleDirector::execute(const SpawnActor& command, const TickContext& tick) {
  const Placement place{command.at, command.y, from_degrees(command.heading)};
  if (const Name refusal = validate_routine(scheduled_routine(command, place), nav_.sim);
      refusal != Name{}) {
    return refusal;
  }
  if (command.role == ActorRole::driver) {
    return spawn_driver(command, place, tick);
  }
  RolesState& actors = state ? *state : state.emplace();
  if (command.role == ActorRole::racer) {
    actors.racers.push_back(
        {.id = tick.commands.spawn(command.vehicle, place, true).driver,
         .gates = command.route,
         .to_pass = static_cast<std::uint32_t>(command.route.size()) * command.laps,
         .speed_share = command.speed_share.value_or(1.0F),
         .starts_at = nav_.sim.tick() + to_ticks(command.start),
         .rounds = scheduled_routine(command, place, command.route)});
    return {};
  }
  const Routine routine{place, command.route, read_schedule(command.schedule, command.hours, {})};
  if (const Name refusal = validate_routine(routine, command.refuge, nav_.sim); refusal != Name{}) {
    return refusal;
  }
  const EntityId id = tick.commands.spawn(SpawnCharacter{.place = place});
  if (command.role == ActorRole::target) {
    actors.targets.push_back(
        {.id = id, .refuge = command.refuge.value_or(command.at), .rounds = routine});
  } else {
    actors.vips.push_back({.id = id, .rounds = routine});
  }
  return {};
}

void RoleDirector::run_racer(Racer& racer, const TickContext& tick) {
  const Sim& sim = nav_.sim;
  const Character* body = sim.character(racer.id);
  if (body == nullptr || !body->is_driving() || mission_for(racer.id) != nullptr) {
    return;
  }
  const Vehicle& car = *sim.vehicle(body->vehicle);
  if (racer.rounds && racer.finished_at && is_fit_for_mission(racer.id, car.id, sim)) {
    update_schedule(*racer.rounds, *body, true, clock_.minute_of_day(sim.tick()), sim,
                    tick.commands);
    if (racer.rounds->hour) {
      tick.inputs.push_back(
          {racer.id, drive_routine(*racer.rounds, racer.drive, car, routine_tuning_, nav_)});
      return;
    }
  }
  tick.inputs.push_back({racer.id, think(racer, car, tuning_, nav_, tick.ai_events)});
}

void RoleDirector::decide(const TickContext& tick) {
  if (!state) {
    return;
  }
  const Sim& sim = nav_.sim;
  const RoleContext context{
      nav_, tuning_, routine_tuning_, tick.players, stealth_.guards_on_alert(), tick.ai_events};
  run_missions(context, tick);
  const auto run = [&](auto& mind, bool calm) {
    const Character* body = sim.character(mind.id);
    if (body == nullptr || body->is_dead()) {
      return;
    }
    const bool is_free = mission_for(mind.id) == nullptr;
    update_schedule(mind.rounds, *body, calm && is_free, clock_.minute_of_day(sim.tick()), sim,
                    tick.commands);
    if (is_free && !body->is_indoors()) {
      tick.inputs.push_back({mind.id, think(mind, *body, context)});
    }
  };
  for (Racer& each : state->racers) {
    run_racer(each, tick);
  }
  for (DriverActor& each : state->drivers) {
    run_driver(each, context, tick);
  }
  for (Target& each : state->targets) {
    if (!each.safe) {
      run(each, !each.threatened);
      if (each.safe) {
        tick.ai_events.push_back({"safe", each.id});
        tick.commands.push(SetIndoors{each.id});
      }
    }
  }
  for (Vip& each : state->vips) {
    run(each, each.leader == EntityId::none);
  }
}

void RoleDirector::post_step() {
  if (!state) {
    return;
  }
  std::erase_if(state->racers, [&](const Racer& each) {
    const Vehicle* car = car_left_by(each.id, nav_.sim);
    if (car != nullptr) {
      traffic_.adopt_ex_driver(each.id, *car);
    }
    return car != nullptr;
  });
  std::erase_if(state->drivers, [&](const DriverActor& each) {
    const Vehicle* car = car_left_by(each.id, nav_.sim);
    if (car != nullptr && each.lent) {  // otherwise the traffic sees to it
      traffic_.adopt_ex_driver(each.id, *car);
    }
    return car != nullptr;
  });
  for (Vip& each : state->vips) {
    each.leader = nav_.sim.character(each.id)->is_dead() ? EntityId::none : each.leader;
  }
}

// GCOVR_EXCL_START: refuses an invalid snapshot
void RoleDirector::check_restored() {
  const Sim& sim = nav_.sim;
  const auto has_valid_routine = [](const auto& each) { return each.rounds.is_valid(); };
  const auto has_valid_schedule = [](const auto& each) {
    return !each.rounds || each.rounds->is_valid();
  };
  if (state && !(are_valid(state->racers, sim,
                           [&](const Racer& each) {
                             return !each.gates.empty() && has_valid_schedule(each);
                           }) &&
                 are_valid(state->drivers, sim, has_valid_schedule) &&
                 are_valid(state->targets, sim, has_valid_routine) &&
                 are_valid(state->vips, sim, has_valid_routine))) {
    throw Error("the snapshot's actors do not fit its characters or their schedules");
  }
}
// GCOVR_EXCL_STOP

std::optional<EntityLabel> RoleDirector::describe(EntityId body) const {
  if (!state) {
    return std::nullopt;
  }
  const auto label = [&](ActorRole role, const Name& mode) {
    const Mission* mission = mission_for(body);
    return EntityLabel{kind::actor, label_of(role), mission ? label_of(mission->verb) : mode,
                       CivilStatus::bystander};
  };
  if (const DriverActor* driver = find_by_id(state->drivers, body); driver && driver->lent) {
    return label(ActorRole::driver, "return");
  }
  if (const Racer* racer = find_by_id(state->racers, body)) {
    return label(ActorRole::racer, label_of(racer->mode(nav_.sim.tick())));
  }
  if (const Target* target = find_by_id(state->targets, body)) {
    return label(ActorRole::target,
                 target->threatened ? "threatened" : label_of(target->rounds.activity()));
  }
  if (const Vip* vip = find_by_id(state->vips, body)) {
    const bool has_rounds = !vip->rounds.patrol.empty() || vip->rounds.hour;
    const Name alone = has_rounds ? label_of(vip->rounds.activity()) : "wait";
    return label(ActorRole::vip, vip->leader != EntityId::none ? "follow" : alone);
  }
  return std::nullopt;
}

void RoleDirector::add_counters(std::vector<HudCounter>& counters) const {
  if (!state) {
    return;
  }
  const Sim& sim = nav_.sim;
  for (const DriverActor& each : state->drivers) {
    add_hour_counter(each.rounds, sim.character(each.id)->vehicle, counters);
  }
  for (const Racer& each : state->racers) {
    add_hour_counter(each.rounds, sim.character(each.id)->vehicle, counters);
    counters.push_back(
        {"passed", sim.character(each.id)->vehicle, static_cast<double>(each.passed)});
  }
  for (const Target& each : state->targets) {
    add_hour_counter(each.rounds, each.id, counters);
    if (each.safe) {
      counters.push_back({"safe", each.id, 1.0});
    }
  }
  for (const Vip& each : state->vips) {
    add_hour_counter(each.rounds, each.id, counters);
    if (each.leader != EntityId::none) {
      counters.push_back({"leader", each.id, static_cast<double>(index_of(each.leader))});
    }
    if (const Character& body = *sim.character(each.id); body.is_seated()) {
      counters.push_back({"riding", each.id, static_cast<double>(index_of(body.vehicle))});
    }
  }
}

void RoleDirector::add_names(ObservedNames& names, const Setup& /*setup*/) {
  names.events.add({"finished", "gate", "joined", "safe", "threatened"});
  names.details.add({"a_goal_is_in_a_building", "no_open_lane_that_way"});
  names.events.add({"caught", "chase_failed", "escort_failed", "escorted"});
  names.details.add({"no_such_actor", "no_such_target", "target_is_the_actor"});
  names.details.add_enums<MissionFailure>();
  names.details.add({"aimed_at", "guard_on_alert", "gunfire", "hit"});
  names.kinds.add({kind::actor.view()});
  names.roles.add_enums<ActorRole>();
  names.modes.add({"follow", "return", "threatened", "wait"});
  names.modes.add_enums<Activity, MissionVerb, RacerMode>();
  names.counters.add({"hour", "leader", "passed", "riding", "safe"});
}

}  // namespace lockstep::roles
