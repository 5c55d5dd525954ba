#include "core/sim/characters/abilities.h"

#include "core/base/trig.h"
#include "core/sim/characters/interaction.h"
#include "core/sim/combat/damage.h"

namespace lockstep {
namespace {

constexpr float charge_contact_gap = 0.3F;  // m between two bodies

Ability requested_ability(const Sim& sim, const Character& body, const Input& input) {
  if (input.action == Action::ability) {
    return input.fire ? Ability::none : body.traits.ability;
  }
  if (input.action == Action::aid && slot_with(body.pockets, Item::medkit) &&
      find_interaction_target(sim, body, Action::aid) != EntityId::none) {
    return Ability::aid;
  }
  const bool holds_one = body.held() == Item::medkit && body.pockets[body.slot].rounds > 0;
  return input.fire && holds_one && body.health < sim.max_health_of(body) ? Ability::heal
                                                                          : Ability::none;
}

void announce(Sim& sim, const Character& body, Cause cause, float reach = 0.0F) {
  sim.emit({.type = SimEventType::ability,
            .subject = body.id,
            .position = body.foot->position,
            .value = reach,
            .cause = cause});
}

/// Returns the nearest standing character ahead within `gap` metres of the body's edge, or null.
/// Monsters are excluded, or a pack around its prey would hit each other.
Character* victim_ahead(Sim& sim, const Character& body, float gap) {
  const CharacterMotion& foot = *body.foot;
  const float radius = sim.disc_of(body).radius;
  const float waist = 0.5F * sim.spec(body.species).height;
  EntityId nearest{};
  sim.on_foot_near(bounds_around(foot.position, radius + gap), [&](const Character& other) {
    const float apart =
        distance(foot.feet(), other.foot->feet()) - radius - sim.disc_of(other).radius;
    if (other.id != body.id && other.species != Species::monster && other.is_up() && apart <= gap &&
        dot(other.foot->position - foot.position, direction_of(foot.heading)) > 0.0F &&
        sim.world().walls.trace(foot.feet().raised(waist), other.foot->feet().raised(waist)) >=
            1.0F) {
      gap = apart;
      nearest = other.id;
    }
  });
  return sim.character(nearest);
}

/// Deals the damage, and starts the claws' cooldown.
void strike(Sim& sim, Character& body, Character& victim, const DamageInfo& hit) {
  body.fires_at = sim.tick() + to_ticks(1.0F / sim.tuning().abilities.claws.rate);
  apply_damage(sim, victim, hit);
}

// Each of these returns whether the ability continues. `age` is in ticks.

bool continue_charge(Sim& sim, Character& body, Tick age) {
  const AbilityTuning& tuning = sim.tuning().abilities;
  CharacterMotion& foot = *body.foot;
  const float speed = tuning.charge_speed * sim.spec(body.species).walk;
  if (age < to_ticks(tuning.charge_windup)) {
    return true;
  }
  if (!std::exchange(foot.feat->launched, true)) {
    announce(sim, body, Cause::charge);
  } else if (within(foot.velocity, {}, 0.5F * speed)) {
    return false;  // against a wall
  }
  foot.velocity = direction_of(foot.heading) * speed;
  if (Character* victim = victim_ahead(sim, body, charge_contact_gap)) {
    const DamageInfo hit{tuning.charge_damage * tuning.claws.damage, Cause::charge, body.id};
    strike(sim, body, *victim, hit);
    knock_down(sim, *victim, hit);
    return false;
  }
  return age < to_ticks(tuning.charge_windup) + to_ticks(tuning.charge_for);
}

/// The stick's length sets the distance of the leap.
bool continue_leap(Sim& sim, Character& body, Tick age, const Input& input) {
  const AbilityTuning& tuning = sim.tuning().abilities;
  CharacterMotion& foot = *body.foot;
  if (age < to_ticks(tuning.leap_windup)) {
    return true;
  }
  if (!std::exchange(foot.feat->launched, true)) {
    announce(sim, body, Cause::leap);
    const float span = length(stick_of(input)) * tuning.leap_reach;
    foot.velocity = direction_of(foot.heading) * (span / tuning.leap_for);
    foot.climb = 0.5F * sim.physics().gravity * tuning.leap_for;
    foot.airborne = true;
  }
  if (foot.airborne) {
    return true;
  }
  foot.velocity = {};
  if (Character* victim = victim_ahead(sim, body, tuning.claws.reach - sim.disc_of(body).radius)) {
    strike(sim, body, *victim, {tuning.leap_damage * tuning.claws.damage, Cause::leap, body.id});
  }
  return false;
}

/// The psi attack passes through walls and into vehicles, and spares monsters.
bool continue_psi(Sim& sim, const Character& body, Tick age) {
  const AbilityTuning& tuning = sim.tuning().abilities;
  if (age < to_ticks(tuning.psi_for)) {
    return true;
  }
  announce(sim, body, Cause::psi, tuning.psi_reach);
  for (Character& other : sim.state().characters) {
    const std::optional<Pose> there = sim.pose_of(other.id);
    if (other.species != Species::monster && other.id != body.id && there &&
        distance(body.foot->feet(), there->feet()) <= tuning.psi_reach) {
      apply_damage(sim, other, {tuning.psi_damage, Cause::psi, body.id});
    }
  }
  return false;
}

bool continue_heal(Sim& sim, Character& body, Tick age, Character& patient) {
  const MedkitSpec& medkit = sim.tuning().weapons.medkit;
  if (age < to_ticks(medkit.seconds)) {
    return true;
  }
  --body.pockets[*slot_with(body.pockets, Item::medkit)].rounds;
  set_health(sim, patient, patient.health + medkit.heals * sim.max_health_of(patient));
  sim.emit({SimEventType::healed, patient.id, patient.foot->position, body.id, patient.health});
  return false;
}

bool continue_ability(Sim& sim, Character& body, const Input& input) {
  const Tick age = sim.tick() - body.foot->feat->began;
  switch (body.foot->feat->ability) {
    case Ability::charge: return continue_charge(sim, body, age);
    case Ability::leap: return continue_leap(sim, body, age, input);
    case Ability::psi: return continue_psi(sim, body, age);
    case Ability::stalk:
      if (age == 0) {
        announce(sim, body, Cause::stalk);
      }
      return true;
    default: break;
  }
  Character* patient = body.foot->feat->ability == Ability::aid
                           ? sim.character(find_interaction_target(sim, body, Action::aid))
                           : &body;
  return patient != nullptr && slot_with(body.pockets, Item::medkit) &&
         continue_heal(sim, body, age, *patient);
}

}  // namespace

void step_abilities(Sim& sim, std::span<Input> inputs) {
  for (const std::uint32_t index : sim.on_foot_indices()) {
    Character& body = sim.state().characters[index];
    Input& input = inputs[index];
    std::optional<ActiveAbility>& feat = body.foot->feat;
    if (!body.is_up()) {
      continue;
    }
    if (!feat || !feat->launched) {
      const Ability asked = requested_ability(sim, body, input);
      if (asked == Ability::none) {
        feat.reset();
        continue;
      }
      feat = feat && feat->ability == asked ? *feat : ActiveAbility{asked, sim.tick()};
    }
    if (!continue_ability(sim, body, input)) {
      feat.reset();
    }
    if (!body.foot->is_cloaked()) {
      input = {.aiming = input.aiming, .aim = input.aim};
    }
  }
}

}  // namespace lockstep
