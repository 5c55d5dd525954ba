#include "core/ai/chasers/shooting.h"

#include "core/ai/toolkit/combat/aiming.h"
#include "core/sim/combat/raycast.h"

namespace lockstep {

bool is_down_to_fists(const Chaser& self, const ChaseScene& scene) {
  return scene.profile.fires && !slot_with(scene.body.pockets, self.weapon);
}

void use_weapon(Input& input, const Chaser& self, const ChaseScene& scene, const Percept& percept) {
  const Sim& sim = scene.sim();
  const Character& body = scene.body;
  const Item held = select_weapon(input, body, body.foot ? self.weapon : Item::pistol);
  const bool may_fire = body.foot ? scene.profile.fires : scene.profile.shoots_from_car;
  if (!may_fire || !self.mode.is(ChaserMode::chase) || percept.seen == nullptr ||
      !percept.seen->is_up()) {
    return;
  }
  const Point3 mark = centre_position(sim, *percept.seen);
  const float reach = held == Item::fists ? sim.spec(held).reach + sim.spec(body.species).radius
                                          : scene.profile.fire_range.value;
  const ViewCone field{reach, body.is_driving() ? 2.0F * scene.tuning.forward_fire : 360.0F};
  if (!is_in_cone(scene.pose, mark.at, field)) {
    return;
  }
  const bool is_ready = is_ready_to_fire(sim, body);
  const float error = from_degrees(scene.tuning.aim_error);
  aim_at(input, sim, body, mark, is_ready ? scene.random.between(-error, error) : 0.0F);
  input.fire = is_ready && !is_friend_in_line(sim, body, input, sim.spec(held).reach,
                                              [&](EntityId id) { return scene.is_fellow(id); });
}

}  // namespace lockstep
