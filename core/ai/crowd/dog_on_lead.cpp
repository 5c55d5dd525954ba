// A dog and its walker, as a pair.

#include "core/ai/crowd/dog.h"
#include "core/ai/toolkit/combat/aiming.h"

namespace lockstep {
namespace {

constexpr float taut_share = 0.9F;  // of the lead's length

Box frame_of(const CharacterMotion& walker) {
  return {walker.position, direction_of(walker.heading)};
}

void pick_a_place(Dog& self, const Character& body, const CharacterMotion& walker,
                  const Street& street, Random& random) {
  const DogTuning& tuning = street.dogs;
  const Box frame = frame_of(walker);
  const float side = sign(to_local(frame, body.foot->position).x);
  const float flip = random.uniform() < tuning.change_side ? -1.0F : 1.0F;
  const float beside = tuning.beside.draw(random);
  self.mark = {side * flip * beside, random.between(-tuning.behind, tuning.ahead)};
  if (street.pavements.carriageways.cover({from_local(frame, self.mark), walker.y})) {
    self.mark.x = -self.mark.x;
  }
  self.mode.enter(DogMode::range, street.now());
  self.until = tuning.decide.end(street.now(), random);
}

Input keep_to_its_place(const Dog& self, const Character& body, const CharacterMotion& walker,
                        const Street& street) {
  const Sim& sim = street.sim();
  const Box frame = frame_of(walker);
  const Vec2 here = to_local(frame, body.foot->position);
  const float clear = 2.0F * sim.disc_of(body).radius + 0.2F;
  Vec2 place = self.mark;
  // To the other side it goes round its walker's back.
  if (here.x * sign(place.x) < 0.5F * clear && here.z > -0.8F * clear) {
    place = {sign(here.x) * clear, -clear};
  } else if (here.x * sign(place.x) < 0.5F * clear) {
    place.z = -clear;
  }
  Vec2 velocity =
      walker.velocity + (from_local(frame, place) - body.foot->position) * street.dogs.eagerness;
  // It dawdles to fall behind, and never trots back against a walker who is moving.
  if (walker.velocity != Vec2{}) {
    velocity -= frame.forward * min(dot(velocity, frame.forward), 0.0F);
  }
  const float trot = max(sim.spec(body.species).walk, 1.5F * length(walker.velocity));
  return within(velocity, {}, 0.2F) ? Input{}
                                    : input_for_velocity(sim, body, approach({}, velocity, trot));
}

}  // namespace

Input think_on_lead(Dog& self, const Character& body, const CharacterMotion& walker,
                    const Street& street, Random& random) {
  const DogTuning& tuning = street.dogs;
  const Tick now = street.now();
  const float away = distance(body.foot->position, walker.position);
  const bool in_the_road =
      !self.mode.is(DogMode::range) && street.pavements.carriageways.cover(walker.feet());
  self.taut = away > taut_share * tuning.lead ? self.taut + 1 : 0;
  self.walker_stood = walker.velocity == Vec2{} && self.taut == 0 ? self.walker_stood + 1 : 0;

  if (self.mode.is(DogMode::sniff) && now < self.until && self.taut < to_ticks(tuning.taut_for) &&
      away < tuning.lead && !in_the_road) {
    return self.taut > 0 ? Input{} : sniff(self, body, street);
  }
  if (self.taut > 0 ||
      (!self.mode.is(DogMode::range) && away > 0.6F * tuning.lead && !self.mode.is(DogMode::sit))) {
    self.mode.enter(DogMode::trot, now);
    const float trot = max(street.sim().spec(body.species).walk, 2.0F * length(walker.velocity));
    return input_for_velocity(street.sim(), body,
                              normalized(walker.position - body.foot->position) * trot);
  }
  if (self.walker_stood >= to_ticks(tuning.sit_after)) {
    self.mode.enter(DogMode::sit, now);
    return {};
  }
  if (!self.mode.is(DogMode::range)) {
    pick_a_place(self, body, walker, street, random);
  } else if (now >= self.until) {
    if (random.uniform() < tuning.sniff_share) {
      start_sniffing(self, body, tuning.lead, street, random);
      return {};
    }
    pick_a_place(self, body, walker, street, random);
  }
  return keep_to_its_place(self, body, walker, street);
}

float walker_pace(const Dog& dog, const Street& street) {
  const std::optional<Pose> hound = street.sim().pose_of(dog.id);
  const std::optional<Pose> walker = street.sim().pose_of(dog.walker);
  if (!hound || !walker) {
    return 1.0F;
  }
  const Vec2 there = to_local({walker->position, direction_of(walker->heading)}, hound->position);
  const float width = 2.0F * street.sim().spec(Species::dog).radius;
  const bool sniffs = dog.mode.is(DogMode::sniff);
  const bool in_the_way =
      sniffs && there.z > 0.0F && there.z < 1.5F * width && std::abs(there.x) < width;
  if (!dog.on_lead || (dog.taut > 0 && there.z < 0.0F) || in_the_way) {
    return 0.0F;
  }
  return sniffs || dog.mode.is(DogMode::trot) ? street.dogs.slowed.value : 1.0F;
}

}  // namespace lockstep
