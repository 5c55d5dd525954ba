#include "core/sim/combat/weapons.h"

#include <algorithm>

#include "core/base/trig.h"
#include "core/sim/combat/damage.h"
#include "core/sim/combat/raycast.h"
#include "core/sim/props.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep {
namespace {

static_assert(name_of(Cause::medkit) == name_of(Item::medkit) &&
                  index_of(Cause::none) == names_of<Item>.size(),
              "an item converts to a cause by its number");

/// Returns the first living occupant on the line of a shot that hit the vehicle, or null.
Character* occupant_in_line(Sim& sim, const Vehicle& car, Vec2 from, Vec2 way) {
  Character* first = nullptr;
  float best_distance = float_max;
  for (const EntityId id : occupants_of(sim, car)) {
    Character* each = sim.character(id);
    const Interval met =
        clip(Disc{seat_position(sim, car, each->seat), sim.spec(each->species).radius}, from, way);
    if (!met.empty() && met.from < best_distance && !each->is_dead()) {
      best_distance = met.from;
      first = each;
    }
  }
  return first;
}

/// Shortens a ray to where it enters the ground, or the tunnel floor that the shooter stands on.
Point3 above_ground(Point3 from, Point3 to, float feet) {
  const float ground = min(feet, 0.0F);
  return to.y < ground ? lerp(from, to, (from.y - ground) / (from.y - to.y)) : to;
}

void shoot(Sim& sim, const Character& body, Vec2 way, Vec2 slope) {
  const Item item = body.held();
  const WeaponSpec weapon = sim.weapon_of(body);
  const Point3 muzzle = eye_position(sim, body);
  // A punch keeps its horizontal reach when it is aimed up or down.
  const float reach = weapon.reach / (item == Item::fists ? max(slope.z, 0.5F) : 1.0F);
  const Point3 end =
      above_ground(muzzle, {muzzle.at + way * (slope.z * reach), muzzle.y + slope.x * reach},
                   sim.pose_of(body.id)->y);
  const RayHit hit = trace(sim, {muzzle, end, body.id});
  const DamageInfo info{weapon.damage,
                        body.species == Species::monster ? Cause::claws : static_cast<Cause>(item),
                        body.id};
  if (item != Item::fists) {
    sim.emit({.type = SimEventType::shot,
              .subject = body.id,
              .position = muzzle.at,
              .other = hit.entity,
              .value = static_cast<float>(body.pockets[body.slot].rounds),
              .cause = info.cause,
              .end = lerp(muzzle.at, end.at, hit.share)});
  }
  if (item != Item::fists && item != Item::dart_gun) {
    sim.emit_sound({SoundKind::shot, body.id, muzzle.at, sim.pose_of(body.id)->y});
  }
  if (Character* victim = sim.character(hit.entity)) {
    apply_damage(sim, *victim, info);
  } else if (Vehicle* car = sim.vehicle(hit.entity)) {
    apply_damage(sim, *car, info);
    Character* inside = occupant_in_line(sim, *car, muzzle.at, way);
    if (inside != nullptr && item != Item::fists) {
      apply_damage(sim, *inside,
                   {info.damage * sim.tuning().harm.through_glass, info.cause, info.by});
    }
  } else if (item != Item::fists && item != Item::dart_gun) {
    std::vector<Prop>& pieces = sim.state().pieces;
    if (const auto camera = std::ranges::find(pieces, hit.entity, &Prop::id);
        camera != pieces.end()) {
      knock_loose(sim, *camera, {}, body.id);
    }
  }
}

void move_grenade(Sim& sim, Grenade& grenade) {
  const SimTuning& tuning = sim.tuning();
  constexpr float size = 0.1F;  // m above what it lies on
  const Point3 from = grenade.place;
  grenade.climb -= tuning.physics.gravity * tick_seconds;
  Point3 to{from.at + grenade.velocity * tick_seconds, from.y + grenade.climb * tick_seconds};
  if (sim.world().walls.trace(from.raised(size), {to.at, from.y + size}) < 1.0F) {
    grenade.velocity = grenade.velocity * -tuning.physics.bounce;
    to.at = from.at;
  }
  const float floor = sim.world().surface_at(to.at, from.y, size);
  if (to.y <= floor) {
    if (from.y > floor + size * tick_seconds) {
      grenade.velocity = grenade.velocity * tuning.physics.bounce;
      sim.emit_sound({SoundKind::clatter, grenade.thrower, to.at, floor, tuning.sounds.clatter});
    }
    to.y = floor;
    grenade.climb = 0.0F;
    grenade.velocity = approach(grenade.velocity, {}, tuning.foot.slide * tick_seconds);
  }
  grenade.place = to;
}

}  // namespace

void fire_weapon(Sim& sim, Character& body, const Input& input) {
  const Item item = body.held();
  const bool loaded =
      item == Item::fists ? body.foot.has_value() : body.pockets[body.slot].rounds > 0;
  if (!input.fire || !body.is_up() || !loaded || item == Item::medkit ||
      sim.tick() < body.fires_at) {
    return;
  }
  body.fires_at = sim.tick() + to_ticks(1.0F / sim.weapon_of(body).rate);
  if (item != Item::fists) {
    --body.pockets[body.slot].rounds;
  }
  const Vec2 way =
      direction_of(input.aiming ? from_angle(input.aim) : sim.pose_of(body.id)->heading);
  const Vec2 slope = direction_of(from_angle(input.pitch));  // x up, z ahead
  if (item != Item::grenade) {
    shoot(sim, body, way, slope);
    return;
  }
  const HarmTuning& harm = sim.tuning().harm;
  const Point3 hand = eye_position(sim, body);
  EntityId& next_id = sim.state().clock.next_id;
  const EntityId id = std::exchange(next_id, static_cast<EntityId>(index_of(next_id) + 1));
  sim.state().grenades.push_back({id, body.id, hand, way * (slope.z * harm.throw_speed),
                                  slope.x * harm.throw_speed, sim.tick() + to_ticks(harm.fuse)});
  sim.emit({SimEventType::thrown, body.id, hand.at, id,
            static_cast<float>(body.pockets[body.slot].rounds), Cause::grenade});
}

void step_grenades(Sim& sim) {
  const WeaponSpec& spec = sim.spec(Item::grenade);
  for (Grenade& each : sim.state().grenades) {
    move_grenade(sim, each);
    if (sim.tick() >= each.bursts_at) {
      explode(sim, {each.thrower, each.place, spec.reach, spec.damage}, each.id);
    }
  }
  std::erase_if(sim.state().grenades,
                [&](const Grenade& each) { return sim.tick() >= each.bursts_at; });
}

}  // namespace lockstep
