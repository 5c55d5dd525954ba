#include "core/ai/alife/mood.h"

#include "core/ai/alife/moves.h"

namespace lockstep {
namespace {

constexpr float sprint_margin = 1.05F;  // of its usual speed

void cheer(Fighter& fighter, float change) {
  fighter.morale = clamp(fighter.morale + change, -1.0F, 1.0F);
}

void worsen(float& level, float by) { level = clamp(level + by, 0.0F, 1.0F); }

/// Its squad knows at once; others of its faction, if they are within earshot.
void mourn(const Battlefield& field, const Fighter& fallen, Vec2 place) {
  const MoraleTuning& tuning = field.tuning.morale;
  for (Fighter& each : field.state.fighters) {
    const std::optional<Pose> pose = field.nav.sim.pose_of(each.id);
    if (each.is.squad && each.is.squad == fallen.is.squad) {
      const bool led = field.state.squads[*each.is.squad].leader == fallen.id;
      cheer(each, led ? tuning.leader_died : tuning.ally_died);
    } else if (each.is.faction == fallen.is.faction && pose &&
               within(pose->position, place, field.tuning.senses.hearing)) {
      cheer(each, tuning.ally_died);
    }
  }
}

}  // namespace

void take_news(const Battlefield& field) {
  const Sim& sim = field.nav.sim;
  const AlifeTuning& tuning = field.tuning;
  for (const SimEvent& event : sim.state().events) {
    Fighter* subject = find_by_id(field.state.fighters, event.subject);
    const Character* body = sim.character(event.subject);
    if (event.type == SimEventType::death) {
      Fighter* killer = find_by_id(field.state.fighters, event.other);
      if (killer != nullptr && (subject == nullptr || subject->is.faction != killer->is.faction)) {
        cheer(*killer, tuning.morale.kill);
      }
      if (subject != nullptr) {
        mourn(field, *subject, event.position);
      }
    } else if (subject != nullptr && body != nullptr && event.type == SimEventType::hit) {
      cheer(*subject, tuning.morale.hit);
      worsen(subject->conditions.bleeding,
             tuning.conditions.bleeding * event.value / sim.max_health_of(*body));
    } else if (subject != nullptr && event.type == SimEventType::healed) {
      subject->conditions.bleeding = 0.0F;
      worsen(subject->conditions.intoxication, tuning.conditions.intoxication);
    }
  }
}

void wear_on(const Mind& mind) {
  Fighter& self = mind.self;
  const MoraleTuning& morale = mind.tuning().morale;
  const ConditionTuning& tuning = mind.tuning().conditions;
  const float recovery =
      self.morale <= morale.retreat ? morale.shaken_recovery : morale.stable_recovery;
  self.morale = approach(self.morale, 0.0F, recovery * tick_seconds);

  const bool rests = self.state == Name{"camp"} || self.state == Name{"sleep"};
  const float ease = rests ? -tuning.rest : -tuning.fade;
  const bool sprints =
      !within(mind.body.foot->velocity, {}, sprint_margin * mind.tuning().pace.speed);
  const bool irradiated = hazard_at(mind.sim().world().level, mind.here()) != nullptr;
  Conditions& levels = self.conditions;
  worsen(levels.bleeding, ease * tick_seconds);
  worsen(levels.intoxication, ease * tick_seconds);
  worsen(levels.hunger, (rests ? ease : tuning.hunger.value) * tick_seconds);
  worsen(levels.stamina, (sprints ? tuning.stamina.value : ease) * tick_seconds);
  worsen(levels.radiation, (irradiated ? tuning.radiation.value : ease) * tick_seconds);
}

float worst_of(const Conditions& conditions) {
  float worst = 0.0F;
  for_each_field(conditions,
                 [&](std::string_view /*name*/, float level) { worst = max(worst, level); });
  return worst;
}

}  // namespace lockstep
