#include "core/ai/chasers/at_the_wheel.h"

namespace lockstep {
namespace {

bool gets_out_at_all(const ChaserProfile& profile) {
  return profile.leaves_cars || profile.dismounts;
}

/// A car on fire is left whatever the profile says. Both are left as soon as the speed allows.
bool must_be_left(const Vehicle& car, const ChaserProfile& profile) {
  return car.fire || (car.is_wrecked() && gets_out_at_all(profile));
}

Input out_at_a_crawl(Input input, const Vehicle& car, const Sim& sim) {
  input.action =
      within(car.velocity, {}, sim.tuning().seats.crawl) ? Action::get_out : Action::none;
  return input;
}

bool is_better_on_foot(const Chaser& self, const ChaseScene& scene, const Percept& percept) {
  const ChaserProfile& profile = scene.profile;
  if (profile.leaves_cars && self.drive.is_stuck()) {
    return true;
  }
  if (!self.mode.is(ChaserMode::chase)) {
    return false;
  }
  const bool on_foot = !scene.sim().character(self.last_seen->who)->is_seated();
  const bool near =
      within(scene.pose.position, self.last_seen->place.at, scene.tuning.get_out_within);
  const bool at_bay = percept.seen != nullptr &&
                      within(self.last_seen->velocity, {}, scene.sim().tuning().seats.crawl);
  return (profile.leaves_cars && on_foot && (near || self.drive.stopped_short())) ||
         (profile.dismounts && (near || self.drive.at_end) && (on_foot || at_bay));
}

/// None where its mode is to stand.
std::optional<DriveGoal> goal_of(const Chaser& self, const ChaseScene& scene,
                                 const Percept& percept) {
  switch (self.mode.current) {
    case ChaserMode::chase: {
      const bool fresh = self.last_seen->when == scene.now();
      return DriveGoal{self.last_seen->place, fresh ? self.last_seen->velocity : Vec2{},
                       percept.seen != nullptr ? scene.profile.approach.value : 0.0F,
                       percept.seen != nullptr ? percept.seen->vehicle : EntityId::none};
    }
    case ChaserMode::search:
      return self.looking_since ? std::nullopt : std::optional(DriveGoal{self.interest});
    case ChaserMode::return_: return DriveGoal{self.home.feet()};
    default: return std::nullopt;
  }
}

}  // namespace

Input act_at_the_wheel(Chaser& self, const ChaseScene& scene, const Percept& percept) {
  const Sim& sim = scene.sim();
  const ChaserProfile& profile = scene.profile;
  const Vehicle& car = *sim.vehicle(scene.body.vehicle);
  if (must_be_left(car, profile)) {
    Input input = brake_to_stop(car, sim);
    input.action = Action::get_out;
    return input;
  }
  if (!self.leaving && is_better_on_foot(self, scene, percept)) {
    self.leaving = true;
    self.shunned = self.drive.is_stuck() ? car.id : self.shunned;
  }
  if (self.leaving) {
    return out_at_a_crawl(brake_to_stop(car, sim), car, sim);
  }
  const std::optional<DriveGoal> goal = goal_of(self, scene, percept);
  if (!goal) {
    return brake_to_stop(car, sim);
  }
  const bool target_is_up = percept.seen != nullptr && percept.seen->is_up();
  return drive_to(self.drive, car, *goal,
                  {profile.speed_share, profile.handbrake, profile.boost,
                   static_cast<Tick>(profile.repath), profile.ram && target_is_up, profile.pit},
                  scene.nav);
}

Input ride_along(const ChaseScene& scene) {
  const Sim& sim = scene.sim();
  const Vehicle& car = *sim.vehicle(scene.body.vehicle);
  if (must_be_left(car, scene.profile)) {
    return {.action = Action::get_out};
  }
  const Character* driver = sim.character(car.driver);
  const bool driverless = driver == nullptr || driver->is_dead();
  return driverless && gets_out_at_all(scene.profile) ? out_at_a_crawl({}, car, sim) : Input{};
}

}  // namespace lockstep
