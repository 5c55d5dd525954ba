// A chaser's modes, and when it changes between them.

#include "core/ai/chasers/chaser.h"

#include "core/ai/chasers/at_the_wheel.h"
#include "core/ai/chasers/notice.h"
#include "core/ai/chasers/on_foot.h"
#include "core/ai/chasers/shooting.h"

namespace lockstep {
namespace {

/// Who put it out of its car in the last step, or none.
EntityId carjacker_of(const ChaseScene& scene) {
  for (const SimEvent& event : scene.sim().state().events) {
    if (event.type == SimEventType::put_out && event.subject == scene.body.id &&
        scene.sim().pose_of(event.other)) {
      return event.other;
    }
  }
  return {};
}

ChaserMode after_searching(Chaser& self, const ChaseScene& scene, const Percept& percept) {
  if (percept.stirred) {
    self.mode.since = scene.now();
    self.looking_since.reset();
    return self.last_seen ? ChaserMode::chase : ChaserMode::search;
  }
  if (!self.looking_since && (scene.has_arrived(self.interest) ||
                              self.mode.has_lasted(scene.tuning.longest_walk, scene.now()))) {
    self.looking_since = scene.now();
  }
  if (!self.looking_since || scene.now() - *self.looking_since < to_ticks(scene.profile.search)) {
    return ChaserMode::search;
  }
  return scene.profile.goes_home ? ChaserMode::return_ : ChaserMode::idle;
}

ChaserMode next_mode(Chaser& self, const ChaseScene& scene, const Percept& percept) {
  const ChaserMode on_the_trail = self.last_seen ? ChaserMode::chase : ChaserMode::search;
  switch (self.mode.current) {
    case ChaserMode::idle: return percept.stirred ? ChaserMode::alert : ChaserMode::idle;
    case ChaserMode::alert:
      return self.mode.has_lasted(scene.profile.reaction, scene.now()) ? on_the_trail
                                                                       : ChaserMode::alert;
    case ChaserMode::chase: return on_the_trail;
    case ChaserMode::search: return after_searching(self, scene, percept);
    case ChaserMode::return_:
      if (percept.stirred) {
        return ChaserMode::alert;
      }
      return scene.has_arrived(self.home.feet()) ? ChaserMode::idle : ChaserMode::return_;
    case ChaserMode::flee:
      return self.mode.has_lasted(scene.profile.flee, scene.now()) ? on_the_trail
                                                                   : ChaserMode::flee;
  }
  return self.mode.current;
}

/// It neither looks nor listens while it runs, but it knows from whom.
Percept mind_the_carjacker(Chaser& self, const ChaseScene& scene) {
  if (self.last_seen && scene.sim().pose_of(self.last_seen->who)) {
    self.last_seen = sighting_of(scene.sim(), self.last_seen->who);
    self.interest = self.last_seen->place;
  } else {
    self.last_seen.reset();
  }
  if (!scene.body.is_up()) {
    self.mode.since = scene.now();
  }
  return {};
}

}  // namespace

bool ChaseScene::has_arrived(Point3 place) const {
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

Input think(Chaser& self, const ChaseScene& scene) {
  if (const EntityId thief = carjacker_of(scene); thief != EntityId::none) {
    self.last_seen = sighting_of(scene.sim(), thief);
    self.mode = {ChaserMode::flee, scene.now()};
  }
  const Percept percept =
      self.mode.is(ChaserMode::flee) ? mind_the_carjacker(self, scene) : take_notice(self, scene);
  if (self.mode.enter(next_mode(self, scene, percept), scene.now())) {
    self.looking_since.reset();
  }
  if (!scene.body.is_up()) {
    return {};
  }
  Input input;
  if (scene.body.foot) {
    self.drive = {};
    self.leaving = false;
    input = act_on_foot(self, scene, percept);
  } else {
    self.walk = {};
    input = scene.body.is_driving() ? act_at_the_wheel(self, scene, percept) : ride_along(scene);
  }
  use_weapon(input, self, scene, percept);
  return input;
}

}  // namespace lockstep
