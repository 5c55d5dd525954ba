// Alarms: who raises them, whom they reach, and what is counted against the players.

#include "core/ai/stealth/stealth.h"
#include "core/sim/props.h"

namespace lockstep::stealth {

Intruder* StealthDirector::intruder(EntityId id) {
  const auto found = std::ranges::find(state->intruders, id, &Intruder::id);
  return found != state->intruders.end() ? &*found : nullptr;
}

void StealthDirector::count_as_seen(EntityId player, EntityId by, const TickContext& tick) {
  const Tick now = nav_.sim.tick();
  Intruder& record = *intruder(player);
  if (!record.seen_at || now - *record.seen_at > to_ticks(shared_tuning_.awareness.lost)) {
    ++record.seen;
    tick.ai_events.push_back({"spotted", player, by});
  }
  record.seen_at = now;
}

void StealthDirector::raise_alarm(EntityId by, Name how, EntityId about, const TickContext& tick) {
  tick.ai_events.push_back({.type = "alarm", .subject = by, .other = about, .detail = how});
  if (Intruder* record = intruder(about);
      record != nullptr && !std::exchange(record->hunted, true)) {
    ++record->alarms;
  }
}

void StealthDirector::call_guards(Vec2 from, const Sighting& about, EntityId caller) {
  Sighting news = about;
  news.when = nav_.sim.tick();
  for (Sentry& each : state->sentries) {
    const Character* body = active_body(nav_.sim, each);
    if (body != nullptr && each.role == SentryRole::guard && each.id != caller &&
        within(body->foot->position, from, tuning_.stealth.call)) {
      each.receive_alarm(news);
    }
  }
}

void StealthDirector::update_alarm_call(Sentry& sentry, const TickContext& tick) {
  const Sim& sim = nav_.sim;
  const Character* body = active_body(sim, sentry);
  if (body == nullptr || !sentry.is_alert() ||
      !sentry.awareness.phase.has_lasted(tuning_.sentries.reaction, sim.tick())) {
    return;
  }
  const Vec2 here = body->foot->position;
  const bool is_first = !sentry.has_called;
  if (is_first) {
    // A guard is its own nearest guard. A civilian must first get within earshot of one, if any
    // exists.
    const Character* guard = nearest_guard(sim, state->sentries, here);
    if (guard != nullptr && !within(guard->foot->position, here, tuning_.stealth.call)) {
      return;
    }
    sentry.has_called = true;
    raise_alarm(sentry.id, label_of(sentry.role), sentry.awareness.stimulus.who, tick);
  }
  if (is_first || sentry.sees != EntityId::none) {
    call_guards(here, sentry.awareness.stimulus, sentry.id);
  }
}

void StealthDirector::update_camera(const Prop& camera, const TickContext& tick) {
  const Sim& sim = nav_.sim;
  const ViewCone cone{tuning_.stealth.camera_sight, tuning_.stealth.camera_angle};
  const auto is_in_view = [&](const PlayerBody& player) {
    const Character& body = *sim.character(player.body);
    return !body.is_dead() &&
           is_in_cone({camera.position, camera.y, camera.heading}, sim.pose_of(body.id)->position,
                      cone) &&
           has_line_of_sight(sim, Point3{camera.position, camera.y + camera_height}, body);
  };
  auto camera_state = std::ranges::find(state->cameras, camera.id, &CameraState::id);
  if (std::ranges::none_of(tick.players, is_in_view)) {
    if (camera_state != state->cameras.end() && camera_state->watched-- <= 1) {
      state->cameras.erase(camera_state);
    }
    return;
  }
  if (camera_state == state->cameras.end()) {
    camera_state = state->cameras.insert(camera_state, {camera.id});
  }
  const Tick spots = to_ticks(tuning_.stealth.camera_spots);
  camera_state->watched = std::min(camera_state->watched + 1, spots);
  if (camera_state->watched < spots) {
    return;
  }
  const bool is_first = !std::exchange(camera_state->has_called, true);
  for (const PlayerBody& player : tick.players) {
    if (is_in_view(player)) {
      count_as_seen(player.body, camera.id, tick);
      if (is_first) {
        raise_alarm(camera.id, label_of(camera.kind), player.body, tick);
      }
      call_guards(camera.position, sighting_of(sim, player.body), camera.id);
    }
  }
}

void StealthDirector::update_zones(Intruder& player, const TickContext& tick) {
  const Sim& sim = nav_.sim;
  const std::vector<TrespassZone>& zones = sim.world().level.zones;
  const Sighting there = sighting_of(sim, player.id);
  const auto is_inside = [&](const TrespassZone& zone) {
    return zone.raises == ZoneAlarm::alert && within(there.place.at, zone.at, zone.radius) &&
           !sim.character(player.id)->is_dead();
  };
  std::erase_if(player.stays, [&](const ZoneVisit& stay) { return !is_inside(zones[stay.zone]); });
  for (std::uint32_t index = 0; index < zones.size(); ++index) {
    if (is_inside(zones[index]) &&
        std::ranges::find(player.stays, index, &ZoneVisit::zone) == player.stays.end()) {
      player.stays.push_back({index, sim.tick()});
      tick.ai_events.push_back({"zone_entered", player.id, {}, static_cast<float>(index + 1)});
    }
  }
  for (const ZoneVisit& stay : player.stays) {
    const TrespassZone& zone = zones[stay.zone];
    const bool overstays = sim.tick() - stay.since == to_ticks(tuning_.stealth.zone_grace);
    if (overstays) {
      raise_alarm(player.id, "zone", player.id, tick);
    } else if (stay.since != sim.tick()) {
      continue;
    }
    for (Sentry& each : state->sentries) {
      const Character* body = active_body(sim, each);
      if (body == nullptr ||
          !within(body->foot->position, zone.at, zone.radius + tuning_.stealth.zone_reach)) {
        continue;
      }
      if (overstays) {
        each.receive_alarm(there);
      } else {
        each.awareness.raise_to(there, tuning_.sentries.noise);
      }
    }
  }
}

}  // namespace lockstep::stealth
