// The combat states of a monster.

#include "core/ai/alife/brain/movement.h"
#include "core/ai/alife/brain/weapons.h"
#include "core/ai/alife/states/states.h"
#include "core/ai/toolkit/combat/aiming.h"
#include "core/ai/toolkit/navigation/steering.h"

namespace lockstep::alife::states {
namespace {

float claws_reach(const FighterContext& context) {
  return context.sim().weapon_of(context.body).reach;
}

/// Returns the state of its ability if the prey is at the right distance and its pack is not in the
/// way, or else an empty name.
Name ready_ability_state(const FighterContext& context, float away) {
  const AbilityTuning& abilities = context.sim().tuning().abilities;
  const CombatTuning& tuning = context.tuning().combat;
  const auto between = [&](float min_range, float max_range, Name state) {
    return away > min_range && away <= max_range ? state : Name{};
  };
  const Sighting& prey = *context.self.enemy;
  const float receding = max(dot(prey.velocity, seek(context.here(), prey.place.at)), 0.0F);
  // Where its claws reach, an ability is worth the wind-up only against prey that shoots.
  const float nearest = context.is_under_fire() ? 0.0F : claws_reach(context);
  // A stalker that was shot at while it rested vanishes again, however close it is.
  const bool was_shot_lately =
      context.self.shot_at && context.now() - *context.self.shot_at < to_ticks(tuning.ability_rest);
  // `lead` is the time in which the prey gets farther away.
  const auto rush = [&](float max_range, float lead, Name state) {
    const bool is_open = away > nearest && away + receding * lead <= max_range &&
                         context.sim().character(prey.who)->is_up() &&
                         !is_ally_in_line(context, facing(context, prey.place.at), away);
    return is_open ? state : Name{};
  };
  switch (context.body.traits.ability) {
    case Ability::charge: return rush(tuning.range, abilities.charge_windup, "charge");
    case Ability::stalk:
      return between(was_shot_lately ? 0.0F : tuning.uncloak.value, float_max, "stalk");
    case Ability::leap:
      return rush(abilities.leap_reach, abilities.leap_windup + abilities.leap_for, "leap");
    case Ability::psi:
      return between(nearest, abilities.psi_reach - receding * abilities.psi_for, "psi_attack");
    default: return {};
  }
}

/// The simulation ends an ability when it completes, or when a hit interrupts it.
bool is_ability_over(const FighterContext& context) {
  return !context.self.enemy ||
         (context.now() > context.self.stint.since && !context.body.foot->feat);
}

StateStep rest_from_ability(const FighterContext& context) {
  context.self.ability_after = context.now() + to_ticks(context.tuning().combat.ability_rest);
  return {.next = context.self.enemy ? "combat" : "idle"};
}

/// Returns `input` sliding round whoever is at the prey already, who would be pushed into it.
Input round_the_pack(const FighterContext& context, Input input) {
  const Sighting& prey = *context.self.enemy;
  const Disc own = context.sim().disc_of(context.body);
  const Disc elbows{own.centre, 2.0F * own.radius};
  context.sim().on_foot_near(bounds_of(elbows), [&](const Character& other) {
    const Disc theirs = context.sim().disc_of(other);
    if (other.id != context.body.id && other.id != prey.who && other.is_up() &&
        within(theirs.centre, own.centre, elbows.radius + theirs.radius) &&
        within(theirs.centre, prey.place.at, claws_reach(context))) {
      const Vec2 into = seek(own.centre, theirs.centre);
      const Vec2 stick = stick_of(input) - into * max(dot(stick_of(input), into), 0.0F);
      input.throttle = to_axis(stick.z);
      input.steer = to_axis(stick.x);
    }
  });
  return input;
}

}  // namespace

Ability ability_of(Breed breed) {
  switch (breed) {
    case Breed::boar: return Ability::charge;
    case Breed::bloodsucker: return Ability::stalk;
    case Breed::snork: return Ability::leap;
    case Breed::controller: return Ability::psi;
    default: return Ability::none;
  }
}

/// A pack keeps apart as it closes in, and so comes from several sides.
StateStep monster_combat(const FighterContext& context) {
  const Fighter& self = context.self;
  if (!self.enemy) {
    return resume(context);
  }
  const float away = distance(context.here(), self.enemy->place.at);
  if (self.sees_enemy && context.now() >= self.ability_after) {
    if (const Name ability = ready_ability_state(context, away); ability != Name{}) {
      return {.next = ability};
    }
  }
  const Vec2 room =
      self.is.squad ? squad_separation(context, context.tuning().squads.pack) : Vec2{};
  const bool in_reach = away <= 0.8F * claws_reach(context);
  // It sprints after prey that runs, at a gun that fires, and out of its cloak.
  const bool sprints = context.body.traits.ability == Ability::stalk || context.is_under_fire() ||
                       !within(self.enemy->velocity, {}, context.tuning().pace.speed);
  const float pace = sprints ? context.tuning().pace.flee.value : 1.0F;
  const Vec2 toward = in_reach ? Vec2{} : seek(context.here(), self.enemy->place.at);
  const Input moving = in_reach || (self.sees_enemy && room != Vec2{})
                           ? go_along(context, toward + room, pace)
                           : go_to(context, self.enemy->place, pace, self.enemy->who);
  return {attack_input(context, round_the_pack(context, moving))};
}

/// It circles prey that faces it, so as to uncloak at its back.
StateStep stalk(const FighterContext& context) {
  if (is_ability_over(context) || !context.is_engaged()) {
    return rest_from_ability(context);
  }
  const AlifeTuning& tuning = context.tuning();
  const Sighting& prey = *context.self.enemy;
  const Vec2 outward = context.here() - prey.place.at;
  const Vec2 gaze = direction_of(context.sim().pose_of(prey.who).value_or(Pose{}).heading);
  const float ring = tuning.combat.uncloak;
  const bool circles = within(outward, {}, 1.5F * ring) && dot(gaze, outward) > 0.0F &&
                       !context.stay_for(tuning.timers.alert);
  if (!circles && within(outward, {}, ring)) {
    return rest_from_ability(context);
  }
  const Vec2 round = right_of(normalized(outward)) * sign(cross(gaze, outward)) +
                     normalized(outward) * (1.0F - length(outward) / ring);
  Input input = facing(context, prey.place.at,
                       circles ? go_along(context, round, tuning.pace.stalk)
                               : go_to(context, prey.place, tuning.pace.stalk, prey.who));
  input.action = Action::ability;
  return {round_the_pack(context, input)};
}

/// Faces the prey through the wind-up. A leap is aimed where the prey will be, and the stick's
/// length makes it end just short of there.
StateStep use_ability(const FighterContext& context) {
  if (is_ability_over(context)) {
    return rest_from_ability(context);
  }
  const bool leaps = context.body.traits.ability == Ability::leap;
  const float flight = leaps ? context.sim().tuning().abilities.leap_for.value : 0.0F;
  const Vec2 prey = context.self.enemy->place.at + context.self.enemy->velocity * flight;
  const float span = distance(context.here(), prey) - 0.6F * claws_reach(context);
  return {
      facing(context, prey,
             {.throttle = to_axis(max(span, 0.0F) / context.sim().tuning().abilities.leap_reach),
              .action = Action::ability})};
}

}  // namespace lockstep::alife::states
