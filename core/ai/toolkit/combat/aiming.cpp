#include "core/ai/toolkit/combat/aiming.h"

#include "core/sim/combat/raycast.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep {
namespace {

/// Returns the pitch, in radians, of the flatter arc that lands a throw `ahead` metres away and
/// `rise` metres up.
float lob_angle(const Sim& sim, float ahead, float rise) {
  const float reach = square(sim.tuning().harm.throw_speed) / sim.physics().gravity;
  const float spare = square(reach) - square(ahead) - 2.0F * rise * reach;
  return spare > 0.0F ? heading_of({reach - std::sqrt(spare), ahead}) : 0.25F * pi;
}

}  // namespace

void face(Input& input, Vec2 direction) {
  input.aiming = true;
  input.aim = to_angle(heading_of(direction));
}

Input stand_toward(Vec2 direction) {
  Input input;
  face(input, direction);
  return input;
}

void aim_at(Input& input, const Sim& sim, const Character& self, Point3 place, float error) {
  const Point3 eyes = eye_position(sim, self);
  const float ahead = distance(eyes.at, place.at);
  const float rise = place.y - eyes.y;
  const bool lobbed =
      input.slot < self.pockets.size() && self.pockets[input.slot].item == Item::grenade;
  input.aiming = true;
  input.aim = to_angle(heading_of(place.at - eyes.at) + error);
  input.pitch = to_angle(lobbed ? lob_angle(sim, ahead, rise) : heading_of({rise, ahead}));
}

bool is_friend_in_line(const Sim& sim, const Character& self, const Input& aimed, float reach,
                       const std::function<bool(EntityId)>& is_friend) {
  const Point3 eyes = eye_position(sim, self);
  const Vec2 slope = direction_of(from_angle(aimed.pitch));
  const Vec2 way = direction_of(from_angle(aimed.aim));
  const Point3 end{eyes.at + way * (slope.z * reach), eyes.y + slope.x * reach};
  const RayHit first = trace(sim, {eyes, end, self.id});
  const Vehicle* car = sim.vehicle(first.entity);
  bool in_line = car != nullptr ? std::ranges::any_of(occupants_of(sim, *car), is_friend)
                                : is_friend(first.entity);
  // Test a corridor twice as wide as a body, because both characters move before the shot.
  const Box line =
      box_along(eyes.at, lerp(eyes.at, end.at, first.share), sim.spec(Species::person).radius);
  sim.on_foot_near(bounds_of(line), [&](const Character& other) {
    in_line = in_line || (other.id != self.id && other.is_up() && is_friend(other.id) &&
                          touch(line, sim.disc_of(other)));
  });
  return in_line;
}

Item select_weapon(Input& input, const Character& self, Item item) {
  input.slot = slot_with(self.pockets, item).value_or(unarmed_slot);
  return input.slot == unarmed_slot ? Item::fists : item;
}

}  // namespace lockstep
