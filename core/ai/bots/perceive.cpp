// What a bot sees, hears and remembers.

#include "core/ai/bots/bot.h"
#include "core/ai/toolkit/tick_context.h"

namespace lockstep {
namespace {

bool is_quarry(const Bot& self, EntityId id, const BotScene& scene) {
  const BotQuarry* found = find_by_id(scene.quarry, id);
  return found != nullptr && found->team != self.team;
}

/// The nearest within `reach` that `counts`, or none.
template <class Counts>
EntityId nearest_quarry(const Bot& self, float reach, const BotScene& scene, Counts&& counts) {
  EntityId nearest{};
  for (const BotQuarry& each : scene.quarry) {
    if (each.team != self.team && within(scene.here(), each.position, reach) && counts(each.id)) {
      nearest = each.id;
      reach = distance(scene.here(), each.position);
    }
  }
  return nearest;
}

void keep_in_mind(BotMind& mind, const Sighting& sighting) {
  mind.target = sighting;
  mind.trail_ended = false;
  mind.interest.reset();
  mind.hears_from = sighting.when + 1;
}

/// It keeps its eyes on whom it saw, for as long as it can.
void look(Bot& self, const BotScene& scene) {
  BotMind& mind = self.mind;
  const ViewCone cone{scene.profile.sight, scene.profile.cone};
  const auto is_in_view = [&](EntityId id) {
    return sees(scene.sim(), scene.body, *scene.sim().character(id), cone);
  };
  if (is_quarry(self, mind.sees, scene) && is_in_view(mind.sees)) {
    ++mind.in_view;
  } else {
    mind.sees = nearest_quarry(self, cone.range, scene, is_in_view);
    mind.in_view = 0;
  }
  if (mind.sees != EntityId::none &&
      (mind.sees_target() || mind.in_view >= to_ticks(scene.profile.reaction))) {
    keep_in_mind(mind, sighting_of(scene.sim(), mind.sees));
  }
}

/// It needs no eyes to know who hit it, or whom it backs off from. A coward knows who is near,
/// whichever way it faces.
void feel(Bot& self, const BotScene& scene) {
  EntityId who{};
  if (const SimEvent* hit = last_hit_on(scene.sim(), scene.body)) {
    who = hit->other;
  } else if (scene.now() < self.backs_off_until && !self.mind.target) {
    who = nearest_quarry(self, scene.profile.flee_distance, scene, [](EntityId) { return true; });
  } else if (self.role == BotRole::coward) {
    who = nearest_quarry(self, scene.profile.flee_distance, scene, [&](EntityId id) {
      return sees(scene.sim(), scene.body, *scene.sim().character(id),
                  {scene.profile.flee_distance, 360.0F});
    });
  }
  if (!self.mind.sees_target() && is_quarry(self, who, scene)) {
    keep_in_mind(self.mind, sighting_of(scene.sim(), who));
  }
}

/// With somebody in view, or on a trail, it does not listen. Afterwards it catches up on what is
/// still in the history.
void listen(Bot& self, const BotScene& scene) {
  BotMind& mind = self.mind;
  const bool timid = self.role == BotRole::coward || is_scared(self, scene);
  if (mind.sees != EntityId::none || (mind.target && !mind.trail_ended && !timid)) {
    return;
  }
  const Sound* noise = scene.noises.newest_heard(
      scene.sim(), scene.body, scene.profile.hearing,
      std::exchange(mind.hears_from, scene.now() + 1), [&](const Sound& each) {
        return timid ? is_quarry(self, each.maker, scene)
                     : !is_footfall(each) || !is_teammate(self, each.maker, scene);
      });
  if (noise == nullptr) {
    return;
  }
  const Point3 place{noise->position, noise->y};
  if (timid) {
    keep_in_mind(mind, {noise->maker, place, {}, scene.now()});
  } else if (mind.target) {
    mind.target->place = place;
    mind.trail_ended = false;
  } else {
    mind.interest = place;
    mind.pause_ends.reset();
  }
}

void forget(Bot& self, const BotScene& scene) {
  BotMind& mind = self.mind;
  if (!mind.target) {
    return;
  }
  if (!is_quarry(self, mind.target->who, scene)) {
    mind.target.reset();
  } else if (scene.now() - mind.target->when > to_ticks(scene.profile.memory)) {
    const bool was_after_it = mind.is_hunting() || mind.mode.is(BotMode::investigate);
    const Point3 last_look = mind.trail_ended ? scene.body.foot->feet() : mind.target->place;
    mind.interest = was_after_it ? std::optional(last_look) : std::nullopt;
    mind.target.reset();
  }
}

}  // namespace

bool is_scared(const Bot& self, const BotScene& scene) {
  return self.scared ||
         (self.is_gunner() &&
          scene.body.health < scene.profile.flee_below * scene.sim().max_health_of(scene.body));
}

bool is_teammate(const Bot& self, EntityId other, const BotScene& scene) {
  const Bot* found = find_by_id(scene.bots, other);
  return found != nullptr && found->team == self.team;
}

void perceive(Bot& self, const BotScene& scene) {
  look(self, scene);
  feel(self, scene);
  forget(self, scene);
  listen(self, scene);
}

}  // namespace lockstep
