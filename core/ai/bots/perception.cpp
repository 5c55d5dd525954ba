// What a bot sees, hears and remembers.

#include "core/ai/bots/bot.h"
#include "core/ai/toolkit/tick_context.h"

namespace lockstep::bots {
namespace {

bool is_target(const Bot& self, EntityId id, const BotContext& context) {
  const BotTarget* found = find_by_id(context.targets, id);
  return found != nullptr && found->team != self.team;
}

/// Returns the nearest target within `reach` for which `counts` holds, or none.
template <class Counts>
EntityId nearest_target(const Bot& self, float reach, const BotContext& context, Counts&& counts) {
  EntityId nearest{};
  for (const BotTarget& each : context.targets) {
    if (each.team != self.team && within(context.here(), each.position, reach) && counts(each.id)) {
      nearest = each.id;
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

/// Keeps watching the same target while it is visible, and otherwise looks for the nearest.
void look(Bot& self, const BotContext& context) {
  BotBrain& mind = self.mind;
  const ViewCone cone{context.profile.sight, context.profile.cone};
  const auto is_in_view = [&](EntityId id) {
    return sees(context.sim(), context.body, *context.sim().character(id), cone);
  };
  if (is_target(self, mind.sees, context) && is_in_view(mind.sees)) {
    ++mind.in_view;
  } else {
    mind.sees = nearest_target(self, cone.range, context, is_in_view);
    mind.in_view = 0;
  }
  if (mind.sees != EntityId::none &&
      (mind.sees_target() || mind.in_view >= to_ticks(context.profile.reaction))) {
    remember_target(mind, sighting_of(context.sim(), mind.sees));
  }
}

/// Senses without the view cone who hit the bot, or whom it backs off from. A coward also senses
/// any target nearby, whichever way it faces.
void sense_unseen(Bot& self, const BotContext& context) {
  EntityId who{};
  if (const SimEvent* hit = last_hit_on(context.sim(), context.body)) {
    who = hit->other;
  } else if (context.now() < self.backs_off_until && !self.mind.target) {
    who =
        nearest_target(self, context.profile.flee_distance, context, [](EntityId) { return true; });
  } else if (self.role == BotRole::coward) {
    who = nearest_target(self, context.profile.flee_distance, context, [&](EntityId id) {
      return sees(context.sim(), context.body, *context.sim().character(id),
                  {context.profile.flee_distance, 360.0F});
    });
  }
  if (!self.mind.sees_target() && is_target(self, who, context)) {
    remember_target(self.mind, sighting_of(context.sim(), who));
  }
}

/// Reacts to the newest noise. A bot that sees or trails somebody does not listen, and catches up
/// from the noise history afterwards.
void listen(Bot& self, const BotContext& context) {
  BotBrain& mind = self.mind;
  const bool timid = self.role == BotRole::coward || is_scared(self, context);
  if (mind.sees != EntityId::none || (mind.target && !mind.trail_ended && !timid)) {
    return;
  }
  const Sound* noise = context.noises.newest_heard(
      context.sim(), context.body, context.profile.hearing,
      std::exchange(mind.hears_from, context.now() + 1), [&](const Sound& each) {
        return timid ? is_target(self, each.maker, context)
                     : !is_footfall(each) || !is_teammate(self, each.maker, context);
      });
  if (noise == nullptr) {
    return;
  }
  const Point3 place{noise->position, noise->y};
  if (timid) {
    remember_target(mind, {noise->maker, place, {}, context.now()});
  } else if (mind.target) {
    mind.target->place = place;
    mind.trail_ended = false;
  } else {
    mind.interest = place;
    mind.pause_ends.reset();
  }
}

void forget(Bot& self, const BotContext& context) {
  BotBrain& mind = self.mind;
  if (!mind.target) {
    return;
  }
  if (!is_target(self, mind.target->who, context)) {
    mind.target.reset();
  } else if (context.now() - mind.target->when > to_ticks(context.profile.memory)) {
    const bool was_after_it = mind.is_hunting() || mind.mode.is(BotMode::investigate);
    const Point3 last_look = mind.trail_ended ? context.body.foot->feet() : mind.target->place;
    mind.interest = was_after_it ? std::optional(last_look) : std::nullopt;
    mind.target.reset();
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
  look(self, context);
  sense_unseen(self, context);
  forget(self, context);
  listen(self, context);
}

}  // namespace lockstep::bots
