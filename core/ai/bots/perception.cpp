// What a bot sees, hears and remembers.

#include "core/ai/bots/bot.h"
#include "core/ai/toolkit/perception/perceiver.h"
#include "core/ai/toolkit/tick_context.h"

namespace lockstep::bots {
namespace {

bool is_target(const Bot& self, EntityId id, const BotContext& context) {
  const BotTarget* found = find_by_id(context.targets, id);
  return found != nullptr && found->team != self.team;
}

/// Returns a filter that lets the bot's targets through.
auto targets_of(const Bot& self, const BotContext& context) {
  return [&](const Character& other) { return is_target(self, other.id, context); };
}

/// Returns the nearest target within `reach`, visible or not.
std::optional<Sighting> nearest_target(const Bot& self, float reach, const BotContext& context) {
  std::optional<Sighting> nearest;
  for (const BotTarget& each : context.targets) {
    if (each.team != self.team && within(context.here(), each.position, reach)) {
      nearest = sighting_of(context.sim(), each.id);
      reach = distance(context.here(), each.position);
    }
  }
  return nearest;
}

void remember_target(BotBrain& mind, const Sighting& sighting) {
  mind.target = sighting;
  mind.trail_ended = false;
  mind.interest.reset();
  mind.hears_from = sighting.when + 1;
}

/// A target is remembered once it has been in view for the bot's reaction time.
void look(Bot& self, const Perceiver& senses, const BotContext& context) {
  BotBrain& mind = self.mind;
  const EntityId watched = is_target(self, mind.sees, context) ? mind.sees : EntityId::none;
  const std::optional<Sighting> seen =
      senses.look(watched, context.targets, &BotTarget::id, targets_of(self, context));
  mind.in_view = seen && seen->who == watched ? mind.in_view + 1 : 0;
  mind.sees = seen ? seen->who : EntityId::none;
  if (seen && (mind.sees_target() || mind.in_view >= to_ticks(context.profile.reaction))) {
    remember_target(mind, *seen);
  }
}

/// Senses without the view cone who hit the bot, or whom it backs off from. A coward also senses
/// any target nearby, whichever way it faces.
void sense_unseen(Bot& self, const Perceiver& senses, const BotContext& context) {
  std::optional<Sighting> sensed;
  if (const std::optional<FeltHit> hit = senses.feel()) {
    sensed = hit->by;
  } else if (context.now() < self.backs_off_until && !self.mind.target) {
    sensed = nearest_target(self, context.profile.flee_distance, context);
  } else if (self.role == BotRole::coward) {
    sensed = senses.scan({context.profile.flee_distance, 360.0F})
                 .among(context.targets, &BotTarget::id, targets_of(self, context))
                 .nearest();
  }
  if (sensed && !self.mind.sees_target() && is_target(self, sensed->who, context)) {
    remember_target(self.mind, *sensed);
  }
}

/// Reacts to the newest noise. A bot that sees or trails somebody does not listen, and catches up
/// from the noise history afterwards.
void listen(Bot& self, const Perceiver& senses, const BotContext& context) {
  BotBrain& mind = self.mind;
  const bool timid = self.role == BotRole::coward || is_scared(self, context);
  if (mind.sees != EntityId::none || (mind.target && !mind.trail_ended && !timid)) {
    return;
  }
  const std::optional<Sighting> noise = senses.hear_since(
      std::exchange(mind.hears_from, context.now() + 1), context.noises, [&](const Sound& each) {
        return timid ? is_target(self, each.maker, context)
                     : !is_footfall(each) || !is_teammate(self, each.maker, context);
      });
  if (!noise) {
    return;
  }
  if (timid) {
    remember_target(mind, *noise);
  } else if (mind.target) {
    mind.target->place = noise->place;
    mind.trail_ended = false;
  } else {
    mind.interest = noise->place;
    mind.pause_ends.reset();
  }
}

/// A bot that forgets a target that it was after takes a last look where the trail leads.
void forget(Bot& self, const Perceiver& senses, const BotContext& context) {
  BotBrain& mind = self.mind;
  const std::optional<Forgotten> lost = senses.forget(mind.target, targets_of(self, context));
  if (lost && is_target(self, lost->last.who, context)) {
    const bool was_after_it = mind.is_hunting() || mind.mode.is(BotMode::investigate);
    const Point3 last_look = mind.trail_ended ? context.body.foot->feet() : lost->last.place;
    mind.interest = was_after_it ? std::optional(last_look) : std::nullopt;
  }
}

}  // namespace

bool is_scared(const Bot& self, const BotContext& context) {
  return self.scared ||
         (self.is_gunner() && context.body.health < context.profile.flee_below *
                                                        context.sim().max_health_of(context.body));
}

bool is_teammate(const Bot& self, EntityId other, const BotContext& context) {
  const Bot* found = find_by_id(context.bots, other);
  return found != nullptr && found->team == self.team;
}

void perceive(Bot& self, const BotContext& context) {
  const BotProfile& profile = context.profile;
  const ViewCone cone{profile.sight, profile.cone};
  const Perceiver senses(context.sim(), context.body,
                         {.sight = cone,
                          .focus = cone,
                          .hearing = profile.hearing,
                          .memory = to_ticks(profile.memory) + 1});
  look(self, senses, context);
  sense_unseen(self, senses, context);
  forget(self, senses, context);
  listen(self, senses, context);
}

}  // namespace lockstep::bots
