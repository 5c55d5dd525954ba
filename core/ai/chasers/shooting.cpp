#include "core/ai/chasers/shooting.h"

#include "core/ai/toolkit/gunner.h"
#include "core/sim/rays.h"
#include "core/sim/seats.h"

namespace lockstep {
namespace {

/// Whether a fellow, or a car with one in it, is the first thing that the shot would meet.
bool is_fellow_in_line(const ChaseScene& scene, const Input& aimed, float reach) {
  const Sim& sim = scene.sim();
  const Point3 eyes = eyes_of(sim, scene.body);
  const Vec2 slope = direction_of(from_angle(aimed.pitch));
  const Vec2 way = direction_of(from_angle(aimed.aim));
  const Point3 end{eyes.at + way * (slope.z * reach), eyes.y + slope.x * reach};
  const RayHit first = trace(sim, {eyes, end, scene.body.id});
  const Vehicle* car = sim.vehicle(first.entity);
  bool in_line = car != nullptr && std::ranges::any_of(occupants_of(sim, *car), [&](EntityId each) {
                   return scene.is_fellow(each);
                 });
  // Twice a body's width, for both move before the shot.
  const Box line =
      box_along(eyes.at, lerp(eyes.at, end.at, first.share), sim.spec(Species::person).radius);
  sim.afoot_near(bounds_of(line), [&](const Character& other) {
    in_line = in_line || (other.id != scene.body.id && other.is_up() && scene.is_fellow(other.id) &&
                          touch(line, sim.disc_of(other)));
  });
  return in_line;
}

}  // namespace

bool is_down_to_fists(const Chaser& self, const ChaseScene& scene) {
  return scene.profile.fires && !slot_with(scene.body.pockets, self.weapon);
}

void use_weapon(Input& input, const Chaser& self, const ChaseScene& scene, const Percept& percept) {
  const Sim& sim = scene.sim();
  const Character& body = scene.body;
  const Item held = draw(input, body, body.foot ? self.weapon : Item::pistol);
  const bool may_fire = body.foot ? scene.profile.fires : scene.profile.shoots_from_car;
  if (!may_fire || !self.mode.is(ChaserMode::chase) || percept.seen == nullptr ||
      !percept.seen->is_up()) {
    return;
  }
  const Point3 mark = middle_of(sim, *percept.seen);
  const float reach = held == Item::fists ? sim.spec(held).reach + sim.spec(body.species).radius
                                          : scene.profile.fire_range.value;
  const Cone field{reach, body.is_driving() ? 2.0F * scene.tuning.forward_fire : 360.0F};
  if (!is_in_cone(scene.bearing, mark.at, field)) {
    return;
  }
  const bool is_ready = scene.now() + 1 >= body.fires_at;
  const float error = from_degrees(scene.tuning.aim_error);
  aim_at(input, sim, body, mark, is_ready ? scene.random.between(-error, error) : 0.0F);
  input.fire = is_ready && !is_fellow_in_line(scene, input, sim.spec(held).reach);
}

}  // namespace lockstep
