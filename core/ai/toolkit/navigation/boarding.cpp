#include "core/ai/toolkit/navigation/boarding.h"

#include "core/ai/toolkit/combat/aiming.h"
#include "core/sim/characters/boarding.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep {

Input walk_and_board(WalkState& walk, const Character& body, const Vehicle& car, std::uint8_t seat,
                     WalkStyle style, const NavContext& nav) {
  const Sim& sim = nav.sim;
  const CharacterMotion& foot = *body.foot;
  const Vec2 to_car = closest_point(sim.box_of(car), foot.position) - foot.position;
  const bool is_near = within(to_car, {}, sim.tuning().foot.hand_reach);
  const std::optional<Boarding> boarding =
      foot.boarding || !is_near ? foot.boarding : find_seat_to_board(sim, foot, seat != 0);
  if (boarding && boarding->vehicle == car.id) {
    return {.action = seat == 0 ? Action::get_in : Action::ride};
  }
  style.ignored = car.id;
  Input input = walk_to(walk, body, {door_position(sim, car, seat), car.y}, style, nav);
  if (is_near) {
    face(input, to_car);  // of two vehicles about equally near, it boards the one that it faces
  }
  return input;
}

}  // namespace lockstep
