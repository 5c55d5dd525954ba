#include "core/ai/chasers/on_foot.h"

#include "core/ai/chasers/shooting.h"
#include "core/ai/toolkit/combat/aiming.h"
#include "core/ai/toolkit/navigation/boarding.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep {
namespace {

WalkStyle gait(const ChaseScene& scene, bool run, EntityId ignored = {}) {
  return {.run = run,
          .jumps = scene.profile.jumps,
          .repath_ticks = static_cast<Tick>(scene.profile.repath),
          .ignored = ignored};
}

/// The nearest car that is empty, sound and at rest, once the target drives off.
const Vehicle* car_to_take(const Chaser& self, const ChaseScene& scene) {
  const Sim& sim = scene.sim();
  const Character* target = sim.character(self.last_seen->who);
  const Vec2 here = scene.pose.position;
  if (!scene.profile.enters_cars || !target->is_seated() ||
      within(here, self.last_seen->place.at, scene.profile.approach + scene.tuning.outrun)) {
    return nullptr;
  }
  const Vehicle* nearest = nullptr;
  float least = scene.tuning.car_within;
  sim.vehicles_near(bounds_around(here, least), [&](const Vehicle& car) {
    if (car.driver == EntityId::none && car.id != target->vehicle && car.id != self.shunned &&
        !car.is_wrecked() && !car.fire && car.flipped == 0 && within(car.position, here, least) &&
        occupants_of(sim, car).empty()) {
      least = distance(car.position, here);
      nearest = &car;
    }
  });
  return nearest;
}

Input close_in(Chaser& self, const ChaseScene& scene, const Percept& percept) {
  const Sim& sim = scene.sim();
  const Character& body = scene.body;
  if (const Vehicle* car = car_to_take(self, scene)) {
    return walk_and_board(self.walk, body, *car, 0, gait(scene, true), scene.nav);
  }
  const Sighting& target = *self.last_seen;
  const Vec2 toward = target.place.at - scene.pose.position;
  const float away = distance(scene.pose.feet(), target.place);
  const bool brawls =
      is_down_to_fists(self, scene) && percept.seen != nullptr && percept.seen->is_up();
  const float approach = brawls ? sim.spec(Item::fists).reach : scene.profile.approach;
  if (target.when != scene.now() && scene.has_arrived(target.place)) {
    return {};
  }
  Input input;
  const float closing = max(dot(scene.pose.velocity - target.velocity, normalized(toward)), 0.0F);
  const float skid = square(closing) / (2.0F * sim.tuning().foot.accel);
  if (percept.seen == nullptr || away - skid > approach) {
    // The flank narrows as it nears, so that it comes in on a curve.
    const float flank = self.side * min(scene.profile.flank, max(away - approach, 0.0F));
    const Vec2 ahead = target.velocity * scene.tuning.lead + right_of(normalized(toward)) * flank;
    input = walk_to(self.walk, body, {target.place.at + ahead, target.place.y},
                    gait(scene, true, target.who), scene.nav);
  } else if (scene.profile.backs_off && !brawls && away < scene.tuning.too_near * approach) {
    input = walk_along(self.walk, body, -normalized(toward), gait(scene, false), scene.nav);
  }
  if (percept.seen != nullptr) {
    face(input, toward);
  }
  return input;
}

/// A quarter turn at a time.
Input look_around(const Chaser& self, const ChaseScene& scene) {
  const Tick turns = (scene.now() - *self.looking_since) / to_ticks(scene.tuning.look_for);
  return stand_toward(
      direction_of(self.home.heading + self.side * 0.5F * pi * static_cast<float>(turns % 4)));
}

}  // namespace

Input act_on_foot(Chaser& self, const ChaseScene& scene, const Percept& percept) {
  const Vec2 toward_interest = self.interest.at - scene.pose.position;
  switch (self.mode.current) {
    case ChaserMode::idle: return stand_toward(direction_of(self.home.heading));
    case ChaserMode::alert: return stand_toward(toward_interest);
    case ChaserMode::chase: return close_in(self, scene, percept);
    case ChaserMode::search:
      return self.looking_since
                 ? look_around(self, scene)
                 : walk_to(self.walk, scene.body, self.interest, gait(scene, false), scene.nav);
    case ChaserMode::return_:
      return walk_to(self.walk, scene.body, self.home.feet(), gait(scene, false), scene.nav);
    case ChaserMode::flee:
      return walk_along(self.walk, scene.body, -normalized(toward_interest), gait(scene, true),
                        scene.nav);
  }
  return {};
}

}  // namespace lockstep
