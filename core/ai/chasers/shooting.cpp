#include "core/ai/chasers/shooting.h"

#include "core/ai/toolkit/combat/aiming.h"
#include "core/sim/combat/raycast.h"

namespace lockstep::chasers {

bool is_out_of_ammo(const Chaser& self, const ChaserContext& context) {
  return context.profile.fires && !slot_with(context.body.pockets, self.weapon);
}

void use_weapon(Input& input, const Chaser& self, const ChaserContext& context,
                const Perception& perception) {
  const Sim& sim = context.sim();
  const Character& body = context.body;
  const Item held = select_weapon(input, body, body.foot ? self.weapon : Item::pistol);
  const bool may_fire = body.foot ? context.profile.fires : context.profile.shoots_from_car;
  if (!may_fire || !self.mode.is(ChaserMode::chase) || perception.seen == nullptr ||
      !perception.seen->is_up()) {
    return;
  }
  const Point3 aim_point = centre_position(sim, *perception.seen);
  const float reach = held == Item::fists ? sim.spec(held).reach + sim.spec(body.species).radius
                                          : context.profile.fire_range.value;
  const ViewCone field{reach, body.is_driving() ? 2.0F * context.tuning.forward_fire : 360.0F};
  if (!is_in_cone(context.pose, aim_point.at, field)) {
    return;
  }
  const bool is_ready = is_ready_to_fire(sim, body);
  const float error = from_degrees(context.tuning.aim_error);
  aim_at(input, sim, body, aim_point, is_ready ? context.random.between(-error, error) : 0.0F);
  input.fire = is_ready && !is_friend_in_line(sim, body, input, sim.spec(held).reach,
                                              [&](EntityId id) { return context.is_ally(id); });
}

}  // namespace lockstep::chasers
