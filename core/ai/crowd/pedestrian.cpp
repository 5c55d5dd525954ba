// What every pedestrian does: it goes along the pavements, takes fright, and finds its way back.

#include "core/ai/crowd/pedestrian.h"

#include "core/ai/crowd/posts.h"
#include "core/ai/toolkit/perception/senses.h"

namespace lockstep {
namespace {

std::optional<Vec2> fright(const Character& body, const Street& street) {
  const SimEvent* hit = last_hit_on(street.sim(), body);
  if (hit != nullptr && hit->cause != Cause::car) {
    if (const std::optional<Pose> attacker = street.sim().pose_of(hit->other)) {
      return attacker->position;
    }
  }
  return gunfire_near(street.sim(), body.foot->position, street.stroll.scare);
}

void leave_the_line(Pedestrian& self, PedestrianMode mode, Tick now) {
  self.mode.enter(mode, now);
  self.course.reset();
  self.at_post = false;
  self.stepping_out = false;
}

void stand_for(Pedestrian& self, const Range& seconds, Tick now, Random& random) {
  self.mode.enter(PedestrianMode::stand, now);
  self.until = seconds.end(now, random);
}

Input wander(Pedestrian& self, const Character& body, const Street& street, Random& random) {
  if (self.mode.enter(PedestrianMode::walk, street.now()) || self.walk.ends_short) {
    self.mark = place_in_the_cross(street.crowd, random);
    self.walk = {};
  } else if (within(body.foot->position, self.mark, street.crowd.elbow_room)) {
    stand_for(self, street.stroll.rest, street.now(), random);
    return {};
  }
  return walk_to(self.walk, body, {self.mark},
                 style_for_speed(street.sim(), body, street.stroll.stroll), street.nav);
}

/// At one of its stops: it takes up its post, goes in, waits, or goes straight on.
void reach_stop(Pedestrian& self, const Street& street, Random& random) {
  const std::uint32_t stop = self.stops[0];
  if (self.door || self.spot) {
    self.at_post = true;
    self.until = 0;
  } else if (self.commute == Commute::home) {
    self.mode.enter(PedestrianMode::inside, street.now());
  } else {
    self.stops.pop_front();
    self.stops.push_back(stop);
    if (self.role == PedestrianRole::commuter) {
      stand_for(self, street.stroll.at_an_end, street.now(), random);
    }
  }
}

/// Picks the next link, unless it has reason to stay at this node.
void go_on_from_node(Pedestrian& self, const Street& street, Random& random) {
  Course& course = *self.course;
  const bool has_rested = !self.mode.is(PedestrianMode::walk);
  if (!self.stops.empty() && course.to == self.stops[0]) {
    reach_stop(self, street, random);
    return;
  }
  const PavementLink* link =
      self.stops.empty() ? nullptr : street.routes.next_toward(course.to, self.stops[0]);
  if (link == nullptr) {
    // With nowhere to go, or no way there, it strolls.
    self.stops.clear();
    self.door.reset();
    self.spot.reset();
    if (!has_rested && random.uniform() < street.stroll.rest_share) {
      stand_for(self, street.stroll.rest, street.now(), random);
      return;
    }
    link = any_link(course, street, false, random);
  }
  if (link != nullptr) {
    const bool careful =
        self.role == PedestrianRole::commuter || self.role == PedestrianRole::foot_officer;
    take_link(course, *link, street.now(),
              careful && link->crossing ? to_ticks(street.stroll.kerb.draw(random)) : 0);
    self.mode.enter(PedestrianMode::walk, street.now());
  }
}

/// m/s
float pace_of(PedestrianRole role, const StrollTuning& tuning) {
  switch (role) {
    case PedestrianRole::commuter: return tuning.brisk;
    case PedestrianRole::jogger: return tuning.jog;
    case PedestrianRole::dog_walker: return tuning.with_a_dog;
    case PedestrianRole::street_sweeper: return tuning.sweep;
    case PedestrianRole::foot_officer: return tuning.beat;
    default: return tuning.stroll;
  }
}

Input walk_the_pavement(Pedestrian& self, const Character& body, const Company& company,
                        const Street& street, Random& random) {
  Course& course = *self.course;
  if (is_at_node(course, body, street) || course.from == course.to) {
    go_on_from_node(self, street, random);
    if (!self.mode.is(PedestrianMode::walk) || self.at_post) {
      return {};
    }
  } else if (course.at_kerb && self.stops.empty() &&
             street.now() - *course.at_kerb >= to_ticks(street.stroll.patience)) {
    course = {course.to, course.from};  // as if it had just come over
    return {};
  }
  // Nobody lingers in the road, whatever the dog wants.
  const float pace = course.crossing ? max(pace_of(self.role, street.stroll), street.stroll.stroll)
                                     : pace_of(self.role, street.stroll) * company.pace_share;
  const Input input = follow_course(course, self.walk, body, pace, street, self.dog);
  self.mode.enter(course.at_kerb ? PedestrianMode::wait : PedestrianMode::walk, street.now());
  return input;
}

}  // namespace

Vec2 place_in_the_cross(const CrowdTuning& tuning, Random& random) {
  const float along = random.between(-tuning.cross_reach, tuning.cross_reach);
  const float across = random.between(-0.5F, 0.5F) * tuning.cross_width;
  return random.uniform() < 0.5F ? Vec2{along, across} : Vec2{across, along};
}

Input think(Pedestrian& self, const Character& body, const Company& company, const Street& street,
            Random& random) {
  const Tick now = street.now();
  const bool has_a_shop = self.role == PedestrianRole::shopkeeper && self.door;
  if (const std::optional<Vec2> threat = fright(body, street)) {
    leave_the_line(self, has_a_shop ? PedestrianMode::duck : PedestrianMode::flee, now);
    self.mark = *threat;
    self.until = now + to_ticks(street.stroll.flee);
  }
  const bool is_fleeing = self.mode.is(PedestrianMode::flee) && now < self.until;
  if (self.mode.is(PedestrianMode::duck)) {
    return body.is_up() ? go_in(self, body, from_kmh(street.stroll.flee_pace), street) : Input{};
  }
  if (is_fleeing) {
    return walk_along(self.walk, body, normalized(body.foot->position - self.mark),
                      style_for_speed(street.sim(), body, from_kmh(street.stroll.flee_pace)),
                      street.nav);
  }
  if (!body.is_up() || self.mode.is(PedestrianMode::flee)) {
    leave_the_line(self, PedestrianMode::return_, now);
    return {};
  }
  if (self.mode.is(PedestrianMode::return_)) {
    if (const std::optional<Input> input =
            regain_pavement(self.course, self.walk, body, street.stroll.brisk, street)) {
      return *input;
    }
  }
  if (self.at_post) {
    return keep_post(self, body, company, street, random);
  }
  if (self.mode.is(PedestrianMode::stand) && now < self.until) {
    return {};
  }
  return self.course ? walk_the_pavement(self, body, company, street, random)
                     : wander(self, body, street, random);
}

}  // namespace lockstep
