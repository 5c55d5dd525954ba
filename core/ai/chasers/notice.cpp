#include "core/ai/chasers/notice.h"

namespace lockstep {
namespace {

void remember(Chaser& self, const Sim& sim, EntityId who) {
  self.last_seen = sighting_of(sim, who);
  self.interest = self.last_seen->place;
}

/// Whom it would notice for being in its cone. The dead are only watched, once brought down.
const Character* spot(const Chaser& self, const ChaseScene& scene) {
  const Sim& sim = scene.sim();
  const ViewCone cone{scene.profile.sight, scene.profile.cone};
  // In a chase it keeps its eyes on the target, whichever way its legs or its car take it.
  const ViewCone all_round{cone.range, self.mode.is(ChaserMode::chase) ? 360.0F : cone.angle};
  const Character* target = self.last_seen ? sim.character(self.last_seen->who) : nullptr;
  const bool held = target != nullptr && self.last_seen->when + 1 >= scene.now();
  if (target != nullptr && sees(sim, scene.body, *target, held ? all_round : cone)) {
    return target;
  }
  const Character* nearest = nullptr;
  ViewCone reach = cone;
  for (const EntityId id : scene.prey) {
    const Character* each = sim.character(id);
    if (each != nullptr && each != target && !each->is_dead() &&
        sees(sim, scene.body, *each, reach)) {
      nearest = each;
      reach.range = distance(scene.pose.position, sim.pose_of(id)->position);
    }
  }
  return nearest;
}

bool can_track(const Character* target) {
  return target != nullptr && !target->is_dead() && !target->is_indoors() &&
         !(target->foot && target->foot->hidden);
}

/// Whoever hit it or its car, unless that was a fellow or a crash in its own chase.
EntityId attacker(const Chaser& self, const ChaseScene& scene) {
  const SimEvent* hit = last_hit_on(scene.sim(), scene.body);
  const Character* culprit = hit != nullptr ? scene.sim().character(hit->other) : nullptr;
  if (culprit == nullptr || culprit->is_indoors() || scene.is_fellow(hit->other)) {
    return {};
  }
  const bool accident = hit->cause == Cause::crash || hit->cause == Cause::car;
  return accident && self.last_seen ? EntityId::none : hit->other;
}

}  // namespace

Percept take_notice(Chaser& self, const ChaseScene& scene) {
  const Sim& sim = scene.sim();
  if (self.last_seen && (scene.now() - self.last_seen->when >= to_ticks(scene.profile.lose_sight) ||
                         sim.character(self.last_seen->who) == nullptr)) {
    self.last_seen.reset();
  }
  if (const EntityId who = attacker(self, scene); who != EntityId::none) {
    remember(self, sim, who);
    const Character* target = sim.character(who);
    return {true, has_line_of_sight(sim, scene.body, *target) ? target : nullptr};
  }
  if (const Character* seen = spot(self, scene)) {
    remember(self, sim, seen->id);
    return {true, seen};
  }
  const bool has_a_grudge = self.last_seen && self.last_seen->who != self.assigned;
  if (scene.profile.tracks && !has_a_grudge && can_track(sim.character(self.assigned))) {
    remember(self, sim, self.assigned);
    return {true};
  }
  const Sound* sound = last_heard(sim, scene.body, scene.profile.hearing, &Sound::is_shot_or_blast);
  if (sound != nullptr && !self.last_seen) {
    self.interest = {sound->position, sound->y};
  }
  return {sound != nullptr && !self.last_seen};
}

}  // namespace lockstep
