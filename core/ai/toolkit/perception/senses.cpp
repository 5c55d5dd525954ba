#include "core/ai/toolkit/perception/senses.h"

#include "core/base/trig.h"
#include "core/sim/combat/raycast.h"

namespace lockstep {

Sighting sighting_of(const Sim& sim, EntityId who) {
  const Pose pose = *sim.pose_of(who);
  return {who, pose.feet(), pose.velocity, sim.tick()};
}

bool is_in_cone(const Pose& observer, Vec2 place, ViewCone cone) {
  return within(observer.position, place, cone.range) &&
         std::abs(angle_between(direction_of(observer.heading), place - observer.position)) <=
             from_degrees(0.5F * cone.angle);
}

bool has_line_of_sight(const Sim& sim, const Character& observer, const Character& target) {
  return has_line_of_sight(sim, eye_position(sim, observer), target, observer.id);
}

bool has_line_of_sight(const Sim& sim, Point3 eyes, const Character& target, EntityId observer) {
  if (target.is_indoors() || (target.foot && target.foot->hidden)) {
    return false;
  }
  const RayHit hit = trace(sim, {eyes, centre_position(sim, target), observer, true});
  return hit.share >= 1.0F || (target.is_seated() && hit.entity == target.vehicle);
}

bool sees(const Sim& sim, const Character& observer, const Character& target, ViewCone cone) {
  const std::optional<Pose> there = sim.pose_of(target.id);
  cone.range *=
      target.foot && target.foot->is_cloaked() ? sim.tuning().abilities.cloak.value : 1.0F;
  return there && is_in_cone(*sim.pose_of(observer.id), there->position, cone) &&
         has_line_of_sight(sim, observer, target);
}

bool hears(const Sim& sim, const Character& listener, const Sound& sound, float range) {
  return sound.maker != listener.id &&
         within(sound.position, sim.pose_of(listener.id)->position, range * sound.loudness);
}

const SimEvent* last_hit_on(const Sim& sim, const Character& body) {
  const SimEvent* last = nullptr;
  for (const SimEvent& event : sim.state().events) {
    if (event.type == SimEventType::hit &&
        (event.subject == body.id || event.subject == body.vehicle)) {
      last = &event;
    }
  }
  return last;
}

std::optional<Vec2> gunfire_near(const Sim& sim, Vec2 place, float reach) {
  for (const SimEvent& event : sim.state().events) {
    const bool shot = event.is_loud_shot();
    if ((shot || event.type == SimEventType::blast) && within(event.position, place, reach)) {
      return event.position;
    }
    if (shot && within(event.end, place, reach)) {
      return event.end;
    }
  }
  return std::nullopt;
}

}  // namespace lockstep
