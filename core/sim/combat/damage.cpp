#include "core/sim/combat/damage.h"

#include "core/sim/props.h"

namespace lockstep {
namespace {

void report(Sim& sim, SimEventType type, EntityId subject, const DamageInfo& hit) {
  sim.emit({type, subject, sim.pose_of(subject).value_or(Pose{}).position, hit.by, hit.damage,
            hit.cause});
}

void incapacitate(Character& body, Condition condition, Tick until) {
  body.condition = condition;
  body.until = until;
  if (body.foot) {
    body.foot->hidden = false;
    body.foot->boarding.reset();
    body.foot->feat.reset();
  }
}

void die(Sim& sim, Character& body, const DamageInfo& hit) {
  body.health = 0.0F;
  body.sleeps_at = 0;
  incapacitate(body, Condition::dead, sim.tick());
  report(sim, SimEventType::death, body.id, hit);
}

/// Returns whether a blast reaches a body whose nearest point is `place`.
bool is_in_blast(const Sim& sim, const Detonate& charge, Point3 place) {
  const float lift =
      sim.tuning().foot.step;  // a blast passes over anything that feet can step over
  return distance(charge.place, place) <= charge.radius &&
         sim.world().walls.trace(charge.place.raised(lift), place.raised(lift)) >= 1.0F;
}

void blast_character(Sim& sim, const Detonate& charge, Character& body) {
  const HarmTuning& harm = sim.tuning().harm;
  const std::optional<Pose> pose = sim.pose_of(body.id);
  if (!pose || !is_in_blast(sim, charge, pose->feet())) {
    return;
  }
  const DamageInfo hit{charge.damage * (body.foot ? 1.0F : harm.through_glass.value), Cause::blast,
                       charge.id};
  if (body.foot) {
    body.foot->velocity = normalized(pose->position - charge.place.at) * harm.blast_push;
    body.foot->climb = harm.thrown_up;
    body.foot->airborne = true;
  }
  apply_damage(sim, body, hit);
  knock_down(sim, body, hit);
}

void blow_up(Sim& sim, Vehicle& vehicle) {
  const DamageTuning& damage = sim.tuning().damage;
  const EntityId by = vehicle.fire->lit_by;
  if (!vehicle.is_wrecked()) {
    vehicle.health = 0.0F;
    report(sim, SimEventType::wreck, vehicle.id, {0.0F, Cause::blast, by});
  }
  vehicle.fire.reset();
  explode(sim, {by, {vehicle.position, vehicle.y}, damage.blast_radius, damage.blast_damage},
          vehicle.id);
}

}  // namespace

void apply_damage(Sim& sim, Character& body, const DamageInfo& hit) {
  if (body.is_dead()) {
    return;
  }
  const bool dart = hit.cause == Cause::dart_gun;
  const float damage = body.traits.invincible ? 0.0F : hit.damage;
  report(sim, SimEventType::hit, body.id, {damage, hit.cause, hit.by});
  if (body.traits.invincible) {
    return;
  }
  if (body.foot && body.foot->is_cloaked()) {
    body.foot->feat.reset();
  }
  body.health -= damage;
  if (body.health <= 0.0F) {
    die(sim, body, hit);
  } else if (dart && body.sleeps_at == 0 && body.species != Species::dog) {
    body.sleeps_at = sim.tick() + to_ticks(sim.tuning().harm.dart_delay);
  } else if (!dart && body.traits.falls_on_any_hit) {
    knock_down(sim, body, hit);
  }
}

void apply_damage(Sim& sim, Vehicle& vehicle, const DamageInfo& hit) {
  if (vehicle.is_wrecked()) {
    return;
  }
  const DamageTuning& tuning = sim.tuning().damage;
  const Character* driver = sim.character(vehicle.driver);
  const float damage = driver != nullptr && driver->traits.invincible ? 0.0F : hit.damage;
  report(sim, SimEventType::hit, vehicle.id, {damage, hit.cause, hit.by});
  vehicle.health = max(vehicle.health - damage, 0.0F);
  const bool ignites = damage > 0.0F && hit.cause != Cause::crash && hit.cause != Cause::fists &&
                       hit.cause != Cause::claws && hit.cause != Cause::water;
  if (ignites && !vehicle.fire && vehicle.health <= tuning.burns_at * tuning.health) {
    vehicle.fire = VehicleFire{sim.tick() + to_ticks(tuning.burns_for), hit.by};
    report(sim, SimEventType::caught_fire, vehicle.id, hit);
  }
  if (vehicle.is_wrecked()) {
    report(sim, SimEventType::wreck, vehicle.id, hit);
  }
}

void set_health(Sim& sim, Character& body, float health) {
  if (health == 0.0F) {
    if (!body.is_dead()) {
      die(sim, body, {.cause = Cause::command});
    }
    return;
  }
  body.health = min(health, sim.max_health_of(body));
  if (body.is_dead()) {
    body.condition = Condition::up;
    report(sim, SimEventType::revived, body.id, {});
  }
}

void set_health(Sim& sim, Vehicle& vehicle, float health) {
  if (health == 0.0F && !vehicle.is_wrecked()) {
    report(sim, SimEventType::wreck, vehicle.id, {.cause = Cause::command});
  }
  vehicle.health = min(health, sim.tuning().damage.health);
  vehicle.flat_tyres = health >= sim.tuning().damage.health ? 0 : vehicle.flat_tyres;
  vehicle.fire.reset();
}

void knock_down(Sim& sim, Character& body, const DamageInfo& hit, std::optional<Tick> ticks) {
  if (body.foot && body.is_up()) {
    const Tick usual = body.traits.down_for.value_or(to_ticks(sim.tuning().harm.down));
    incapacitate(body, Condition::down, sim.tick() + ticks.value_or(usual));
    report(sim, SimEventType::knocked_down, body.id, hit);
  }
}

void put_to_sleep(Sim& sim, Character& body, const DamageInfo& hit) {
  body.sleeps_at = 0;
  incapacitate(body, Condition::asleep, sim.tick() + to_ticks(sim.tuning().harm.sleep));
  report(sim, SimEventType::fell_asleep, body.id, hit);
}

void get_up(Sim& sim, Character& body, EntityId helper) {
  body.condition = Condition::up;
  report(sim, SimEventType::got_up, body.id, {.by = helper});
}

void explode(Sim& sim, const Detonate& charge, EntityId source) {
  sim.emit({SimEventType::blast, source, charge.place.at, charge.id, charge.radius});
  sim.emit_sound({SoundKind::blast, charge.id, charge.place.at, charge.place.y});
  for (Vehicle& each : sim.state().vehicles) {
    if (is_in_blast(sim, charge, {closest_point(sim.box_of(each), charge.place.at), each.y})) {
      apply_damage(sim, each,
                   {charge.damage * sim.tuning().damage.blast_factor, Cause::blast, charge.id});
    }
  }
  for (Character& each : sim.state().characters) {
    blast_character(sim, charge, each);
  }
  for (Prop& each : sim.state().pieces) {
    if (is_in_blast(sim, charge, {each.position, each.y})) {
      knock_loose(sim, each,
                  normalized(each.position - charge.place.at) * sim.tuning().harm.blast_push,
                  charge.id);
    }
  }
}

void step_timers(Sim& sim) {
  for (Character& each : sim.state().characters) {
    if (each.sleeps_at != 0 && sim.tick() >= each.sleeps_at) {
      put_to_sleep(sim, each, {.cause = Cause::dart_gun});
    } else if (!each.is_up() && !each.is_dead() && sim.tick() >= each.until) {
      get_up(sim, each, EntityId::none);
    }
  }
  for (Vehicle& each : sim.state().vehicles) {
    each.flipped -= each.flipped > 0 ? 1 : 0;
    if (each.fire && sim.tick() >= each.fire->bursts_at) {
      blow_up(sim, each);
    }
  }
}

}  // namespace lockstep
