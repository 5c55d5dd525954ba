#include "core/ai/toolkit/board.h"

#include "core/ai/toolkit/gunner.h"
#include "core/sim/boarding.h"
#include "core/sim/seats.h"

namespace lockstep {

Input go_and_board(Walk& walk, const Character& body, const Vehicle& car, std::uint8_t seat,
                   WalkStyle style, const Ways& ways) {
  const Sim& sim = ways.sim;
  const Footing& foot = *body.foot;
  const Vec2 to_car = nearest_in(sim.box_of(car), foot.position) - foot.position;
  const bool is_near = within(to_car, {}, sim.tuning().foot.hand_reach);
  const std::optional<Boarding> boarding =
      foot.boarding || !is_near ? foot.boarding : seat_at_hand(sim, foot, seat != 0);
  if (boarding && boarding->vehicle == car.id) {
    return {.action = seat == 0 ? Action::get_in : Action::ride};
  }
  style.ignored = car.id;
  Input input = walk_to(walk, body, {door_of(sim, car, seat), car.y}, style, ways);
  if (is_near) {
    face(input, to_car);  // of two vehicles that are about as near, it gets the one that it faces
  }
  return input;
}

}  // namespace lockstep
