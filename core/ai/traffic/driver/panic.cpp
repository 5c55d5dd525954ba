#include "core/ai/traffic/driver/panic.h"

namespace lockstep::traffic {

void scare(Driver& self, const Vehicle& car, Vec2 source, const TrafficContext& context) {
  const ScareTuning& tuning = context.tuning.scare;
  if (!self.fright) {
    const bool crawls = within(car.velocity, {}, context.tuning.drive.crawl);
    const bool bails = self.dice.keyed(choice::bail_out).keyed(context.now).uniform() <
                       (crawls ? tuning.bail_slow : tuning.bail_moving);
    self.leaving = self.leaving || bails;
    self.fright.emplace();
    self.mode = DriverMode::panic;
  }
  self.fright->source = source;
  self.fright->until = context.now + to_ticks(tuning.panic);
}

void update_panic(Driver& self, const Car& car, const TrafficContext& context) {
  const Vehicle& vehicle = *car.vehicle;
  count_while(vehicle.flipped > 0, context.elapsed, self.trouble.flipped);
  if (vehicle.is_wrecked() ||
      (vehicle.flipped > 0 &&
       self.trouble.flipped >= to_ticks(context.tuning.trouble.flipped_for))) {
    self.trouble.stuck = self.leaving = true;
  }
  if (vehicle.fire || vehicle.is_wrecked()) {
    self.fright = PanicState{vehicle.position};
    self.leaving = true;
  }
  if (!self.fright || self.leaving) {
    return;
  }
  count_while(car.speed < context.tuning.drive.crawl && self.held_by != EntityId::none,
              context.elapsed, self.fright->boxed_in);
  if (self.fright->boxed_in >= to_ticks(context.tuning.scare.boxed_in)) {
    self.leaving = true;
  } else if (context.now >= self.fright->until) {
    self.fright.reset();
  }
}

}  // namespace lockstep::traffic
