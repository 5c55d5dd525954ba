// What all pedestrians share: walking the pavements, fleeing, and finding the way back.

#include "core/ai/crowd/pedestrian.h"

#include "core/ai/crowd/kerb.h"
#include "core/ai/crowd/posts.h"
#include "core/ai/toolkit/perception/senses.h"

namespace lockstep::crowd {
namespace {

std::optional<Vec2> find_threat(const Character& body, const CrowdContext& context) {
  if (context.sim().state().events.empty()) {
    return std::nullopt;
  }
  const SimEvent* hit = last_hit_on(context.sim(), body);
  if (hit != nullptr && hit->cause != Cause::car) {
    if (const std::optional<Pose> attacker = context.sim().pose_of(hit->other)) {
      return attacker->position;
    }
  }
  return gunfire_near(context.sim(), body.foot->position, context.pedestrians.scare);
}

void leave_pavement(Pedestrian& self, PedestrianMode mode, Tick now) {
  self.mode.enter(mode, now);
  self.course.reset();
  self.at_post = false;
  self.stepping_out = false;
}

void stand_for(Pedestrian& self, const RandomRange& seconds, Tick now, Random& random) {
  self.mode.enter(PedestrianMode::stand, now);
  self.until = seconds.end(now, random);
}

Input wander(Pedestrian& self, const Character& body, const CrowdContext& context, Random& random) {
  if (self.mode.enter(PedestrianMode::walk, context.now()) || self.walk.ends_short) {
    self.mark = random_place_in_cross(context.crowd, random);
    self.walk = {};
  } else if (within(body.foot->position, self.mark, context.crowd.elbow_room)) {
    stand_for(self, context.pedestrians.rest, context.now(), random);
    return {};
  }
  const float pace = context.pace_for(body, context.pedestrians.stroll);
  return walk_to(self.walk, body, {self.mark}, style_for_speed(context.sim(), body, pace),
                 context.nav);
}

/// Acts on reaching a stop: takes up a post, goes indoors, waits, or goes straight on.
void reach_stop(Pedestrian& self, const CrowdContext& context, Random& random) {
  const std::uint32_t stop = self.stops[0];
  if (self.door || self.spot) {
    self.at_post = true;
    self.until = 0;
  } else if (self.commute == Commute::home) {
    self.mode.enter(PedestrianMode::inside, context.now());
  } else {
    self.stops.pop_front();
    self.stops.push_back(stop);
    if (self.role == PedestrianRole::commuter) {
      stand_for(self, context.pedestrians.at_an_end, context.now(), random);
    }
  }
}

/// Picks the next link, unless it has reason to stay at this node.
void go_on_from_node(Pedestrian& self, const CrowdContext& context, Random& random) {
  LinkProgress& course = *self.course;
  const bool has_rested = !self.mode.is(PedestrianMode::walk);
  if (!self.stops.empty() && course.to == self.stops[0]) {
    reach_stop(self, context, random);
    return;
  }
  const PavementLink* link =
      self.stops.empty() ? nullptr : context.routes.next_toward(course.to, self.stops[0]);
  if (link == nullptr) {
    // With nowhere to go, or no way there, it strolls.
    self.stops.clear();
    self.door.reset();
    self.spot.reset();
    if (!has_rested && random.uniform() < context.pedestrians.rest_share) {
      stand_for(self, context.pedestrians.rest, context.now(), random);
      return;
    }
    link = random_link(course, context, false, random);
  }
  if (link != nullptr) {
    const bool careful =
        self.role == PedestrianRole::commuter || self.role == PedestrianRole::foot_officer;
    take_link(course, *link, context.now(),
              careful && link->crossing ? to_ticks(context.pedestrians.kerb.draw(random)) : 0);
    self.mode.enter(PedestrianMode::walk, context.now());
  }
}

/// m/s
float pace_of(PedestrianRole role, const PedestrianTuning& tuning) {
  switch (role) {
    case PedestrianRole::commuter: return tuning.brisk;
    case PedestrianRole::jogger: return tuning.jog;
    case PedestrianRole::dog_walker: return tuning.with_a_dog;
    case PedestrianRole::street_sweeper: return tuning.sweep;
    case PedestrianRole::foot_officer: return tuning.beat;
    default: return tuning.stroll;
  }
}

Input walk_the_pavement(Pedestrian& self, const Character& body, const PedestrianLimits& limits,
                        const CrowdContext& context, Random& random) {
  LinkProgress& course = *self.course;
  if (is_at_node(course, body, context) || course.from == course.to) {
    go_on_from_node(self, context, random);
    if (!self.mode.is(PedestrianMode::walk) || self.at_post) {
      return {};
    }
  } else if (course.at_kerb && self.stops.empty() &&
             context.now() - *course.at_kerb >= patience_at(course, context)) {
    course = {course.to, course.from};  // turns back, as if it had just crossed
    return {};
  }
  // Nobody lingers in the road, whatever the dog wants.
  const float pace = course.crossing
                         ? max(pace_of(self.role, context.pedestrians), context.pedestrians.stroll)
                         : pace_of(self.role, context.pedestrians) * limits.pace_share;
  const Input input = follow_link(course, self.walk, body, pace, context, self.dog);
  self.mode.enter(course.at_kerb ? PedestrianMode::wait : PedestrianMode::walk, context.now());
  return input;
}

}  // namespace

Vec2 random_place_in_cross(const CrowdTuning& tuning, Random& random) {
  const float along = random.between(-tuning.cross_reach, tuning.cross_reach);
  const float across = random.between(-0.5F, 0.5F) * tuning.cross_width;
  return random.uniform() < 0.5F ? Vec2{along, across} : Vec2{across, along};
}

Input think(Pedestrian& self, const Character& body, const PedestrianLimits& limits,
            const CrowdContext& context, Random& random) {
  const Tick now = context.now();
  const bool has_a_shop = self.role == PedestrianRole::shopkeeper && self.door;
  if (const std::optional<Vec2> threat = find_threat(body, context)) {
    leave_pavement(self, has_a_shop ? PedestrianMode::duck : PedestrianMode::flee, now);
    self.mark = *threat;
    self.until = now + to_ticks(context.pedestrians.flee);
  }
  const bool is_fleeing = self.mode.is(PedestrianMode::flee) && now < self.until;
  if (self.mode.is(PedestrianMode::duck)) {
    return body.is_up() ? go_in(self, body, from_kmh(context.pedestrians.flee_pace), context)
                        : Input{};
  }
  if (is_fleeing) {
    return walk_along(self.walk, body, normalized(body.foot->position - self.mark),
                      style_for_speed(context.sim(), body, from_kmh(context.pedestrians.flee_pace)),
                      context.nav);
  }
  if (!body.is_up() || self.mode.is(PedestrianMode::flee)) {
    leave_pavement(self, PedestrianMode::return_, now);
    return {};
  }
  if (self.mode.is(PedestrianMode::return_)) {
    if (const std::optional<Input> input =
            return_to_pavement(self.course, self.walk, body, context.pedestrians.brisk, context)) {
      return *input;
    }
  }
  if (self.at_post) {
    return act_at_post(self, body, limits, context, random);
  }
  if (self.mode.is(PedestrianMode::stand) && now < self.until) {
    return {};
  }
  return self.course ? walk_the_pavement(self, body, limits, context, random)
                     : wander(self, body, context, random);
}

}  // namespace lockstep::crowd
