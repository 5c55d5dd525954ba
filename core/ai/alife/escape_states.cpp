// The ways out of a fight.

#include "core/ai/alife/arms.h"
#include "core/ai/alife/moves.h"
#include "core/ai/alife/perception.h"
#include "core/ai/alife/states.h"

namespace lockstep::act {
namespace {

bool is_far_enough(const Mind& mind) {
  return !within(mind.here(), threat_of(mind).at, mind.tuning().pace.flee_to);
}

}  // namespace

/// It backs away, and fires as it goes.
StateStep retreat(const Mind& mind) {
  if (mind.has_lasted(mind.tuning().timers.retreat)) {
    return carry_on(mind);
  }
  const NoGoZone* hazard =
      hazard_at(mind.sim().world().level, mind.here(), mind.tuning().goap.anomaly);
  if (hazard != nullptr && !mind.self.enemy) {
    return {run_from(mind, hazard->at, 1.0F)};
  }
  return {
      attacking(mind, is_far_enough(mind) ? Input{} : run_from(mind, threat_of(mind).at, 1.0F))};
}

StateStep flee(const Mind& mind) {
  if ((is_far_enough(mind) && !mind.is_engaged()) ||
      mind.has_lasted(mind.tuning().timers.retreat)) {
    return carry_on(mind);
  }
  return {is_far_enough(mind) ? Input{}
                              : run_from(mind, threat_of(mind).at, mind.tuning().pace.flee)};
}

/// It runs out of the blast's reach, and waits there until the grenade has gone off.
StateStep evade_grenade(const Mind& mind) {
  Stint& stint = mind.self.stint;
  if (const Grenade* near = grenade_near(mind)) {
    stint.subject = near->id;
    return {run_from(mind, near->place.at, mind.tuning().pace.flee)};
  }
  return find_by_id(mind.sim().state().grenades, stint.subject) != nullptr
             ? StateStep{attacking(mind)}
             : carry_on(mind);
}

/// It uses a medkit if it has one. Else it crawls away from an enemy, and waits for help.
StateStep wounded(const Mind& mind) {
  const AlifeTuning& tuning = mind.tuning();
  const bool is_stuck = mind.has_lasted(tuning.timers.wounded);
  const float limit = mind.self.agenda ? max(tuning.goap.critical, tuning.combat.wounded)
                                       : tuning.combat.wounded.value;
  if (is_stuck || mind.health_share() > limit) {
    mind.self.wounded_after = mind.now() + to_ticks(tuning.timers.wounded_again);
    return is_stuck ? StateStep{.next = "flee"} : carry_on(mind);
  }
  if (mind.has_item(Item::medkit)) {
    return {healing(mind)};
  }
  return {mind.self.enemy && !is_far_enough(mind)
              ? run_from(mind, threat_of(mind).at, tuning.pace.crawl)
              : Input{}};
}

}  // namespace lockstep::act
