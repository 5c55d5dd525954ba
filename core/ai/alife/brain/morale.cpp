#include "core/ai/alife/brain/morale.h"

#include "core/ai/alife/brain/movement.h"

namespace lockstep::alife {
namespace {

constexpr float sprint_margin = 1.05F;  // multiple of its normal speed above which it sprints

void add_morale(Fighter& fighter, float change) {
  fighter.morale = clamp(fighter.morale + change, -1.0F, 1.0F);
}

void add_level(float& level, float by) { level = clamp(level + by, 0.0F, 1.0F); }

/// Lowers morale for a death: in the dead fighter's whole squad, and in others of its faction
/// within earshot.
void apply_death_morale(const AlifeContext& shared, const Fighter& fallen, Vec2 place) {
  const MoraleTuning& tuning = shared.tuning.morale;
  for (Fighter& each : shared.state.fighters) {
    const std::optional<Pose> pose = shared.nav.sim.pose_of(each.id);
    if (each.is.squad && each.is.squad == fallen.is.squad) {
      const bool led = shared.state.squads[*each.is.squad].leader == fallen.id;
      add_morale(each, led ? tuning.leader_died : tuning.ally_died);
    } else if (each.is.faction == fallen.is.faction && pose &&
               within(pose->position, place, shared.tuning.senses.hearing)) {
      add_morale(each, tuning.ally_died);
    }
  }
}

}  // namespace

void apply_sim_events(const AlifeContext& shared) {
  const Sim& sim = shared.nav.sim;
  const AlifeTuning& tuning = shared.tuning;
  for (const SimEvent& event : sim.state().events) {
    Fighter* subject = find_by_id(shared.state.fighters, event.subject);
    const Character* body = sim.character(event.subject);
    if (event.type == SimEventType::death) {
      Fighter* killer = find_by_id(shared.state.fighters, event.other);
      if (killer != nullptr && (subject == nullptr || subject->is.faction != killer->is.faction)) {
        add_morale(*killer, tuning.morale.kill);
      }
      if (subject != nullptr) {
        apply_death_morale(shared, *subject, event.position);
      }
    } else if (subject != nullptr && body != nullptr && event.type == SimEventType::hit) {
      add_morale(*subject, tuning.morale.hit);
      add_level(subject->conditions.bleeding,
                tuning.conditions.bleeding * event.value / sim.max_health_of(*body));
    } else if (subject != nullptr && event.type == SimEventType::healed) {
      subject->conditions.bleeding = 0.0F;
      add_level(subject->conditions.intoxication, tuning.conditions.intoxication);
    }
  }
}

void update_conditions(const FighterContext& context) {
  Fighter& self = context.self;
  const MoraleTuning& morale = context.tuning().morale;
  const ConditionTuning& tuning = context.tuning().conditions;
  const float recovery =
      self.morale <= morale.retreat ? morale.shaken_recovery : morale.stable_recovery;
  self.morale = approach(self.morale, 0.0F, recovery * tick_seconds);

  const bool rests = self.state == Name{"camp"} || self.state == Name{"sleep"};
  const float ease = rests ? -tuning.rest : -tuning.fade;
  const bool sprints =
      !within(context.body.foot->velocity, {}, sprint_margin * context.tuning().pace.speed);
  const bool irradiated = hazard_at(context.sim().world().level, context.here()) != nullptr;
  Conditions& levels = self.conditions;
  add_level(levels.bleeding, ease * tick_seconds);
  add_level(levels.intoxication, ease * tick_seconds);
  add_level(levels.hunger, (rests ? ease : tuning.hunger.value) * tick_seconds);
  add_level(levels.stamina, (sprints ? tuning.stamina.value : ease) * tick_seconds);
  add_level(levels.radiation, (irradiated ? tuning.radiation.value : ease) * tick_seconds);
}

float worst_of(const Conditions& conditions) {
  float worst = 0.0F;
  for_each_field(conditions,
                 [&](std::string_view /*name*/, float level) { worst = max(worst, level); });
  return worst;
}

}  // namespace lockstep::alife
