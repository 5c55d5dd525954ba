#include "core/ai/stealth/stealth.h"

#include <cmath>

namespace lockstep {

Stealth::Stealth(const NavContext& nav, const GameClock& clock, const StealthTunings& tuning,
                 std::uint64_t seed)
    : nav_(nav), clock_(clock), tuning_(tuning), seed_(seed) {
  start_anew();
}

void Stealth::start_anew() {
  const Level& level = nav_.sim.world().level;
  state.reset();
  if (std::ranges::count(level.pieces, PropKind::camera, &LevelProp::kind) > 0 ||
      std::ranges::count(level.zones, ZoneAlarm::alert, &TrespassZone::raises) > 0) {
    ensure_state();
  }
}

StealthState& Stealth::ensure_state() {
  return state ? *state : state.emplace(StealthState{Random::stream(seed_, "stealth")});
}

void Stealth::decide(const TickContext& context) {
  guards_on_alert_.clear();
  if (!state) {
    return;
  }
  const Sim& sim = nav_.sim;
  const SentryScene scene{nav_,    tuning_.sentries, tuning_.awareness,   tuning_.rounds,
                          context, state->sentries,  state->bodies_found, state->random};
  const bool alarmed = room_alert() == AlertPhase::alert;
  for (Sentry& each : state->sentries) {
    each.sees = EntityId::none;
    if (alarmed && each.is_at_ease(Activity::sit)) {
      each.awareness.phase = {AlertPhase::caution, sim.tick()};
      context.ai_events.push_back(
          {.type = "phase", .subject = each.id, .detail = label_of(AlertPhase::caution)});
    }
    if (const Character* body = on_duty(sim, each)) {
      perceive(each, *body, scene);
    }
  }
  for (const PlayerBody& player : context.players) {
    Intruder* known = intruder(player.body);
    watch_zones(known != nullptr ? *known : state->intruders.emplace_back(Intruder{player.body}),
                context);
  }
  for (const Prop& prop : sim.state().pieces) {
    if (prop.is_working_camera()) {
      watch_through(prop, context);
    }
  }
  for (Sentry& each : state->sentries) {
    let_call(each, context);
  }
  for (Sentry& each : state->sentries) {
    run(each, scene);
  }
  if (room_alert() != AlertPhase::alert) {
    for (Intruder& each : state->intruders) {
      each.hunted = false;
    }
  }
}

void Stealth::run(Sentry& sentry, const SentryScene& scene) {
  const Sim& sim = nav_.sim;
  const Character* body = sim.character(sentry.id);
  if (body == nullptr) {
    return;
  }
  if (!body->is_dead()) {
    update_schedule(sentry.rounds, *body, sentry.awareness.is_calm(),
                    clock_.minute_of_day(sim.tick()), sim, scene.context.commands);
  }
  if (!body->foot || lies_there(*body)) {
    std::erase(state->bodies_found, sentry.tends);  // it is left for another to find
    sentry.tends = EntityId::none;
    sentry.awareness = {};
    sentry.has_called = false;
    sentry.slept = body->condition == Condition::asleep;
  }
  if (on_duty(sim, sentry) == nullptr) {
    return;
  }
  const AlertPhase before = sentry.awareness.phase.current;
  scene.context.inputs.push_back({sentry.id, think(sentry, *body, scene)});
  if (const AlertPhase phase = sentry.awareness.phase.current; phase != before) {
    scene.context.ai_events.push_back(
        {.type = "phase", .subject = sentry.id, .detail = label_of(phase)});
  }
  if (sentry.is_alert() && sentry.sees != EntityId::none) {
    count_as_seen(sentry.sees, sentry.id, scene.context);
  }
  if (sentry.is_alert() && sentry.role == SentryRole::guard) {
    guards_on_alert_.push_back(body->foot->position);
  }
}

void Stealth::settle() {
  if (!state) {
    return;
  }
  const Sim& sim = nav_.sim;
  const auto is_gone = [&](const auto& each) { return sim.character(each.id) == nullptr; };
  std::erase_if(state->sentries, is_gone);
  std::erase_if(state->intruders, is_gone);
  std::erase_if(state->bodies_found, [&](EntityId id) {
    return sim.character(id) == nullptr || !lies_there(*sim.character(id));
  });
  std::erase_if(state->cameras, [&](const CameraGaze& gaze) {
    const Prop* camera = find_by_id(sim.state().pieces, gaze.id);
    return camera == nullptr || camera->loose;
  });
  for (const SimEvent& event : sim.state().events) {
    if (event.type != SimEventType::death || event.subject == event.other) {
      continue;
    }
    const Character* victim = sim.character(event.subject);
    if (Intruder* killer = intruder(event.other);
        killer != nullptr && victim != nullptr && victim->species == Species::person) {
      ++killer->kills;
    }
  }
}

void Stealth::check_restored() const {
  if (!state) {
    return;
  }
  const Sim& sim = nav_.sim;
  const auto is_valid = [](const Sentry& each) { return each.rounds.is_valid(); };
  const auto is_known = [&](const Intruder& each) {
    return sim.character(each.id) != nullptr &&
           std::ranges::all_of(each.stays, [&](const ZoneStay& stay) {
             return stay.zone < sim.world().level.zones.size();
           });
  };
  if (!are_valid(state->sentries, sim, is_valid) ||
      !std::ranges::all_of(state->intruders, is_known)) {
    throw Error("the snapshot's sentries do not fit its characters, their schedules or its zones");
  }
}

AlertPhase Stealth::room_alert() const {
  AlertPhase gravest = AlertPhase::normal;
  if (state) {
    for (const Sentry& each : state->sentries) {
      gravest = std::max(gravest, each.awareness.phase.current);
    }
    if (std::ranges::any_of(state->cameras, &CameraGaze::has_called)) {
      gravest = AlertPhase::alert;
    }
  }
  return gravest;
}

std::optional<EntityLabel> Stealth::describe(EntityId body) const {
  const Sentry* sentry = state ? find_by_id(state->sentries, body) : nullptr;
  if (sentry == nullptr) {
    return std::nullopt;
  }
  return EntityLabel{"sentry", label_of(sentry->role), label_of(sentry->awareness.phase.current)};
}

void Stealth::read_out(std::vector<HudCounter>& hud_counters) const {
  if (!state) {
    return;
  }
  const Sim& sim = nav_.sim;
  const auto read_watcher = [&](EntityId id, ViewCone cone, float level) {
    hud_counters.push_back({"sight", id, cone.range});
    hud_counters.push_back({"sight_angle", id, cone.angle});
    hud_counters.push_back({"awareness", id, std::floor(100.0F * level)});
  };
  hud_counters.push_back({"room_alert", {}, static_cast<double>(index_of(room_alert()))});
  for (const Intruder& each : state->intruders) {
    const EntityId owner = sim.character(each.id)->observed_id();
    hud_counters.push_back({"times_seen", owner, static_cast<double>(each.seen)});
    hud_counters.push_back({"alarms", owner, static_cast<double>(each.alarms)});
    hud_counters.push_back({"kills", owner, static_cast<double>(each.kills)});
  }
  for (const Sentry& each : state->sentries) {
    if (on_duty(sim, each) != nullptr) {
      read_watcher(each.id, sight_of(each, tuning_.sentries), each.awareness.level);
    }
    if (each.rounds.hour) {
      hud_counters.push_back({"hour", each.id, *each.rounds.hour + 1.0});
    }
  }
  const StealthTuning& numbers = tuning_.stealth;
  for (const Prop& prop : sim.state().pieces) {
    if (prop.is_working_camera()) {
      const auto gaze = std::ranges::find(state->cameras, prop.id, &CameraGaze::id);
      const Tick watched = gaze != state->cameras.end() ? gaze->watched : 0;
      read_watcher(
          prop.id, {numbers.camera_sight, numbers.camera_angle},
          static_cast<float>(watched) / static_cast<float>(to_ticks(numbers.camera_spots)));
    }
  }
}

}  // namespace lockstep
