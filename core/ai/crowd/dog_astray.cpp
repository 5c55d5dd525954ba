// A dog on its own.

#include "core/ai/crowd/dog.h"
#include "core/ai/toolkit/combat/aiming.h"

namespace lockstep {
namespace {

EntityId somebody_to_follow(const Character& body, const Street& street) {
  EntityId nearest{};
  float least = street.dogs.follow_within;
  const Vec2 here = body.foot->position;
  street.sim().on_foot_near(bounds_around(here, least), [&](const Character& other) {
    const float away = distance(other.foot->feet(), body.foot->feet());
    if (other.species == Species::person && other.is_up() && away < least &&
        !street.pavements.carriageways.cover(lerp(body.foot->feet(), other.foot->feet(), 0.5F))) {
      least = away;
      nearest = other.id;
    }
  });
  return nearest;
}

/// A step behind, as far as the kerb; none once that is over.
std::optional<Input> tag_along(Dog& self, const Character& body, const Street& street) {
  const Character* person = street.sim().character(self.followed);
  if (street.now() >= self.until || person == nullptr || !person->foot ||
      street.pavements.carriageways.cover(person->foot->feet())) {
    return std::nullopt;
  }
  const Vec2 to_go = person->foot->position - body.foot->position;
  const float pace =
      min(2.0F * (length(to_go) - street.dogs.behind), street.sim().spec(body.species).walk);
  return pace < 0.2F
             ? Input{}
             : walk_along(self.walk, body, normalized(to_go),
                          style_for_speed(street.sim(), body, pace, person->id), street.nav);
}

/// Whether it stays at this node for a while, or goes after somebody.
bool take_a_diversion(Dog& self, const Character& body, const Street& street, Random& random) {
  const DogTuning& tuning = street.dogs;
  const Tick now = street.now();
  if (random.uniform() < tuning.follow_share) {
    if (self.followed = somebody_to_follow(body, street); self.followed != EntityId::none) {
      self.mode.enter(DogMode::follow, now);
      self.until = tuning.follow.end(now, random);
      return true;
    }
  }
  if (random.uniform() >= tuning.pause_share) {
    return false;
  }
  start_sniffing(self, body, tuning.sniff_within, street, random);
  self.mode.enter(std::array{DogMode::sniff, DogMode::stand, DogMode::sit}[random.below(3)], now);
  return true;
}

}  // namespace

Input think_astray(Dog& self, const Character& body, const Street& street, Random& random) {
  const Tick now = street.now();
  const float pace = street.dogs.stray_pace;
  const bool pauses =
      self.mode.is(DogMode::sniff) || self.mode.is(DogMode::stand) || self.mode.is(DogMode::sit);
  if (pauses && now < self.until) {
    return self.mode.is(DogMode::sniff) ? sniff(self, body, street) : Input{};
  }
  if (self.mode.is(DogMode::follow)) {
    if (const std::optional<Input> input = tag_along(self, body, street)) {
      return *input;
    }
    self.course.reset();
  }
  if (!self.course || self.mode.is(DogMode::return_)) {
    self.mode.enter(DogMode::return_, now);
    if (const std::optional<Input> input =
            regain_pavement(self.course, self.walk, body, pace, street)) {
      return *input;
    }
    if (!self.course) {
      start_sniffing(self, body, street.dogs.sniff_within, street, random);
      return {};
    }
  }
  Course& course = *self.course;
  if (pauses || course.from == course.to || is_at_node(course, body, street)) {
    if (self.mode.is(DogMode::roam) && take_a_diversion(self, body, street, random)) {
      return {};
    }
    if (const PavementLink* link = any_link(course, street, true, random)) {
      take_link(course, *link, now, 0);
    }
  }
  self.mode.enter(DogMode::roam, now);
  return follow_course(course, self.walk, body, pace, street);
}

}  // namespace lockstep
