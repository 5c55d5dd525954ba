// Why pedestrians, dogs and actors do what they do.

#include "core/city/explanations/explainer.h"

namespace lockstep::explanations {
namespace {

using crowd::CrowdDirector;
using crowd::DogMode;
using crowd::PedestrianMode;

std::string pedestrian_mode_text(const crowd::Pedestrian& self) {
  switch (self.mode.current) {
    case PedestrianMode::walk:
      return self.course && self.course->crossing ? "It may cross."
             : self.at_post                       ? "It goes to its post."
                                                  : "It has nothing to stand or wait for.";
    case PedestrianMode::stand:
      return self.at_post ? "It has reached its post." : "It takes a rest.";
    case PedestrianMode::wait:
      return self.at_post ? "It has joined the queue for a bus."
                          : "It has to wait at the kerb, for the light or for a gap.";
    case PedestrianMode::sit: return "It has reached its seat.";
    case PedestrianMode::flee: return "It was hit, or heard gunfire or a blast.";
    case PedestrianMode::duck:
      return "It was hit, or heard gunfire or a blast, and has a shop to hide in.";
    case PedestrianMode::return_:
      return "Its fright or its time at a post is over, and it is off the pavement.";
    case PedestrianMode::inside: break;
  }
  return "It has reached its door or its bus.";
}

void explain_pedestrian(const crowd::Pedestrian& self, const Explainer& out) {
  const Pavements& pavements = *out.city.director<CrowdDirector>().pavements();
  out.mode(pedestrian_mode_text(self));
  if (self.mode.is(PedestrianMode::flee) || self.mode.is(PedestrianMode::duck)) {
    out.target("It flees from here.", self.mark);
  } else if (self.spot) {
    out.target("Its post.", pavements.spots[*self.spot].place.at);
  } else if (!self.stops.empty()) {
    out.target(self.door ? "Its door is by this place." : "Its next stop.",
               pavements.nodes[self.stops[0]].place.at);
  }
  if (self.course && !self.at_post) {
    out.route({pavements.nodes[self.course->to].place.at}, "It picks the next pavement there.");
  } else {
    out.route(self.walk);
  }
}

std::string dog_mode_text(const crowd::Dog& self) {
  switch (self.mode.current) {
    case DogMode::range: return "It has picked a place beside its walker.";
    case DogMode::trot: return "It has to catch up with its walker.";
    case DogMode::sniff: return "It has found something to sniff.";
    case DogMode::sit: return self.on_lead ? "Its walker has been standing." : "It takes a rest.";
    case DogMode::stand: return "It takes a rest.";
    case DogMode::roam: return "It has nobody to follow, and has rested.";
    case DogMode::follow: return "It has taken to a passer-by.";
    case DogMode::bolt: return "It was hit, or heard gunfire or a blast.";
    case DogMode::calm: return "It has run for long enough.";
    case DogMode::dodge: return "A vehicle is coming at it.";
    case DogMode::return_: break;
  }
  return self.walker != EntityId::none ? "It is off the lead, and its walker is in reach."
                                       : "It is off the pavement.";
}

void explain_dog(const crowd::Dog& self, const Explainer& out) {
  out.mode(dog_mode_text(self));
  if (self.mode.is(DogMode::bolt) || self.mode.is(DogMode::sniff)) {
    out.target(self.mode.is(DogMode::bolt) ? "It flees from here." : "It sniffs here.", self.mark);
  } else if (self.walker != EntityId::none) {
    out.target("Its walker.", self.walker);
  } else if (self.mode.is(DogMode::follow)) {
    out.target("It follows this.", self.followed);
  }
  out.route(self.walk);
}

std::string routine_text(const Routine& routine) {
  return routine.hour
             ? "Entry " + std::to_string(*routine.hour + 1) + " of its schedule is in force."
             : "It has no schedule in force, and nothing else to do.";
}

bool explain_mission(const Explainer& out) {
  const std::optional<roles::RolesState>& state = out.city.director<roles::RoleDirector>().state;
  if (!state) {
    return false;
  }
  const auto mission = std::ranges::find(state->missions, out.body.id, &roles::Mission::actor);
  if (mission == state->missions.end()) {
    return false;
  }
  out.mode("A command gave it this mission.", mission->target);
  out.target("The target of its mission.", mission->target);
  out.route(mission->walk);
  out.route(mission->drive);
  return true;
}

}  // namespace

void explain_crowd(const Explainer& out) {
  if (const auto* person = out.mind_in<CrowdDirector>(&crowd::CrowdState::people)) {
    explain_pedestrian(*person, out);
  } else if (const auto* dog = out.mind_in<CrowdDirector>(&crowd::CrowdState::dogs)) {
    explain_dog(*dog, out);
  }
}

void explain_actor(const Explainer& out) {
  using roles::RoleDirector;
  using roles::RolesState;
  if (explain_mission(out)) {
    return;
  }
  if (const auto* racer = out.mind_in<RoleDirector>(&RolesState::racers)) {
    out.mode(racer->finished_at ? "It has passed its last gate."
             : racer->mode(out.sim().tick()) == roles::RacerMode::race
                 ? "Its start time has come."
                 : "Its start time has not come.");
    if (!racer->finished_at && !racer->gates.empty()) {
      out.target("Its next gate.", racer->gates[racer->passed % racer->gates.size()]);
    }
    out.route(racer->drive);
  } else if (const auto* target = out.mind_in<RoleDirector>(&RolesState::targets)) {
    out.mode(target->threatened ? "A gun, gunfire, a hit or a guard on alert has threatened it."
                                : routine_text(target->rounds));
    if (target->threatened) {
      out.target("Its refuge.", target->refuge);
    }
    out.route(target->walk);
  } else if (const auto* vip = out.mind_in<RoleDirector>(&RolesState::vips)) {
    out.mode(vip->leader != EntityId::none ? "A player came near." : routine_text(vip->rounds),
             vip->leader);
    if (vip->leader != EntityId::none) {
      out.target("It follows this.", vip->leader);
    }
    out.route(vip->walk);
  } else if (const auto* driver = out.mind_in<RoleDirector>(&RolesState::drivers);
             driver != nullptr && driver->lent) {
    out.mode("Its mission is over, and it is off its lane.");
    out.route(driver->drive);
  }
}

}  // namespace lockstep::explanations
