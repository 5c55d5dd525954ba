// A chaser's state machine.

#include "core/ai/chasers/chaser.h"

#include "core/ai/chasers/in_vehicle.h"
#include "core/ai/chasers/on_foot.h"
#include "core/ai/chasers/perception.h"
#include "core/ai/chasers/shooting.h"
#include "core/ai/toolkit/keep_out.h"

namespace lockstep::chasers {
namespace {

/// Returns who pulled the chaser out of its car in the last step, or none.
EntityId carjacker_of(const ChaserContext& context) {
  for (const SimEvent& event : context.sim().state().events) {
    if (event.type == SimEventType::put_out && event.subject == context.body.id &&
        context.sim().pose_of(event.other)) {
      return event.other;
    }
  }
  return {};
}

ChaserMode next_mode_in_search(Chaser& self, const ChaserContext& context,
                               const Perception& perception) {
  if (perception.alerted) {
    self.mode.since = context.now();
    self.looking_since.reset();
    return self.last_seen ? ChaserMode::chase : ChaserMode::search;
  }
  if (!self.looking_since && (context.has_arrived(self.interest) ||
                              self.mode.has_lasted(context.tuning.longest_walk, context.now()))) {
    self.looking_since = context.now();
  }
  if (!self.looking_since ||
      context.now() - *self.looking_since < to_ticks(context.profile.search)) {
    return ChaserMode::search;
  }
  return context.profile.goes_home ? ChaserMode::return_ : ChaserMode::idle;
}

ChaserMode next_mode(Chaser& self, const ChaserContext& context, const Perception& perception) {
  const ChaserMode pursuit_mode = self.last_seen ? ChaserMode::chase : ChaserMode::search;
  switch (self.mode.current) {
    case ChaserMode::idle: return perception.alerted ? ChaserMode::alert : ChaserMode::idle;
    case ChaserMode::alert:
      return self.mode.has_lasted(context.profile.reaction, context.now()) ? pursuit_mode
                                                                           : ChaserMode::alert;
    case ChaserMode::chase: return pursuit_mode;
    case ChaserMode::search: return next_mode_in_search(self, context, perception);
    case ChaserMode::return_:
      if (perception.alerted) {
        return ChaserMode::alert;
      }
      return context.has_arrived(self.home.feet()) ? ChaserMode::idle : ChaserMode::return_;
    case ChaserMode::flee:
      return self.mode.has_lasted(context.profile.flee, context.now()) ? pursuit_mode
                                                                       : ChaserMode::flee;
  }
  return self.mode.current;
}

/// Stands in for perception while the chaser flees: it knows only where the carjacker is.
Perception track_carjacker(Chaser& self, const ChaserContext& context) {
  if (self.last_seen && context.sim().pose_of(self.last_seen->who)) {
    self.last_seen = sighting_of(context.sim(), self.last_seen->who);
    self.interest = self.last_seen->place;
  } else {
    self.last_seen.reset();
  }
  if (!context.body.is_up()) {
    self.mode.since = context.now();
  }
  return {};
}

}  // namespace

Point3 ChaserContext::open_place(Point3 place) const {
  const float margin = body.foot ? tuning.arrived : 0.5F * tuning.car_arrived;
  return {short_of(keep_out, pose.position, place.at, margin), place.y};
}

bool ChaserContext::has_arrived(Point3 place) const {
  place = open_place(place);
  const float reach = body.foot ? tuning.arrived : tuning.car_arrived;
  const float away = distance(pose.feet(), place);
  bool taken = false;
  if (away > reach && away <= 3.0F * reach) {
    sim().on_foot_near(bounds_around(place.at, reach), [&](const Character& other) {
      taken = taken || (other.id != body.id && other.is_up());
    });
  }
  return away <= reach || taken;
}

void tell_of(Chaser& self, const Sighting& target) {
  self.last_seen = target;
  self.interest = target.place;
  if (!self.mode.is(ChaserMode::flee) && self.mode.enter(ChaserMode::chase, target.when)) {
    self.looking_since.reset();
  }
}

Input think(Chaser& self, const ChaserContext& context) {
  if (const EntityId thief = carjacker_of(context); thief != EntityId::none) {
    self.last_seen = sighting_of(context.sim(), thief);
    self.mode = {ChaserMode::flee, context.now()};
  }
  const Perception perception =
      self.mode.is(ChaserMode::flee) ? track_carjacker(self, context) : perceive(self, context);
  if (self.mode.enter(next_mode(self, context, perception), context.now())) {
    self.looking_since.reset();
  }
  if (!context.body.is_up()) {
    return {};
  }
  Input input;
  if (context.body.foot) {
    self.drive = {};
    self.leaving = false;
    input = act_on_foot(self, context, perception);
  } else {
    self.walk = {};
    input = context.body.is_driving() ? act_as_driver(self, context, perception)
                                      : act_as_passenger(context);
  }
  use_weapon(input, self, context, perception);
  return input;
}

}  // namespace lockstep::chasers
