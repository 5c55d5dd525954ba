#include "core/ai/crowd/crowd.h"

#include "core/ai/toolkit/spawn_places.h"

namespace lockstep {
namespace {

constexpr float pavement_near = 30.0F;  // m from where a scenario puts somebody

template <class Mind>
bool fit_their_bodies(const std::vector<Mind>& minds, const Sim& sim, const Pavements& pavements) {
  return are_valid(minds, sim, [&](const Mind& each) {
    return !each.course || std::max(each.course->from, each.course->to) < pavements.nodes.size();
  });
}

bool fits_the_pavements(const Pedestrian& person, const Pavements& pavements) {
  const bool needs_a_spot = keeps_a_spot(person.role);
  const bool needs_a_post = person.at_post || person.mode.is(PedestrianMode::duck);
  return std::ranges::all_of(person.stops,
                             [&](auto node) { return node < pavements.nodes.size(); }) &&
         (!person.door || (*person.door < pavements.doors.size() && !needs_a_spot)) &&
         (!person.spot || (*person.spot < pavements.spots.size() && needs_a_spot)) &&
         (!needs_a_post || person.door || (person.spot && !person.mode.is(PedestrianMode::duck)));
}

}  // namespace

Crowd::Crowd(const NavContext& nav, const GameClock& clock, const CrowdSetup& setup,
             const CrowdTunings& tuning, std::uint64_t seed)
    : nav_(nav), clock_(clock), setup_(setup), tuning_(tuning), seed_(seed) {
  if (setup.people > 0) {
    ensure_state().wanted = setup.people;
    street();
  }
}

CrowdState& Crowd::ensure_state() {
  return state ? *state
               : state.emplace(CrowdState{Random::stream(seed_, "crowd"),
                                          Random::stream(seed_, "pedestrians"),
                                          Random::stream(seed_, "dogs")});
}

Street Crowd::street() {
  if (!pavements_) {
    routes_.emplace(pavements_.emplace(nav_.sim.world(), tuning_.pavements));
  }
  return {nav_,
          *pavements_,
          *routes_,
          tuning_.crowd,
          tuning_.stroll,
          tuning_.dogs,
          clock_.hour(nav_.sim.tick())};
}

Name Crowd::execute(const SetCrowd& order, const TickContext& /*context*/) {
  ensure_state().wanted = std::min(order.people, most_people);
  return {};
}

Name Crowd::execute(const SpawnPedestrian& order, const TickContext& context) {
  const Street around = street();
  CrowdState& crowd = ensure_state();
  std::optional<Cast> cast =
      Cast{{.role = order.role, .mode = {PedestrianMode::stand}}, {order.at, order.y}};
  if (!around.pavements.nodes.empty()) {
    const std::optional<std::uint32_t> node =
        around.pavements.nearest_node({order.at, order.y}, pavement_near);
    if (!node) {
      return "no_pavement_near";
    }
    cast = cast_as(order.role, *node, {around, crowd.people, crowd.shut}, crowd.casting);
  }
  if (!cast) {
    return "no_free_door_or_spot";
  }
  cast->mind.ambient = false;
  add_person(*cast, context.commands);
  return {};
}

Name Crowd::execute(const SpawnStray& order, const TickContext& context) {
  ensure_state();
  add_dog({.ambient = false}, {order.at, order.y}, context.commands);
  return {};
}

void Crowd::add_person(Cast cast, CommandQueue& commands) {
  Pedestrian& mind = cast.mind;
  mind.id = commands.spawn(SpawnCharacter{.place = cast.place});
  if (mind.role == PedestrianRole::dog_walker && setup_.dogs) {
    const Vec2 beside = cast.place.position + Vec2{tuning_.dogs.beside.least, 0.0F};
    if (const auto feet = free_place_near(nav_.sim, Species::dog, {beside, cast.place.y})) {
      mind.dog = add_dog(
          {.ambient = mind.ambient, .walker = mind.id, .on_lead = true, .mode = {DogMode::trot}},
          {feet->at, feet->y}, commands);
    }
  }
  state->people.push_back(mind);
}

EntityId Crowd::add_dog(Dog mind, const Placement& place, CommandQueue& commands) {
  mind.id = commands.spawn(SpawnCharacter{.species = Species::dog,
                                          .place = place,
                                          .traits = {.down_for = to_ticks(tuning_.dogs.tumble)}});
  state->dogs.push_back(mind);
  return mind.id;
}

void Crowd::decide(const TickContext& context) {
  if (!state) {
    return;
  }
  const Street around = street();
  const auto living_body = [&](EntityId id) {
    const Character* body = nav_.sim.character(id);
    return body != nullptr && body->foot && !body->is_dead() ? body : nullptr;
  };
  for (Pedestrian& each : state->people) {
    const Character* body = living_body(each.id);
    if (body == nullptr || each.mode.is(PedestrianMode::inside)) {
      continue;
    }
    const Dog* dog = find_by_id(state->dogs, each.dog);
    const bool has_a_dog =
        dog != nullptr && dog->walker == each.id && living_body(dog->id) != nullptr;
    each.dog = has_a_dog ? each.dog : EntityId::none;
    const Company company{
        has_a_dog ? walker_pace(*dog, around) : 1.0F,
        each.role == PedestrianRole::queuer ? ahead_in_queue(each, state->people) : 0};
    context.inputs.push_back({each.id, think(each, *body, company, around, state->whims)});
  }
  for (Dog& each : state->dogs) {
    if (const Character* body = living_body(each.id)) {
      context.inputs.push_back(
          {each.id, think(each, *body, around, state->canine, context.ai_events)});
    }
  }
  keep_people(around, context);
  keep_dogs(around, context);
}

void Crowd::settle() {
  if (state) {
    const auto is_gone = [&](const auto& each) { return nav_.sim.character(each.id) == nullptr; };
    std::erase_if(state->people, is_gone);
    std::erase_if(state->dogs, is_gone);
    for (Pedestrian& each : state->people) {
      nav_.sim.forget_if_gone(each.dog);
    }
    for (Dog& each : state->dogs) {
      nav_.sim.forget_if_gone(each.followed);
      if (!each.on_lead || nav_.sim.character(each.id)->is_dead()) {  // else it notices by itself
        nav_.sim.forget_if_gone(each.walker);
        each.on_lead = each.on_lead && each.walker != EntityId::none;
      }
    }
    std::erase_if(state->shut, [&](const ShutDoor& each) { return nav_.sim.tick() >= each.until; });
  }
}

void Crowd::check_restored() {
  if (!state) {
    return;
  }
  const Pavements& pavements = street().pavements;
  if (!fit_their_bodies(state->people, nav_.sim, pavements) ||
      !fit_their_bodies(state->dogs, nav_.sim, pavements) ||
      !std::ranges::all_of(state->people, [&](const Pedestrian& each) {
        return fits_the_pavements(each, pavements);
      })) {
    throw Error("the snapshot's crowd does not fit its characters or this build's pavements");
  }
}

std::optional<EntityLabel> Crowd::describe(EntityId body) const {
  if (!state) {
    return std::nullopt;
  }
  if (const Pedestrian* person = find_by_id(state->people, body)) {
    return EntityLabel{kind::pedestrian, label_of(person->role), label_of(person->mode.current)};
  }
  if (const Dog* dog = find_by_id(state->dogs, body)) {
    return EntityLabel{"dog", dog->walker != EntityId::none ? "pet" : "stray",
                       label_of(dog->mode.current)};
  }
  return std::nullopt;
}

void Crowd::read_out(std::vector<HudCounter>& hud_counters) const {
  if (!state) {
    return;
  }
  for (const Pedestrian& each : state->people) {
    if (each.commute != Commute::about) {
      hud_counters.push_back({label_of(each.commute), each.id, 1.0});
    }
  }
  for (const Dog& each : state->dogs) {
    if (each.on_lead) {
      hud_counters.push_back({"lead", each.id, static_cast<double>(index_of(each.walker))});
    }
  }
}

}  // namespace lockstep
