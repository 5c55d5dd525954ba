#include "core/ai/chasers/perception.h"

namespace lockstep::chasers {
namespace {

void remember(Chaser& self, const Sim& sim, EntityId who) {
  self.last_seen = sighting_of(sim, who);
  self.interest = self.last_seen->place;
}

/// Returns the current target if it is visible, dead or alive, or else the nearest living one in
/// the view cone, or null.
const Character* find_visible_target(const Chaser& self, const ChaserContext& context) {
  const Sim& sim = context.sim();
  const ViewCone cone{context.profile.sight, context.profile.cone};
  // In a chase it keeps watching the target, whichever way it moves.
  const ViewCone all_round{cone.range, self.mode.is(ChaserMode::chase) ? 360.0F : cone.angle};
  const Character* target = self.last_seen ? sim.character(self.last_seen->who) : nullptr;
  const bool held = target != nullptr && self.last_seen->when + 1 >= context.now();
  if (target != nullptr && sees(sim, context.body, *target, held ? all_round : cone)) {
    return target;
  }
  const Character* nearest = nullptr;
  ViewCone reach = cone;
  for (const EntityId id : context.targets) {
    const Character* each = sim.character(id);
    if (each != nullptr && each != target && !each->is_dead() &&
        sees(sim, context.body, *each, reach)) {
      nearest = each;
      reach.range = distance(context.pose.position, sim.pose_of(id)->position);
    }
  }
  return nearest;
}

bool can_track(const Character* target) {
  return target != nullptr && !target->is_dead() && !target->is_indoors() &&
         !(target->foot && target->foot->hidden);
}

/// Returns who hit the chaser or its car. Allies, and crashes during a chase, do not count.
EntityId attacker(const Chaser& self, const ChaserContext& context) {
  const SimEvent* hit = last_hit_on(context.sim(), context.body);
  const Character* culprit = hit != nullptr ? context.sim().character(hit->other) : nullptr;
  if (culprit == nullptr || culprit->is_indoors() || context.is_ally(hit->other)) {
    return {};
  }
  const bool accident = hit->cause == Cause::crash || hit->cause == Cause::car;
  return accident && self.last_seen ? EntityId::none : hit->other;
}

}  // namespace

Perception perceive(Chaser& self, const ChaserContext& context) {
  const Sim& sim = context.sim();
  if (self.last_seen &&
      (context.now() - self.last_seen->when >= to_ticks(context.profile.lose_sight) ||
       sim.character(self.last_seen->who) == nullptr)) {
    self.last_seen.reset();
  }
  if (const EntityId who = attacker(self, context); who != EntityId::none) {
    remember(self, sim, who);
    const Character* target = sim.character(who);
    return {true, has_line_of_sight(sim, context.body, *target) ? target : nullptr};
  }
  if (const Character* seen = find_visible_target(self, context)) {
    remember(self, sim, seen->id);
    return {true, seen};
  }
  const bool has_other_target = self.last_seen && self.last_seen->who != self.assigned;
  if (context.profile.tracks && !has_other_target && can_track(sim.character(self.assigned))) {
    remember(self, sim, self.assigned);
    return {true};
  }
  const Sound* sound =
      last_heard(sim, context.body, context.profile.hearing, &Sound::is_shot_or_blast);
  if (sound != nullptr && !self.last_seen) {
    self.interest = {sound->position, sound->y};
  }
  return {sound != nullptr && !self.last_seen};
}

}  // namespace lockstep::chasers
