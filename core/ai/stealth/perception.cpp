// What a sentry hears, feels and sees.

#include "core/ai/stealth/sentry.h"
#include "core/ai/toolkit/perception/perceiver.h"

namespace lockstep::stealth {
namespace {

bool is_a_player(EntityId id, const SentryContext& context) {
  return std::ranges::find(context.tick.players, id, &PlayerBody::body) !=
         context.tick.players.end();
}

void listen(Sentry& self, const Perceiver& senses, const SentryContext& context) {
  const std::optional<Sighting> bang = senses.hear_gunfire();
  if (!bang) {
    const std::optional<Sighting> noise = senses.hear([&](const Sound& sound) {
      return sound.kind == SoundKind::clatter || is_a_player(sound.maker, context);
    });
    if (noise && !self.is_relaxed_at(Activity::sit)) {
      self.awareness.raise_to(*noise, context.tuning.noise);
    }
  } else if (const Sentry* ally = find_by_id(context.sentries, bang->who)) {
    Sighting mark = ally->awareness.stimulus;
    mark.when = bang->when;
    self.receive_alarm(mark);
  } else {
    self.awareness.raise_to(*bang, 1.0F);
  }
}

void react_to_hits(Sentry& self, const Perceiver& senses, const SentryContext& context) {
  if (const std::optional<FeltHit> hit = senses.feel()) {
    self.awareness.raise_to(hit->by.value_or(sighting_of(context.nav.sim, self.id)),
                            hit->cause == Cause::dart_gun ? context.tuning.noise.value : 1.0F);
  }
}

void look_for_bodies(Sentry& self, const Perceiver& senses, const SentryContext& context) {
  std::vector<EntityId>& found = context.bodies_found;
  const auto is_undiscovered = [&](const Character& other) {
    return is_lying_body(other) && !is_a_player(other.id, context) &&
           std::ranges::find(found, other.id) == found.end();
  };
  if (const std::optional<Sighting> body = senses.scan().on_foot(is_undiscovered).nearest()) {
    found.push_back(body->who);
    self.tends = body->who;
    self.awareness.add(*body, context.tuning.body);
    context.tick.ai_events.push_back(
        {.type = "body_found",
         .subject = self.id,
         .other = body->who,
         .detail = label_of(context.nav.sim.character(body->who)->condition)});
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
  const float hearing = context.tuning.hearing;
  const Perceiver senses(context.nav.sim, body,
                         {.sight = cone, .hearing = hearing, .gunfire = hearing});
  const bool looks = cone.range > 0.0F;
  if (looks && !self.is_alert() && self.tends == EntityId::none) {
    look_for_bodies(self, senses, context);
  }
  listen(self, senses, context);
  react_to_hits(self, senses, context);
  if (const std::optional<Sighting> player =
          looks ? senses.scan().among(context.tick.players, &PlayerBody::body, anybody).nearest()
                : std::nullopt) {
    self.sees = player->who;
    accumulate_sight(self.awareness, *player,
                     distance(body.foot->position, player->place.at) / cone.range,
                     context.awareness);
  }
}

}  // namespace lockstep::stealth
