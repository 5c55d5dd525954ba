// What all dogs share: sniffing, barking, dodging cars, bolting and returning.

#include "core/ai/crowd/dog.h"

#include "core/ai/toolkit/combat/aiming.h"
#include "core/ai/toolkit/navigation/walker.h"
#include "core/ai/toolkit/perception/senses.h"

namespace lockstep::crowd {
namespace {

/// Returns the direction out of the path of a car that is about to pass too near, if there is one.
std::optional<Vec2> way_to_dodge(const Character& body, const CrowdContext& context) {
  const Sim& sim = context.sim();
  const DogTuning& tuning = context.dogs;
  constexpr float fastest_car = 60.0F;  // m/s
  const Vec2 here = body.foot->position;
  std::optional<Vec2> way;
  sim.vehicles_near(bounds_around(here, fastest_car * tuning.car_time), [&](const Vehicle& car) {
    const float speed = length(car.velocity);
    if (speed <= tuning.car_speed || std::abs(car.y - body.foot->y) >= sim.physics().height) {
      return;
    }
    const Vec2 along = car.velocity * (1.0F / speed);
    const Box box = sim.box_of(car);
    const float ahead = dot(here - car.position, along);
    const float aside = cross(along, here - car.position);
    if (ahead > 0.0F && ahead < box.extent_along(along) + speed * tuning.car_time &&
        std::abs(aside) < box.extent_along(right_of(along)) + tuning.car_miss) {
      way = right_of(along) * sign(aside);
    }
  });
  return way;
}

std::optional<Vec2> startled_by(const Character& body, const CrowdContext& context) {
  if (const SimEvent* hit = last_hit_on(context.sim(), body)) {
    return context.sim().pose_of(hit->other).value_or(Pose{hit->position}).position;
  }
  return gunfire_near(context.sim(), body.foot->position, context.dogs.scare);
}

void enter_for(Dog& self, DogMode mode, Tick now, Tick until) {
  self.mode.enter(mode, now);
  self.until = until;
}

/// After a bolt or a dodge, sends the dog back to its walker if that is in reach, and otherwise
/// makes it a stray.
void end_fright(Dog& self, const Character& body, const CharacterMotion* walker,
                const CrowdContext& context) {
  const Tick now = context.now();
  self.course.reset();
  if (walker == nullptr ||
      !within(body.foot->position, walker->position, context.dogs.back_within)) {
    self.walker = EntityId::none;
    self.on_lead = false;
  }
  enter_for(self, self.on_lead ? DogMode::trot : DogMode::return_, now,
            now + to_ticks(context.dogs.back_for));
}

Input go_back(Dog& self, const Character& body, const CharacterMotion& walker,
              const CrowdContext& context) {
  if (within(body.foot->position, walker.position, 0.75F * context.dogs.lead)) {
    self.on_lead = true;
    enter_for(self, DogMode::trot, context.now(), 0);
  } else if (context.now() >= self.until) {
    self.walker = EntityId::none;
  }
  const float lope = 0.5F * context.sim().spec(body.species).run;
  return walk_to(self.walk, body, walker.feet(),
                 style_for_speed(context.sim(), body, lope, self.walker), context.nav);
}

}  // namespace

void start_sniffing(Dog& self, const Character& body, float reach, const CrowdContext& context,
                    Random& random) {
  const Vec2 here = body.foot->position;
  std::optional<Vec2> scent;
  const auto consider = [&](Vec2 place, float within_reach) {
    if (within(place, here, scent ? distance(*scent, here) : within_reach)) {
      scent = place;
    }
  };
  context.sim().on_foot_near(bounds_around(here, context.dogs.sniff_within),
                             [&](const Character& other) {
                               if (other.species == Species::dog && other.id != body.id) {
                                 consider(other.foot->position, context.dogs.sniff_within);
                               }
                             });
  if (!scent) {
    context.pavements.spot_index.query(bounds_around(here, reach), [&](std::uint32_t index) {
      consider(context.pavements.spots[index].place.at, reach);
    });
  }
  self.mark =
      scent && !context.pavements.carriageways.cover({*scent, body.foot->y}) ? *scent : here;
  enter_for(self, DogMode::sniff, context.now(), context.dogs.sniff.end(context.now(), random));
}

Input sniff(const Dog& self, const Character& body, const CrowdContext& context) {
  const Vec2 to_go = self.mark - body.foot->position;
  const float nose = 2.2F * context.sim().disc_of(body).radius;
  return within(to_go, {}, nose)
             ? Input{}
             : input_for_velocity(context.sim(), body, normalized(to_go) * context.dogs.stray_pace);
}

Input think(Dog& self, const Character& body, const CrowdContext& context, Random& random,
            std::vector<AiEvent>& ai_events) {
  const Sim& sim = context.sim();
  const Tick now = context.now();
  const Character* owner = sim.character(self.walker);
  const CharacterMotion* walker =
      owner != nullptr && !owner->is_dead() && owner->foot ? &*owner->foot : nullptr;
  if (const std::optional<Vec2> threat = startled_by(body, context); threat || !body.is_up()) {
    self.mark = threat.value_or(self.mark);
    self.on_lead = false;
    enter_for(self, DogMode::bolt, now, now + to_ticks(context.dogs.bolt));
  }
  if (now >= self.barks_at) {
    if (self.barks_at != 0) {
      ai_events.push_back({"bark", self.id});
    }
    self.barks_at = context.dogs.bark.end(now + 1, random);
  }
  if (self.mode.is(DogMode::bolt)) {
    if (now >= self.until) {
      enter_for(self, DogMode::calm, now, context.dogs.calm.end(now, random));
    }
    return walk_along(self.walk, body, normalized(body.foot->position - self.mark), {.run = true},
                      context.nav);
  }
  if (const std::optional<Vec2> way = way_to_dodge(body, context)) {
    Input input = input_for_velocity(sim, body, *way * sim.spec(body.species).run);
    input.handbrake = self.mode.enter(DogMode::dodge, now);
    return input;
  }
  if (self.mode.is(DogMode::calm) && now < self.until) {
    return {};
  }
  const bool lost_its_walker = self.walker != EntityId::none && walker == nullptr;
  if (self.mode.is(DogMode::calm) || self.mode.is(DogMode::dodge) || lost_its_walker) {
    end_fright(self, body, walker, context);
  }
  if (self.walker == EntityId::none) {
    return think_as_stray(self, body, context, random);
  }
  return self.on_lead ? think_on_lead(self, body, *walker, context, random)
                      : go_back(self, body, *walker, context);
}

}  // namespace lockstep::crowd
