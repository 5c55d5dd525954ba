// What a sentry hears, feels and sees.

#include "core/ai/stealth/sentry.h"

namespace lockstep::stealth {
namespace {

bool is_a_player(EntityId id, const SentryContext& context) {
  return std::ranges::find(context.tick.players, id, &PlayerBody::body) !=
         context.tick.players.end();
}

void listen(Sentry& self, const Character& body, const SentryContext& context) {
  const Sim& sim = context.nav.sim;
  const auto source_of = [&](const Sound& sound) {
    return Sighting{sound.maker, {sound.position, sound.y}, {}, sim.tick()};
  };
  const Sound* noise = last_heard(sim, body, context.tuning.hearing, [&](const Sound& sound) {
    return sound.kind == SoundKind::clatter || is_a_player(sound.maker, context);
  });
  const Sound* bang = last_heard(sim, body, context.tuning.hearing, &Sound::is_shot_or_blast);
  if (bang == nullptr) {
    if (noise != nullptr && !self.is_relaxed_at(Activity::sit)) {
      self.awareness.raise_to(source_of(*noise), context.tuning.noise);
    }
  } else if (const Sentry* ally = find_by_id(context.sentries, bang->maker)) {
    Sighting mark = ally->awareness.stimulus;
    mark.when = sim.tick();
    self.receive_alarm(mark);
  } else {
    self.awareness.raise_to(source_of(*bang), 1.0F);
  }
}

void react_to_hits(Sentry& self, const Character& body, const SentryContext& context) {
  const Sim& sim = context.nav.sim;
  if (const SimEvent* hit = last_hit_on(sim, body)) {
    const EntityId culprit = sim.pose_of(hit->other) ? hit->other : body.id;
    self.awareness.raise_to(sighting_of(sim, culprit),
                            hit->cause == Cause::dart_gun ? context.tuning.noise.value : 1.0F);
  }
}

void look_for_bodies(Sentry& self, const Character& body, ViewCone cone,
                     const SentryContext& context) {
  const Sim& sim = context.nav.sim;
  std::vector<EntityId>& found = context.bodies_found;
  EntityId first{};
  sim.on_foot_near(bounds_around(body.foot->position, cone.range), [&](const Character& other) {
    if (is_lying_body(other) && (first == EntityId::none || other.id < first) &&
        !is_a_player(other.id, context) && std::ranges::find(found, other.id) == found.end() &&
        sees(sim, body, other, cone)) {
      first = other.id;
    }
  });
  if (first != EntityId::none) {
    found.push_back(first);
    self.tends = first;
    self.awareness.add(sighting_of(sim, first), context.tuning.body);
    context.tick.ai_events.push_back({.type = "body_found",
                                      .subject = self.id,
                                      .other = first,
                                      .detail = label_of(sim.character(first)->condition)});
  }
}

void look_for_players(Sentry& self, const Character& body, ViewCone cone,
                      const SentryContext& context) {
  const Sim& sim = context.nav.sim;
  float best_so_far = float_max;
  for (const PlayerBody& player : context.tick.players) {
    const Character& other = *sim.character(player.body);
    const float away = distance(body.foot->position, sim.pose_of(other.id)->position);
    if (away < best_so_far && !other.is_dead() && sees(sim, body, other, cone)) {
      best_so_far = away;
      self.sees = other.id;
    }
  }
  if (self.sees != EntityId::none) {
    accumulate_sight(self.awareness, sighting_of(sim, self.sees), best_so_far / cone.range,
                     context.awareness);
  }
}

}  // namespace

const Character* active_body(const Sim& sim, const Sentry& sentry) {
  const Character* body = sim.character(sentry.id);
  return body != nullptr && body->is_up() && body->foot ? body : nullptr;
}

const Character* nearest_guard(const Sim& sim, std::span<const Sentry> sentries, Vec2 place) {
  const Character* nearest = nullptr;
  for (const Sentry& each : sentries) {
    const Character* body = each.role == SentryRole::guard ? active_body(sim, each) : nullptr;
    if (body != nullptr && (nearest == nullptr || distance(body->foot->position, place) <
                                                      distance(nearest->foot->position, place))) {
      nearest = body;
    }
  }
  return nearest;
}

ViewCone sight_of(const Sentry& self, const SentryTuning& tuning) {
  if (self.is_relaxed_at(Activity::sit)) {
    return {0.0F, 0.0F};
  }
  return self.is_relaxed_at(Activity::break_)
             ? ViewCone{tuning.sight * tuning.break_sight, tuning.break_angle}
             : ViewCone{tuning.sight, tuning.sight_angle};
}

bool is_lying_body(const Character& body) {
  return body.foot && body.species == Species::person &&
         (body.is_dead() || body.condition == Condition::asleep);
}

void perceive(Sentry& self, const Character& body, const SentryContext& context) {
  // The last stimulus is the one that is remembered, so the most reliable sense comes last.
  const ViewCone cone = sight_of(self, context.tuning);
  const bool looks = cone.range > 0.0F;
  if (looks && !self.is_alert() && self.tends == EntityId::none) {
    look_for_bodies(self, body, cone, context);
  }
  listen(self, body, context);
  react_to_hits(self, body, context);
  if (looks) {
    look_for_players(self, body, cone, context);
  }
}

}  // namespace lockstep::stealth
