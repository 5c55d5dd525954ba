#include "core/sim/characters/climbing.h"

namespace lockstep {

const Climb* climb_in_reach(const Sim& sim, Point3 feet, bool upward) {
  const FootTuning& tuning = sim.tuning().foot;
  const Climb* nearest = nullptr;
  float best_distance = tuning.hand_reach;
  for (const Climb& climb : sim.world().climbs) {
    const Point3 landing = upward ? climb.low : climb.high;
    if (distance(feet, landing) <= best_distance &&
        sim.world().walls.trace_movement(feet.raised(tuning.step), landing.raised(tuning.step)) >=
            1.0F) {
      best_distance = distance(feet, landing);
      nearest = &climb;
    }
  }
  return nearest;
}

void handle_climb_action(const Sim& sim, Character& body, Action action) {
  const bool upward = action == Action::go_up;
  if ((!upward && action != Action::go_down) || body.species != Species::person || !body.foot ||
      body.foot->transit || body.foot->boarding || body.foot->airborne) {
    return;
  }
  if (const Climb* climb = climb_in_reach(sim, body.foot->feet(), upward)) {
    body.foot->transit = {climb->shaft, upward ? climb->high : climb->low, climb->is_lift};
    body.foot->hidden = false;
  }
}

bool continue_climb(const Sim& sim, Character& body) {
  CharacterMotion& foot = *body.foot;
  const Transit transit = *foot.transit;
  // Whoever is struck down in a hatch is carried through it, or it would be left inside the floor.
  if (!body.is_up() && !transit.by_lift &&
      !sim.world().walls.enclose(foot.position, sim.height_range_at(foot.y, body.species))) {
    foot.transit.reset();
    return false;
  }
  const FootTuning& tuning = sim.tuning().foot;
  const float reach = (transit.by_lift ? tuning.lift_speed : tuning.ladder_speed) * tick_seconds;
  const float stride = sim.spec(body.species).walk * tick_seconds;
  if (foot.y == transit.to.y) {
    foot.position = approach(foot.position, transit.to.at, stride);
  } else if (foot.position == transit.shaft) {
    foot.y = std::abs(transit.to.y - foot.y) <= reach ? transit.to.y
                                                      : approach(foot.y, transit.to.y, reach);
  } else {
    foot.position = approach(foot.position, transit.shaft, stride);
  }
  foot.velocity = {};
  foot.climb = 0.0F;
  foot.airborne = false;
  if (foot.feet() == transit.to) {
    foot.transit.reset();
  }
  return true;
}

}  // namespace lockstep
