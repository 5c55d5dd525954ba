#include "core/ai/traffic/ex_driver.h"

#include "core/ai/traffic/stops/bus_stops.h"

namespace lockstep::traffic {

Input think(ExDriver& self, const Character& body, const ScareTuning& tuning,
            const NavContext& nav) {
  if (!body.is_up()) {
    return {};
  }
  if (!body.foot) {
    return {.action = Action::get_out};  // it was revived in its seat
  }
  const Vec2 here = body.foot->position;
  if (self.to_flee > 0) {
    --self.to_flee;
    if (const std::optional<Pose> threat = nav.sim.pose_of(self.threat)) {
      self.danger = threat->position;
    }
    self.way = normalized(here - self.danger);
    return walk_along(self.walk, body, self.way, {.run = true}, nav);
  }
  Vec2 direction = self.way;
  const World& world = nav.sim.world();
  if (const std::optional<TrackPosition> lane = world.nearest_lane(here, {}, tuning.off_road)) {
    const Vec2 along = world.tracks[lane->track].line.at(lane->along).direction;
    self.way = along * sign(dot(along, self.way));
    direction = normalized(self.way + right_of(along) * kerb_side(world.plan.drive_on));
  }
  return walk_along(self.walk, body, direction, {.pace = tuning.walk_pace}, nav);
}

}  // namespace lockstep::traffic
