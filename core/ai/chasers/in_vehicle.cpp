#include "core/ai/chasers/in_vehicle.h"

#include "core/ai/toolkit/driving/stopping_path.h"
#include "core/sim/combat/raycast.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep::chasers {
namespace {

bool may_leave_cars(const ChaserProfile& profile) {
  return profile.leaves_cars || profile.dismounts;
}

/// Returns whether to get out as soon as the speed allows. A burning car is abandoned whatever the
/// profile says.
bool must_abandon(const Vehicle& car, const ChaserProfile& profile) {
  return car.fire || (car.is_wrecked() && may_leave_cars(profile));
}

Input get_out(Input input) {
  input.action = Action::get_out;
  input.handbrake = false;  // on foot, the same button jumps
  return input;
}

/// Gets out once the car crawls, and nothing is about to pass the door.
Input exit_when_safe(const Input& input, const Vehicle& car, const ChaserContext& context) {
  const Sim& sim = context.sim();
  const Point3 door{door_position(sim, car, context.body.seat), car.y};
  return within(car.velocity, {}, sim.tuning().seats.crawl) &&
                 !is_in_stopping_path(sim, door, sim.spec(Species::person).radius)
             ? get_out(input)
             : input;
}

/// Returns whether a search has come as near as it can by car, and a wall still hides the place.
bool must_search_on_foot(const Chaser& self, const ChaserContext& context) {
  const Sim& sim = context.sim();
  const Point3 place = self.interest.raised(0.5F * sim.spec(Species::person).height);
  return self.mode.is(ChaserMode::search) && (self.looking_since || self.drive.stopped_short()) &&
         context.open_place(self.interest) == self.interest &&
         sim.world().walls.trace(eye_position(sim, context.body), place) < 1.0F;
}

bool should_dismount(const Chaser& self, const ChaserContext& context,
                     const Perception& perception) {
  const ChaserProfile& profile = context.profile;
  if (profile.leaves_cars && (self.drive.is_stuck() || must_search_on_foot(self, context))) {
    return true;
  }
  if (!self.mode.is(ChaserMode::chase)) {
    return false;
  }
  const bool on_foot = !context.sim().character(self.last_seen->who)->is_seated();
  const bool near =
      within(context.pose.position, self.last_seen->place.at, context.tuning.get_out_within);
  const bool was_still = within(self.last_seen->velocity, {}, context.sim().tuning().seats.crawl);
  const bool target_stopped = perception.seen != nullptr && was_still;
  const bool is_cut_off = self.drive.stopped_short() && (on_foot || was_still);
  return (profile.leaves_cars && ((on_foot && near) || is_cut_off)) ||
         (profile.dismounts && (near || self.drive.at_end) && (on_foot || target_stopped));
}

/// Returns where to drive in the current mode, or nothing to stand still.
std::optional<DriveGoal> goal_of(const Chaser& self, const ChaserContext& context,
                                 const Perception& perception) {
  switch (self.mode.current) {
    case ChaserMode::chase: {
      const bool fresh = self.last_seen->when == context.now();
      return DriveGoal{
          self.last_seen->place, fresh ? self.last_seen->velocity : Vec2{},
          perception.seen != nullptr ? context.profile.approach.value : 0.0F,
          fresh ? context.sim().character(self.last_seen->who)->vehicle : EntityId::none};
    }
    case ChaserMode::search:
      return self.looking_since ? std::nullopt : std::optional(DriveGoal{self.interest});
    case ChaserMode::return_: return DriveGoal{self.home.feet()};
    default: return std::nullopt;
  }
}

}  // namespace

Input act_as_driver(Chaser& self, const ChaserContext& context, const Perception& perception) {
  const Sim& sim = context.sim();
  const ChaserProfile& profile = context.profile;
  const Vehicle& car = *sim.vehicle(context.body.vehicle);
  if (must_abandon(car, profile)) {
    return get_out(brake_to_stop(car, sim));
  }
  if (!self.leaving && should_dismount(self, context, perception)) {
    self.leaving = true;
    self.shunned = self.drive.is_stuck() || self.drive.stopped_short() ? car.id : self.shunned;
  }
  if (self.leaving) {
    self.looking_since.reset();
    return exit_when_safe(brake_to_stop(car, sim), car, context);
  }
  std::optional<DriveGoal> goal = goal_of(self, context, perception);
  if (!goal) {
    return brake_to_stop(car, sim);
  }
  if (const Point3 open = context.open_place(goal->place); open != goal->place) {
    goal = {open};
  }
  const bool target_is_up = self.last_seen && sim.character(self.last_seen->who)->is_up();
  return drive_to(
      self.drive, car, *goal,
      {profile.speed_share, profile.handbrake, profile.boost, static_cast<Tick>(profile.repath),
       profile.ram && target_is_up, profile.pit, context.keep_out},
      context.nav);
}

Input act_as_passenger(const ChaserContext& context) {
  const Sim& sim = context.sim();
  const Vehicle& car = *sim.vehicle(context.body.vehicle);
  if (must_abandon(car, context.profile)) {
    return {.action = Action::get_out};
  }
  const Character* driver = sim.character(car.driver);
  const bool driverless = driver == nullptr || driver->is_dead();
  return driverless && may_leave_cars(context.profile) ? exit_when_safe({}, car, context) : Input{};
}

}  // namespace lockstep::chasers
