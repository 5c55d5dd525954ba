#include "core/ai/traffic/fright.h"

namespace lockstep {

void scare(Driver& self, const Vehicle& car, Vec2 source, const Surroundings& around) {
  const ScareTuning& tuning = around.tuning.scare;
  if (!self.fright) {
    const bool crawls = within(car.velocity, {}, around.tuning.drive.crawl);
    const bool bails = around.random.uniform() < (crawls ? tuning.bail_slow : tuning.bail_moving);
    self.leaving = self.leaving || bails;
    self.fright.emplace();
  }
  self.fright->source = source;
  self.fright->until = around.now + to_ticks(tuning.panic);
}

void mind_danger(Driver& self, const Car& car, const Surroundings& around) {
  const Vehicle& vehicle = *car.vehicle;
  count_while(vehicle.flipped > 0, self.trouble.flipped);
  if (vehicle.is_wrecked() ||
      (vehicle.flipped > 0 &&
       self.trouble.flipped >= to_ticks(around.tuning.trouble.flipped_for))) {
    self.trouble.stuck = self.leaving = true;
  }
  if (vehicle.fire || vehicle.is_wrecked()) {
    self.fright = Fright{vehicle.position};
    self.leaving = true;
  }
  if (!self.fright || self.leaving) {
    return;
  }
  count_while(car.speed < around.tuning.drive.crawl && self.held_by != EntityId::none,
              self.fright->boxed_in);
  if (self.fright->boxed_in >= to_ticks(around.tuning.scare.boxed_in)) {
    self.leaving = true;
  } else if (around.now >= self.fright->until) {
    self.fright.reset();
  }
}

}  // namespace lockstep
