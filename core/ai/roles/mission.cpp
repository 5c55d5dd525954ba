#include "core/ai/roles/mission.h"

#include "core/ai/toolkit/combat/contact.h"

namespace lockstep::roles {
namespace {

/// The subject is the entity that the observation shows, and the value is the seconds taken.
AiEvent mission_event(const Mission& mission, Name type, const Sim& sim) {
  return {type, mission.car != EntityId::none ? mission.car : mission.actor, mission.target,
          static_cast<float>(to_seconds(sim.tick() - mission.began))};
}

/// Returns the metres between the actor and its target, from the outline of any vehicle.
float gap_to_target(const Mission& mission, const Sim& sim) {
  const Point3 there = nearest_point_of(mission.target, sim.pose_of(mission.actor)->position, sim);
  return distance(nearest_point_of(mission.actor, there.at, sim), there);
}

bool has_succeeded(const Mission& mission, float gap, const RoleTuning& tuning, const Sim& sim) {
  if (mission.verb == MissionVerb::chase) {
    return gap <= (mission.car != EntityId::none ? tuning.catches_by_car : tuning.catches);
  }
  return gap <= tuning.escorts_within &&
         (mission.to ? within(sim.pose_of(mission.target)->position, *mission.to, tuning.delivered)
                     : mission.ends && sim.tick() >= *mission.ends);
}

Input drive_mission(Mission& self, const Vehicle& car, const RoleContext& context) {
  const Sim& sim = context.nav.sim;
  const Pose target = *sim.pose_of(self.target);
  const Vehicle* theirs = vehicle_of(self.target, sim);
  const float gap = self.verb == MissionVerb::escort
                        ? context.tuning.behind.value
                        : sim.box_of(car).half_length + 0.5F * context.tuning.catches_by_car;
  return drive_to(self.drive, car,
                  {target.feet(), target.velocity, gap, theirs ? theirs->id : EntityId::none},
                  {.speed_share = self.speed_share}, context.nav);
}

}  // namespace

bool is_fit_for_mission(EntityId actor, EntityId car, const Sim& sim) {
  const Character* body = sim.character(actor);
  const Vehicle* vehicle = sim.vehicle(car);
  return body != nullptr && !body->is_dead() && !body->is_indoors() &&
         (car == EntityId::none || (vehicle != nullptr && vehicle->driver == actor &&
                                    !vehicle->is_wrecked() && !vehicle->fire));
}

AiEvent failure_of(const Mission& mission, MissionFailure why, const Sim& sim) {
  AiEvent event = mission_event(
      mission, mission.verb == MissionVerb::escort ? "escort_failed" : "chase_failed", sim);
  event.detail = label_of(why);
  return event;
}

std::optional<AiEvent> outcome_of(const Mission& mission, const RoleTuning& tuning,
                                  const Sim& sim) {
  if (!is_fit_for_mission(mission.actor, mission.car, sim)) {
    return failure_of(mission, MissionFailure::actor_down, sim);
  }
  if (!sim.pose_of(mission.target)) {
    return failure_of(mission, MissionFailure::target_gone, sim);
  }
  const Character* body = sim.character(mission.target);
  if (body != nullptr ? body->is_dead() : sim.vehicle(mission.target)->is_wrecked()) {
    return failure_of(mission, MissionFailure::target_dead, sim);
  }
  const float gap = gap_to_target(mission, sim);
  if (has_succeeded(mission, gap, tuning, sim)) {
    return mission_event(mission, mission.verb == MissionVerb::escort ? "escorted" : "caught", sim);
  }
  if (gap > mission.lose_beyond.value_or(float_max)) {
    return failure_of(mission, MissionFailure::lost, sim);
  }
  if (mission.ends && sim.tick() >= *mission.ends) {
    return failure_of(mission, MissionFailure::timeout, sim);
  }
  return std::nullopt;
}

Input think(Mission& self, const RoleContext& context) {
  const Sim& sim = context.nav.sim;
  if (const Vehicle* car = sim.vehicle(self.car)) {
    return drive_mission(self, *car, context);
  }
  const Character& body = *sim.character(self.actor);
  if (!body.foot) {  // a VIP in its leader's car
    const bool is_slow = within(sim.pose_of(body.id)->velocity, {}, sim.tuning().seats.crawl);
    return {.action = is_slow ? Action::get_out : Action::none};
  }
  const Input input =
      self.verb == MissionVerb::escort
          ? keep_up(self.walk, self.running, body, self.target, context)
          : walk_to(self.walk, body, nearest_point_of(self.target, body.foot->position, sim),
                    {.run = true, .jumps = true, .ignored = self.target}, context.nav);
  return without_shoving(input, sim, body);
}

}  // namespace lockstep::roles
