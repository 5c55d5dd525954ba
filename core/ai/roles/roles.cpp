#include "core/ai/roles/roles.h"

namespace lockstep {
namespace {

/// The vehicle that a driver left in the last step, or null.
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

Name Roles::execute(const SpawnActor& order, const TickContext& context) {
  const Placement place{order.at, order.y, from_degrees(order.heading)};
  if (order.role == ActorRole::driver) {
    const Errand errand{.places = order.route,
                        .loops = order.loop,
                        .follows = order.follows,
                        .behind = tuning_.behind,
                        .speed_share = order.speed_share.value_or(tuning_.driver_share)};
    return traffic_.place_car(order.vehicle, place, {}, context.commands, errand)
               ? Name{}
               : "no_open_lane_that_way";
  }
  RolesState& cast = state ? *state : state.emplace();
  if (order.role == ActorRole::racer) {
    cast.racers.push_back({.id = context.commands.spawn(order.vehicle, place, true).driver,
                           .gates = order.route,
                           .to_pass = static_cast<std::uint32_t>(order.route.size()) * order.laps,
                           .speed_share = order.speed_share.value_or(1.0F),
                           .starts_at = nav_.sim.tick() + to_ticks(order.start)});
    return {};
  }
  const Routine rounds{place, order.route, read_schedule(order.schedule, order.hours, {})};
  if (const Name refusal = validate_routine(rounds, order.refuge, nav_.sim); refusal != Name{}) {
    return refusal;
  }
  const EntityId id = context.commands.spawn(SpawnCharacter{.place = place});
  if (order.role == ActorRole::target) {
    cast.targets.push_back({.id = id, .refuge = order.refuge.value_or(order.at), .rounds = rounds});
  } else {
    cast.vips.push_back({.id = id, .rounds = rounds});
  }
  return {};
}

void Roles::decide(const TickContext& context, std::span<const Vec2> guards_on_alert) {
  if (!state) {
    return;
  }
  const Sim& sim = nav_.sim;
  const RoleScene scene{
      nav_, tuning_, rounds_, context.players, guards_on_alert, context.ai_events};
  const auto run = [&](auto& mind, bool calm) {
    const Character* body = sim.character(mind.id);
    if (body == nullptr || body->is_dead()) {
      return;
    }
    update_schedule(mind.rounds, *body, calm, clock_.minute_of_day(sim.tick()), sim,
                    context.commands);
    if (!body->is_indoors()) {
      context.inputs.push_back({mind.id, think(mind, *body, scene)});
    }
  };
  for (Racer& each : state->racers) {
    if (const Character* body = sim.character(each.id); body != nullptr && body->is_driving()) {
      context.inputs.push_back(
          {each.id, think(each, *sim.vehicle(body->vehicle), tuning_, nav_, context.ai_events)});
    }
  }
  for (Target& each : state->targets) {
    if (!each.safe) {
      run(each, !each.threatened);
      if (each.safe) {
        context.ai_events.push_back({"safe", each.id});
        context.commands.push(SetIndoors{each.id});
      }
    }
  }
  for (Vip& each : state->vips) {
    run(each, each.leader == EntityId::none);
  }
}

void Roles::settle() {
  if (state) {
    const auto is_gone = [&](const auto& each) { return nav_.sim.character(each.id) == nullptr; };
    std::erase_if(state->racers, is_gone);
    std::erase_if(state->racers, [&](const Racer& each) {
      const Vehicle* car = car_left_by(each.id, nav_.sim);
      if (car != nullptr) {
        traffic_.take_in(each.id, *car);
      }
      return car != nullptr;
    });
    std::erase_if(state->targets, is_gone);
    std::erase_if(state->vips, is_gone);
    for (Vip& each : state->vips) {
      each.leader = nav_.sim.character(each.id)->is_dead() ? EntityId::none : each.leader;
    }
  }
}

void Roles::check_restored() const {
  const Sim& sim = nav_.sim;
  const auto has_sound_rounds = [](const auto& each) { return each.rounds.is_valid(); };
  if (state &&
      !(are_valid(state->racers, sim, [](const Racer& each) { return !each.gates.empty(); }) &&
        are_valid(state->targets, sim, has_sound_rounds) &&
        are_valid(state->vips, sim, has_sound_rounds))) {
    throw Error("the snapshot's actors do not fit its characters or their schedules");
  }
}

std::optional<EntityLabel> Roles::describe(EntityId body) const {
  if (!state) {
    return std::nullopt;
  }
  if (const Racer* racer = find_by_id(state->racers, body)) {
    return EntityLabel{kind::actor, label_of(ActorRole::racer),
                       label_of(racer->mode(nav_.sim.tick()))};
  }
  if (const Target* target = find_by_id(state->targets, body)) {
    return EntityLabel{kind::actor, label_of(ActorRole::target),
                       target->threatened ? "threatened" : label_of(target->rounds.activity())};
  }
  if (const Vip* vip = find_by_id(state->vips, body)) {
    const bool has_rounds = !vip->rounds.patrol.empty() || vip->rounds.hour;
    const Name alone = has_rounds ? label_of(vip->rounds.activity()) : "wait";
    return EntityLabel{kind::actor, label_of(ActorRole::vip),
                       vip->leader != EntityId::none ? "follow" : alone};
  }
  return std::nullopt;
}

void Roles::read_out(std::vector<HudCounter>& hud_counters) const {
  if (!state) {
    return;
  }
  const Sim& sim = nav_.sim;
  const auto read_hour = [&](const auto& mind) {
    if (mind.rounds.hour) {
      hud_counters.push_back({"hour", mind.id, *mind.rounds.hour + 1.0});
    }
  };
  for (const Racer& each : state->racers) {
    hud_counters.push_back(
        {"passed", sim.character(each.id)->vehicle, static_cast<double>(each.passed)});
  }
  for (const Target& each : state->targets) {
    read_hour(each);
    if (each.safe) {
      hud_counters.push_back({"safe", each.id, 1.0});
    }
  }
  for (const Vip& each : state->vips) {
    read_hour(each);
    if (each.leader != EntityId::none) {
      hud_counters.push_back({"leader", each.id, static_cast<double>(index_of(each.leader))});
    }
    if (const Character& body = *sim.character(each.id); body.is_seated()) {
      hud_counters.push_back({"riding", each.id, static_cast<double>(index_of(body.vehicle))});
    }
  }
}

}  // namespace lockstep
