#include "core/ai/crowd/schedules.h"

#include "core/ai/toolkit/perception/senses.h"

namespace lockstep::crowd {
namespace {

bool is_disturbed(const Character& body, float scare, const Sim& sim) {
  return !body.is_up() || last_hit_on(sim, body) != nullptr ||
         gunfire_near(sim, body.foot->position, scare);
}

}  // namespace

std::optional<Input> keep_schedule(Routine& rounds, Pedestrian& self, const Character& body,
                                   const RoutineTuning& tuning, const CrowdContext& context) {
  const bool is_afraid = self.mode.is(PedestrianMode::flee) || self.mode.is(PedestrianMode::duck);
  if (!rounds.hour || is_afraid || is_disturbed(body, context.pedestrians.scare, context.sim())) {
    if (!is_afraid && !self.course && !self.at_post && !context.pavements.nodes.empty()) {
      self.mode.enter(PedestrianMode::return_, context.now());
    }
    rounds.there = false;
    return std::nullopt;
  }
  // It gives up its place in the crowd, and finds its way back to the pavement afterwards.
  self = {.id = self.id,
          .role = self.role,
          .ambient = false,
          .mode = self.mode,
          .dog = self.dog,
          .walk = self.walk};
  const Input input = follow_routine(rounds, self.walk, body, tuning, context.nav);
  const PedestrianMode at_rest =
      rounds.activity() == Activity::sit ? PedestrianMode::sit : PedestrianMode::stand;
  self.mode.enter(rounds.there ? at_rest : PedestrianMode::walk, context.now());
  return input;
}

std::optional<Input> keep_schedule(Routine& rounds, Dog& self, const Character& body,
                                   const RoutineTuning& tuning, const CrowdContext& context) {
  if (!rounds.hour || self.mode.is(DogMode::bolt) ||
      is_disturbed(body, context.dogs.scare, context.sim())) {
    rounds.there = false;
    return std::nullopt;
  }
  self.course.reset();
  const Input input = follow_routine(rounds, self.walk, body, tuning, context.nav);
  self.mode.enter(rounds.there ? DogMode::stand : DogMode::roam, context.now());
  return input;
}

}  // namespace lockstep::crowd
