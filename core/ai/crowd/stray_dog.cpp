// What a stray dog does.

#include "core/ai/crowd/dog.h"
#include "core/ai/toolkit/combat/aiming.h"

namespace lockstep::crowd {
namespace {

EntityId somebody_to_follow(const Character& body, const CrowdContext& context) {
  EntityId nearest{};
  float best_so_far = context.dogs.follow_within;
  const Vec2 here = body.foot->position;
  context.sim().on_foot_near(bounds_around(here, best_so_far), [&](const Character& other) {
    const float away = distance(other.foot->feet(), body.foot->feet());
    if (other.species == Species::person && other.is_up() && away < best_so_far &&
        !context.pavements.carriageways.cover(lerp(body.foot->feet(), other.foot->feet(), 0.5F))) {
      best_so_far = away;
      nearest = other.id;
    }
  });
  return nearest;
}

/// Follows a person a step behind, as far as the kerb. Returns nothing once that is over.
std::optional<Input> follow_person(Dog& self, const Character& body, const CrowdContext& context) {
  const Character* person = context.sim().character(self.followed);
  if (context.now() >= self.until || person == nullptr || !person->foot ||
      context.pavements.carriageways.cover(person->foot->feet())) {
    return std::nullopt;
  }
  const Vec2 to_go = person->foot->position - body.foot->position;
  const float pace =
      min(2.0F * (length(to_go) - context.dogs.behind), context.sim().spec(body.species).walk);
  return pace < 0.2F
             ? Input{}
             : walk_along(self.walk, body, normalized(to_go),
                          style_for_speed(context.sim(), body, pace, person->id), context.nav);
}

/// May start a pause at this node, or start following somebody. Returns whether it did.
bool try_diversion(Dog& self, const Character& body, const CrowdContext& context, Random& random) {
  const DogTuning& tuning = context.dogs;
  const Tick now = context.now();
  if (random.uniform() < tuning.follow_share) {
    if (self.followed = somebody_to_follow(body, context); self.followed != EntityId::none) {
      self.mode.enter(DogMode::follow, now);
      self.until = tuning.follow.end(now, random);
      return true;
    }
  }
  if (random.uniform() >= tuning.pause_share) {
    return false;
  }
  start_sniffing(self, body, tuning.sniff_within, context, random);
  self.mode.enter(std::array{DogMode::sniff, DogMode::stand, DogMode::sit}[random.below(3)], now);
  return true;
}

}  // namespace

Input think_as_stray(Dog& self, const Character& body, const CrowdContext& context,
                     Random& random) {
  const Tick now = context.now();
  const float pace = context.dogs.stray_pace;
  const bool pauses =
      self.mode.is(DogMode::sniff) || self.mode.is(DogMode::stand) || self.mode.is(DogMode::sit);
  if (pauses && now < self.until) {
    return self.mode.is(DogMode::sniff) ? sniff(self, body, context) : Input{};
  }
  if (self.mode.is(DogMode::follow)) {
    if (const std::optional<Input> input = follow_person(self, body, context)) {
      return *input;
    }
    self.course.reset();
  }
  if (!self.course || self.mode.is(DogMode::return_)) {
    self.mode.enter(DogMode::return_, now);
    if (const std::optional<Input> input =
            return_to_pavement(self.course, self.walk, body, pace, context)) {
      return *input;
    }
    if (!self.course) {
      start_sniffing(self, body, context.dogs.sniff_within, context, random);
      return {};
    }
  }
  LinkProgress& course = *self.course;
  if (pauses || course.from == course.to || is_at_node(course, body, context)) {
    if (self.mode.is(DogMode::roam) && try_diversion(self, body, context, random)) {
      return {};
    }
    if (const PavementLink* link = random_link(course, context, true, random)) {
      take_link(course, *link, now, 0);
    }
  }
  self.mode.enter(DogMode::roam, now);
  return follow_link(course, self.walk, body, pace, context);
}

}  // namespace lockstep::crowd
