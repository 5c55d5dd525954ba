#include "core/ai/chasers/perception.h"

#include "core/ai/toolkit/perception/perceiver.h"

namespace lockstep::chasers {
namespace {

SenseProfile senses_of(const Chaser& self, const ChaserContext& context) {
  const ChaserProfile& profile = context.profile;
  // In a chase it keeps watching the target, whichever way it moves, as far as it can fire.
  const bool is_locked_on = self.mode.is(ChaserMode::chase) && self.last_seen &&
                            self.last_seen->when + 1 >= context.now();
  // In a seat it cannot turn its body to look around, so it turns its head.
  const bool looks_around = self.looking_since && context.body.is_seated();
  const ViewCone sight{profile.sight, looks_around ? 360.0F : profile.cone.value};
  return {.sight = sight,
          .focus = is_locked_on ? ViewCone{max(profile.sight, profile.fire_range), 360.0F} : sight,
          .gunfire = profile.hearing,
          .memory = to_ticks(profile.lose_sight)};
}

void remember(Chaser& self, const Sighting& target) {
  self.last_seen = target;
  self.interest = target.place;
}

bool can_track(const Character* target) {
  return target != nullptr && !target->is_dead() && !target->is_indoors() &&
         !(target->foot && target->foot->hidden);
}

/// Returns whether a hit is an attack. Allies, and crashes during a chase, do not count.
bool is_attack(const FeltHit& hit, const Chaser& self, const ChaserContext& context) {
  const bool accident = hit.cause == Cause::crash || hit.cause == Cause::car;
  return hit.by && context.sim().character(hit.by->who) != nullptr &&
         !context.is_ally(hit.by->who) && !(accident && self.last_seen);
}

}  // namespace

Perception perceive(Chaser& self, const ChaserContext& context) {
  const Sim& sim = context.sim();
  const Perceiver senses(sim, context.body, senses_of(self, context));
  senses.forget(self.last_seen, anybody);
  if (const std::optional<FeltHit> hit = senses.feel(); hit && is_attack(*hit, self, context)) {
    remember(self, *hit->by);
    const Character* target = sim.character(hit->by->who);
    return {true, has_line_of_sight(sim, context.body, *target) ? target : nullptr};
  }
  const EntityId watched = self.last_seen ? self.last_seen->who : EntityId::none;
  if (const auto seen = senses.look(watched, context.targets, std::identity{}, anybody)) {
    remember(self, *seen);
    return {true, sim.character(seen->who)};
  }
  const bool has_other_target = self.last_seen && watched != self.assigned;
  if (context.profile.tracks && !has_other_target && can_track(sim.character(self.assigned))) {
    remember(self, sighting_of(sim, self.assigned));
    return {true};
  }
  const std::optional<Sighting> bang = self.last_seen ? std::nullopt : senses.hear_gunfire();
  self.interest = bang ? bang->place : self.interest;
  return {bang.has_value()};
}

}  // namespace lockstep::chasers
