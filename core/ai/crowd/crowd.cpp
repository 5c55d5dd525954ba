#include "core/ai/crowd/crowd.h"

#include "core/ai/toolkit/spawn_places.h"
#include "core/base/count_limit.h"

namespace lockstep::crowd {
namespace {

constexpr float max_pavement_distance = 30.0F;  // m from the place that a command gives

// GCOVR_EXCL_START: refuses the places of a damaged snapshot
template <class Mind>
bool are_valid_walkers(const std::vector<Mind>& minds, const Sim& sim, const Pavements& pavements) {
  return are_valid(minds, sim, [&](const Mind& each) {
    return !each.course || std::max(each.course->from, each.course->to) < pavements.nodes.size();
  });
}

bool has_valid_places(const Pedestrian& person, const Pavements& pavements) {
  const bool needs_a_spot = uses_spot(person.role);
  const bool needs_a_post = person.at_post || person.mode.is(PedestrianMode::duck);
  return std::ranges::all_of(person.stops,
                             [&](auto node) { return node < pavements.nodes.size(); }) &&
         (!person.door || (*person.door < pavements.doors.size() && !needs_a_spot)) &&
         (!person.spot || (*person.spot < pavements.spots.size() && needs_a_spot)) &&
         (!needs_a_post || person.door || (person.spot && !person.mode.is(PedestrianMode::duck)));
}
// GCOVR_EXCL_STOP

}  // namespace

void CrowdDirector::check_setup(const Setup& setup) {
  check_count(setup.pedestrians.size(), max_people, "pedestrians");
  check_count(setup.strays.size(), max_people, "strays");
  check_range(setup.crowd.people, 0.0, max_people, "crowd.people");
}

CrowdDirector::CrowdDirector(const DirectorServices& services, const Setup& setup,
                             const Tuning& tuning)
    : nav_(services.nav),
      clock_(services.clock),
      routine_tuning_(services.tuning.rounds),
      red_time_left_(services.red_time_left),
      setup_(setup.crowd),
      tuning_(tuning),
      pavement_tuning_(services.tuning.pavements),
      seed_(services.seed),
      get_pavements_(services.pavements) {
  if (setup_.people > 0) {
    ensure_state().wanted = setup_.people;
    make_context();
  }
}

CrowdState& CrowdDirector::ensure_state() {
  return state ? *state
               : state.emplace(CrowdState{Random::stream(seed_, "crowd"),
                                          Random::stream(seed_, "pedestrians"),
                                          Random::stream(seed_, "dogs")});
}

CrowdContext CrowdDirector::make_context() {
  if (pavements_ == nullptr) {
    pavements_ = &get_pavements_();
    routes_.emplace(*pavements_);
  }
  return {nav_,
          *pavements_,
          *routes_,
          tuning_.crowd,
          tuning_.pedestrians,
          tuning_.dogs,
          clock_.hour(nav_.sim.tick()),
          red_time_left_,
          pavement_tuning_.crossing_width};
}

Name CrowdDirector::execute(const SetCrowd& command, const TickContext& /*tick*/) {
  ensure_state().wanted = std::min(command.people, max_people);
  return {};
}

Name CrowdDirector::execute(const SpawnPedestrian& command, const TickContext& tick) {
  const CrowdContext context = make_context();
  CrowdState& crowd = ensure_state();
  std::optional<SpawnPlan> plan =
      SpawnPlan{{.role = command.role, .mode = {PedestrianMode::stand}}, {command.at, command.y}};
  if (!context.pavements.nodes.empty()) {
    const std::optional<std::uint32_t> node =
        context.pavements.nearest_node({command.at, command.y}, max_pavement_distance);
    if (!node) {
      return "no_pavement_near";
    }
    plan = plan_spawn(command.role, *node, {context, crowd.people, crowd.shut}, crowd.casting);
  }
  if (!plan) {
    return "no_free_door_or_spot";
  }
  const std::optional<Routine> routine = scheduled_routine(command, plan->place);
  if (const Name refusal = validate_routine(routine, nav_.sim); refusal != Name{}) {
    return refusal;
  }
  plan->mind.ambient = false;
  add_person(*plan, tick.commands);
  if (routine) {
    crowd.schedules.push_back({crowd.people.back().id, *routine});
  }
  return {};
}

Name CrowdDirector::execute(const SpawnStray& command, const TickContext& tick) {
  const std::optional<Routine> routine = scheduled_routine(command, {command.at, command.y});
  if (const Name refusal = validate_routine(routine, nav_.sim); refusal != Name{}) {
    return refusal;
  }
  ensure_state();
  const EntityId id = add_dog({.ambient = false}, {command.at, command.y}, tick.commands);
  if (routine) {
    state->schedules.push_back({id, *routine});
  }
  return {};
}

void CrowdDirector::update_schedules(const TickContext& tick) {
  const Sim& sim = nav_.sim;
  for (CrowdSchedule& each : state->schedules) {
    if (const Character* body = sim.character(each.id)) {
      update_schedule(each.rounds, *body, true, clock_.minute_of_day(sim.tick()), sim,
                      tick.commands);
    }
  }
}

void CrowdDirector::add_person(SpawnPlan plan, CommandQueue& commands) {
  Pedestrian& mind = plan.mind;
  mind.id = commands.spawn(SpawnCharacter{.place = plan.place});
  if (mind.role == PedestrianRole::dog_walker && setup_.dogs) {
    const Vec2 beside = plan.place.position + Vec2{tuning_.dogs.beside.least, 0.0F};
    if (const auto feet = free_place_near(nav_.sim, Species::dog, {beside, plan.place.y})) {
      mind.dog = add_dog(
          {.ambient = mind.ambient, .walker = mind.id, .on_lead = true, .mode = {DogMode::trot}},
          {feet->at, feet->y}, commands);
    }
  }
  state->people.push_back(mind);
}

EntityId CrowdDirector::add_dog(Dog mind, const Placement& place, CommandQueue& commands) {
  mind.id = commands.spawn(SpawnCharacter{.species = Species::dog,
                                          .place = place,
                                          .traits = {.down_for = to_ticks(tuning_.dogs.tumble)}});
  state->dogs.push_back(mind);
  return mind.id;
}

void CrowdDirector::decide(const TickContext& tick) {
  if (!state || std::exchange(is_reset_, false)) {
    return;
  }
  const CrowdContext context = make_context();
  const auto living_body = [&](EntityId id) {
    const Character* body = nav_.sim.character(id);
    return body != nullptr && body->foot && !body->is_dead() ? body : nullptr;
  };
  const auto scheduled = [&](auto& mind, const Character& body) {
    CrowdSchedule* own = mind.ambient ? nullptr : find_by_id(state->schedules, mind.id);
    return own ? keep_schedule(own->rounds, mind, body, routine_tuning_, context) : std::nullopt;
  };
  update_schedules(tick);
  for (Pedestrian& each : state->people) {
    const Character* body = living_body(each.id);
    if (body == nullptr || each.mode.is(PedestrianMode::inside)) {
      continue;
    }
    const Dog* dog = find_by_id(state->dogs, each.dog);
    const bool has_a_dog =
        dog != nullptr && dog->walker == each.id && living_body(dog->id) != nullptr;
    each.dog = has_a_dog ? each.dog : EntityId::none;
    const PedestrianLimits limits{
        has_a_dog ? walker_pace(*dog, context) : 1.0F,
        each.role == PedestrianRole::queuer ? ahead_in_queue(each, state->people) : 0};
    const std::optional<Input> kept = scheduled(each, *body);
    BodyInput& slot = tick.inputs.emplace_back();
    slot.id = each.id;
    slot.input = kept ? *kept : think(each, *body, limits, context, state->whims);
  }
  for (Dog& each : state->dogs) {
    if (const Character* body = living_body(each.id)) {
      const std::optional<Input> kept = scheduled(each, *body);
      tick.inputs.push_back(
          {each.id, kept ? *kept : think(each, *body, context, state->canine, tick.ai_events)});
    }
  }
  update_population(context, tick);
  update_strays(context, tick);
}

void CrowdDirector::post_step() {
  if (!state) {
    return;
  }
  const Sim& sim = nav_.sim;
  for (Dog& each : state->dogs) {
    // A living dog on its lead notices by itself, when it next thinks, unless it is dodging.
    if (!each.on_lead || each.mode.is(DogMode::dodge) || sim.character(each.id)->is_dead()) {
      sim.forget_if_gone(each.walker);
      each.on_lead = each.on_lead && each.walker != EntityId::none;
    }
  }
  std::erase_if(state->shut, [&](const ShutDoor& each) { return sim.tick() >= each.until; });
}

// GCOVR_EXCL_START: refuses a snapshot that does not fit
void CrowdDirector::check_restored() {
  if (!state) {
    return;
  }
  check_range(state->wanted, 0.0, max_people, "ai.crowd.wanted");
  const Pavements& pavements = make_context().pavements;
  if (!are_valid_walkers(state->people, nav_.sim, pavements) ||
      !are_valid(state->schedules, nav_.sim,
                 [](const CrowdSchedule& each) { return each.rounds.is_valid(); }) ||
      !are_valid_walkers(state->dogs, nav_.sim, pavements) ||
      !std::ranges::all_of(state->people, [&](const Pedestrian& each) {
        return has_valid_places(each, pavements);
      })) {
    throw Error("the snapshot's crowd does not fit its characters or this build's pavements");
  }
}
// GCOVR_EXCL_STOP

std::optional<EntityLabel> CrowdDirector::describe(EntityId body) const {
  std::optional<EntityLabel> label;  // filled in place, since a copy would stall
  if (!state) {
    return label;
  }
  if (const Pedestrian* person = find_by_id(state->people, body)) {
    const bool is_officer = person->role == PedestrianRole::foot_officer;
    label.emplace().kind = kind::pedestrian;
    label->role = label_of(person->role);
    label->mode = label_of(person->mode.current);
    label->status = is_officer ? CivilStatus::foot_officer : CivilStatus::bystander;
  } else if (const Dog* dog = find_by_id(state->dogs, body)) {
    static constexpr EntityLabel pet{"dog", "pet"};
    static constexpr EntityLabel stray{"dog", "stray"};
    label = dog->walker != EntityId::none ? pet : stray;
    label->mode = label_of(dog->mode.current);
  }
  return label;
}

void CrowdDirector::add_counters(std::vector<HudCounter>& counters) const {
  if (!state) {
    return;
  }
  for (const Pedestrian& each : state->people) {
    if (each.commute != Commute::about) {
      counters.push_back({label_of(each.commute), each.id, 1.0});
    }
  }
  for (const CrowdSchedule& each : state->schedules) {
    add_hour_counter(each.rounds, each.id, counters);
  }
  for (const Dog& each : state->dogs) {
    if (each.on_lead) {
      counters.push_back({"lead", each.id, static_cast<double>(index_of(each.walker))});
    }
  }
}

void CrowdDirector::add_names(ObservedNames& names, const Setup& /*setup*/) {
  names.events.add({"bark"});
  names.details.add({"a_goal_is_in_a_building", "no_free_door_or_spot", "no_pavement_near"});
  names.kinds.add({kind::pedestrian.view(), "dog"});
  names.roles.add({"pet", "stray"});
  names.roles.add_enums<PedestrianRole>();
  names.modes.add_enums<DogMode, PedestrianMode>();
  names.counters.add({"home", "hour", "lead", "work"});
}

}  // namespace lockstep::crowd
