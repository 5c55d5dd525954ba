#include "core/sim/harm.h"

#include "core/sim/pieces.h"

namespace lockstep {
namespace {

void report(Sim& sim, SimEventType type, EntityId subject, const Blow& blow) {
  sim.emit({type, subject, sim.pose_of(subject).value_or(Pose{}).position, blow.by, blow.damage,
            blow.cause});
}

void lay_down(Character& body, Condition condition, Tick until) {
  body.condition = condition;
  body.until = until;
  if (body.foot) {
    body.foot->hidden = false;
    body.foot->boarding.reset();
    body.foot->feat.reset();
  }
}

void die(Sim& sim, Character& body, const Blow& blow) {
  body.health = 0.0F;
  body.sleeps_at = 0;
  lay_down(body, Condition::dead, sim.tick());
  report(sim, SimEventType::death, body.id, blow);
}

/// Whether a blast gets to a body whose nearest side is at `place`.
bool is_caught(const Sim& sim, const Detonate& charge, Point3 place) {
  const float lift = sim.tuning().foot.step;  // it goes over what feet step over
  return distance(charge.place, place) <= charge.radius &&
         sim.world().walls.trace(charge.place.raised(lift), place.raised(lift)) >= 1.0F;
}

void blast_character(Sim& sim, const Detonate& charge, Character& body) {
  const HarmTuning& harm = sim.tuning().harm;
  const std::optional<Pose> pose = sim.pose_of(body.id);
  if (!pose || !is_caught(sim, charge, pose->feet())) {
    return;
  }
  const Blow blow{charge.damage * (body.foot ? 1.0F : harm.through_glass.value), Cause::blast,
                  charge.id};
  if (body.foot) {
    body.foot->velocity = normalized(pose->position - charge.place.at) * harm.blast_push;
    body.foot->climb = harm.thrown_up;
    body.foot->airborne = true;
  }
  hurt(sim, body, blow);
  knock_down(sim, body, blow);
}

void blow_up(Sim& sim, Vehicle& vehicle) {
  const DamageTuning& damage = sim.tuning().damage;
  const EntityId by = vehicle.fire->lit_by;
  if (!vehicle.is_wrecked()) {
    vehicle.health = 0.0F;
    report(sim, SimEventType::wreck, vehicle.id, {0.0F, Cause::blast, by});
  }
  vehicle.fire.reset();
  blast(sim, {by, {vehicle.position, vehicle.y}, damage.blast_radius, damage.blast_damage},
        vehicle.id);
}

}  // namespace

void hurt(Sim& sim, Character& body, const Blow& blow) {
  if (body.is_dead()) {
    return;
  }
  const bool dart = blow.cause == Cause::dart_gun;
  const float damage = body.traits.invincible ? 0.0F : blow.damage;
  report(sim, SimEventType::hit, body.id, {damage, blow.cause, blow.by});
  if (body.traits.invincible) {
    return;
  }
  if (body.foot && body.foot->is_cloaked()) {
    body.foot->feat.reset();
  }
  body.health -= damage;
  if (body.health <= 0.0F) {
    die(sim, body, blow);
  } else if (dart && body.sleeps_at == 0 && body.species != Species::dog) {
    body.sleeps_at = sim.tick() + to_ticks(sim.tuning().harm.dart_delay);
  } else if (!dart && body.traits.falls_on_any_hit) {
    knock_down(sim, body, blow);
  }
}

void hurt(Sim& sim, Vehicle& vehicle, const Blow& blow) {
  if (vehicle.is_wrecked()) {
    return;
  }
  const DamageTuning& tuning = sim.tuning().damage;
  const Character* driver = sim.character(vehicle.driver);
  const float damage = driver != nullptr && driver->traits.invincible ? 0.0F : blow.damage;
  report(sim, SimEventType::hit, vehicle.id, {damage, blow.cause, blow.by});
  vehicle.health = max(vehicle.health - damage, 0.0F);
  const bool ignites = damage > 0.0F && blow.cause != Cause::crash && blow.cause != Cause::fists &&
                       blow.cause != Cause::claws;
  if (ignites && !vehicle.fire && vehicle.health <= tuning.burns_at * tuning.health) {
    vehicle.fire = Fire{sim.tick() + to_ticks(tuning.burns_for), blow.by};
    report(sim, SimEventType::caught_fire, vehicle.id, blow);
  }
  if (vehicle.is_wrecked()) {
    report(sim, SimEventType::wreck, vehicle.id, blow);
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

void knock_down(Sim& sim, Character& body, const Blow& blow, std::optional<Tick> ticks) {
  if (body.foot && body.is_up()) {
    const Tick usual = body.traits.down_for.value_or(to_ticks(sim.tuning().harm.down));
    lay_down(body, Condition::down, sim.tick() + ticks.value_or(usual));
    report(sim, SimEventType::knocked_down, body.id, blow);
  }
}

void put_to_sleep(Sim& sim, Character& body, const Blow& blow) {
  body.sleeps_at = 0;
  lay_down(body, Condition::asleep, sim.tick() + to_ticks(sim.tuning().harm.sleep));
  report(sim, SimEventType::fell_asleep, body.id, blow);
}

void get_up(Sim& sim, Character& body, EntityId helper) {
  body.condition = Condition::up;
  report(sim, SimEventType::got_up, body.id, {.by = helper});
}

void blast(Sim& sim, const Detonate& charge, EntityId source) {
  sim.emit({SimEventType::blast, source, charge.place.at, charge.id, charge.radius});
  sim.emit_sound({SoundKind::blast, charge.id, charge.place.at, charge.place.y});
  for (Vehicle& each : sim.state().vehicles) {
    if (is_caught(sim, charge, {nearest_in(sim.box_of(each), charge.place.at), each.y})) {
      hurt(sim, each, {charge.damage * sim.tuning().damage.blast_factor, Cause::blast, charge.id});
    }
  }
  for (Character& each : sim.state().characters) {
    blast_character(sim, charge, each);
  }
  for (Piece& each : sim.state().pieces) {
    if (is_caught(sim, charge, {each.position, each.y})) {
      knock_loose(sim, each,
                  normalized(each.position - charge.place.at) * sim.tuning().harm.blast_push,
                  charge.id);
    }
  }
}

void pass_time(Sim& sim) {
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
