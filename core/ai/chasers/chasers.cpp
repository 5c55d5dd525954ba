#include "core/ai/chasers/chasers.h"

#include "core/ai/chasers/spawn_places.h"
#include "core/ai/toolkit/profile_overrides.h"
#include "core/ai/toolkit/spawn_places.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep::chasers {
namespace {

bool is_unknown_gang(std::span<const Gang> gangs, const Name& name) {
  return name != Name{} && find_gang(gangs, name) == nullptr;
}

/// Returns whether a chaser has the profile and the gang that a command names, if it names any.
template <class Command>
bool is_meant_by(const Command& command, const SpawnedChaser& chaser) {
  return command.profile.value_or(chaser.preset) == chaser.preset &&
         (command.gang == Name{} || command.gang == chaser.gang);
}

/// Sets a chaser's traits, and gives it those of its profile's weapons that are not in `carried`.
void equip(const Chaser& mind, const ChaserProfile& profile, CommandQueue& commands,
           std::optional<std::uint16_t> rounds = {}, const Inventory& carried = {}) {
  commands.push(
      SetTraits{mind.id, profile.health, to_ticks(profile.down), profile.falls_on_any_hit});
  const auto give = [&](Item item) {
    if (std::ranges::find(carried, item, &ItemStack::item) == carried.end()) {
      commands.push(Give{mind.id, item, rounds.value_or(Give::full_stack)});
    }
  };
  if (profile.fires) {
    give(mind.weapon);
  }
  if (profile.shoots_from_car && !(profile.fires && mind.weapon == Item::pistol)) {
    give(Item::pistol);
  }
}

std::optional<Routine> routine_of(const SpawnChaser& command, const Placement& place) {
  Routine routine{place, command.route, read_schedule(command.schedule, command.hours, {})};
  routine.by_car = command.vehicle.has_value();
  return routine.patrol.empty() && routine.schedule.empty() ? std::nullopt
                                                            : std::optional(std::move(routine));
}

}  // namespace

void ChaserDirector::check_setup(const Setup& setup) { check_gangs(setup.gangs); }

void ChaserDirector::check_in_setup(const SpawnChaser& command, const Setup& setup,
                                    const std::string& path) {
  if (command.gang != Name{}) {
    check_gang_name(setup.gangs, command.gang, path + ".gang");
  }
}

ChaserDirector::ChaserDirector(const DirectorServices& services, const Setup& setup,
                               const Tuning& tuning)
    : nav_(services.nav),
      clock_(services.clock),
      tuning_(tuning.chase),
      routine_tuning_(services.tuning.rounds),
      gangs_(setup.gangs),
      presets_(tuning.chasers),
      seed_(services.seed) {}

void ChaserDirector::prepare(const SpawnChaser& /*command*/, const TickContext& tick) {
  constexpr std::size_t min_buildings = 100;  // with fewer, building the grid on demand is cheap
  constexpr std::size_t max_areas = 8;
  constexpr float radius = 75.0F;  // cells
  const Sim& sim = nav_.sim;
  const Level& level = sim.world().level;
  if (std::exchange(is_prepared_, true) || level.buildings.size() < min_buildings) {
    return;
  }
  std::size_t areas = 0;
  for (const Character& each : sim.state().characters) {
    const bool is_player = std::ranges::count(tick.players, each.id, &PlayerBody::body) > 0;
    if ((is_player || describe(each.id)) && areas++ < max_areas) {
      nav_.planner.warm(sim.pose_of(each.id)->position, radius * level.nav_cell);
    }
  }
}

ChaserProfile ChaserDirector::profile_of(const SpawnedChaser& chaser) const {
  ChaserProfile profile = with_overrides(presets_[chaser.preset], chaser.tweaks);
  profile.goes_home.value = profile.goes_home && !chaser.rounds;
  return profile;
}

std::optional<Placement> ChaserDirector::spawn_place(const SpawnChaser& command, EntityId target,
                                                     const CommandQueue& queued) const {
  if (command.at) {
    return Placement{*command.at, command.y, from_degrees(command.heading)};
  }
  const Pose there = *nav_.sim.pose_of(target);
  return command.vehicle ? spawn_place_for_car(nav_.sim, there, tuning_.spawn_car_behind,
                                               *command.vehicle, queued)
                         : spawn_place_on_foot(nav_.sim, there, tuning_.spawn_behind);
}

Name ChaserDirector::execute(const SpawnChaser& command, const TickContext& tick) {
  const Sim& sim = nav_.sim;
  const EntityId target = tick.body_of(command.player);
  const Gang* gang = find_gang(gangs_, command.gang);
  if (is_unknown_gang(gangs_, command.gang)) {
    return "no_such_gang";
  }
  if (!command.at && target == EntityId::none) {
    return "no_such_player";
  }
  const std::optional<Placement> place = spawn_place(command, target, tick.commands);
  if (!place || all().size() >= max_chasers) {
    return place ? "too_many_chasers" : "no_room";
  }
  const Refusal refusal = command.vehicle ? sim.check(*command.vehicle, *place, {})
                                          : sim.check(Species::person, place->feet());
  if (refusal != Refusal::none) {
    return label_of(refusal);
  }
  const std::optional<Routine> routine = routine_of(command, *place);
  if (const Name why = routine ? validate_routine(*routine, {}, sim) : Name{}; why != Name{}) {
    return why;
  }
  if (!state) {
    state = ChasersState{Random::stream(seed_, "chasers")};
  }
  const Gang base = gang != nullptr ? *gang : Gang{.profile = ChaserPreset::pursuit};
  const ChaserPreset preset = command.profile.value_or(base.profile);
  ChaserOverrides tweaks = base.tune;
  merge_overrides(tweaks, command.tune);
  const ChaserProfile profile = with_overrides(presets_[preset], tweaks);
  const EntityId car =
      command.vehicle ? tick.commands.spawn(*command.vehicle, *place, false).id : EntityId{};
  const std::int32_t crew =
      command.vehicle ? std::min(profile.crew.value, sim.spec(*command.vehicle).seats.value) : 1;
  for (std::int32_t member = 0; member < crew; ++member) {
    const Chaser mind{
        .id = tick.commands.spawn(SpawnCharacter{.place = *place, .vehicle = car}),
        .weapon = command.weapon.value_or(base.weapon.value_or(preset_weapon(preset))),
        .home = *place,
        .assigned = target,
        .side = state->sent++ % 2 == 0 ? 1.0F : -1.0F};
    equip(mind, profile, tick.commands, command.rounds);
    tick.commands.push(SetHealth{mind.id});
    state->chasers.push_back({mind.id, preset, tweaks, mind, routine, command.gang});
  }
  report_clamped_overrides(presets_[preset], tweaks, state->chasers.back().id, tick.ai_events);
  return {};
}

Name ChaserDirector::execute(const TuneChasers& command, const TickContext& tick) {
  if (is_unknown_gang(gangs_, command.gang)) {
    return "no_such_gang";
  }
  for (SpawnedChaser& each : all()) {
    if (is_meant_by(command, each)) {
      merge_overrides(each.tweaks, command.tune);
      const Character* body = nav_.sim.character(each.id);  // null if it was spawned this tick
      equip(each.mind, profile_of(each), tick.commands, {},
            body != nullptr ? body->pockets : Inventory{});
    }
  }
  report_clamped_overrides(presets_[command.profile.value_or(ChaserPreset::pursuit)], command.tune,
                           {}, tick.ai_events);
  return {};
}

Name ChaserDirector::execute(const ClearChasers& command, const TickContext& tick) {
  if (is_unknown_gang(gangs_, command.gang)) {
    return "no_such_gang";
  }
  const Sim& sim = nav_.sim;
  std::vector<EntityId> cars;
  for (const SpawnedChaser& each : all()) {
    if (is_meant_by(command, each)) {
      tick.commands.push(Despawn{each.id});
      if (const Character* body = sim.character(each.id); body != nullptr && body->is_driving()) {
        cars.push_back(body->vehicle);
      }
    }
  }
  for (const EntityId car : cars) {
    if (std::ranges::all_of(occupants_of(sim, *sim.vehicle(car)),
                            [&](EntityId each) { return describe(each).has_value(); })) {
      tick.commands.push(Despawn{car});
    }
  }
  return {};
}

void ChaserDirector::decide(const TickContext& tick) {
  const Sim& sim = nav_.sim;
  allies_of_.reset();
  for (SpawnedChaser& each : all()) {
    const Character* body = sim.character(each.id);
    if (body != nullptr && each.rounds) {
      update_schedule(*each.rounds, *body, each.mind.mode.is(ChaserMode::idle),
                      clock_.minute_of_day(sim.tick()), sim, tick.commands);
    }
    if (body == nullptr || body->is_indoors() || body->condition == Condition::asleep) {
      continue;
    }
    if (body->is_dead()) {
      respawn_or_remove(each, *body, tick.commands);
    } else {
      tick.inputs.push_back({each.id, run(each, *body, tick.players)});
    }
  }
}

Input ChaserDirector::run(SpawnedChaser& chaser, const Character& body,
                          std::span<const PlayerBody> players) {
  const Sim& sim = nav_.sim;
  Chaser& mind = chaser.mind;
  list_sides(chaser, players);
  // A gang's member does not stand over a body: it turns to the next target, or goes home.
  if (const Character* target = mind.last_seen ? sim.character(mind.last_seen->who) : nullptr;
      chaser.gang != Name{} && target != nullptr && target->is_dead()) {
    mind.last_seen.reset();
  }
  const ChaserProfile profile = profile_of(chaser);
  const ChaserContext context{nav_,     tuning_, profile,      body, *sim.pose_of(body.id),
                              targets_, allies_, state->random};
  const bool was_called = mind.last_seen && mind.last_seen->when == sim.tick();
  Input input = think(mind, context);
  if (!was_called) {
    call_gang(chaser);
  }
  if (chaser.rounds && mind.mode.is(ChaserMode::idle) && body.is_up()) {
    if (body.foot) {
      return follow_routine(*chaser.rounds, mind.walk, body, routine_tuning_, nav_);
    }
    if (chaser.rounds->by_car && body.is_driving() && !mind.leaving) {
      return drive_routine(*chaser.rounds, mind.drive, *sim.vehicle(body.vehicle), routine_tuning_,
                           nav_);
    }
    if (within(context.pose.velocity, {}, sim.tuning().seats.crawl)) {
      return {.action = Action::get_out};
    }
  }
  return input;
}

void ChaserDirector::respawn_or_remove(SpawnedChaser& chaser, const Character& body,
                                       CommandQueue& commands) const {
  const ChaserProfile profile = profile_of(chaser);
  const Tick dead_for = body.dead_for(nav_.sim.tick());
  if (!profile.respawns) {
    if (dead_for >= to_ticks(tuning_.corpse)) {
      commands.push(Despawn{chaser.id});
    }
    return;
  }
  Chaser& mind = chaser.mind;
  if (const auto place = dead_for >= to_ticks(tuning_.respawn)
                             ? free_placement_near(nav_.sim, mind.home)
                             : std::nullopt) {
    mind = {mind.id, mind.weapon, mind.home, mind.assigned, mind.side};
    commands.push(Place{mind.id, *place});
    commands.push(SetHealth{mind.id});
    equip(mind, profile, commands);
  }
}

// GCOVR_EXCL_START: refuses a damaged snapshot
void ChaserDirector::check_restored() {
  const auto is_valid = [](const SpawnedChaser& each) {
    return each.mind.id == each.id && (!each.rounds || each.rounds->is_valid());
  };
  if (state && !are_valid(state->chasers, nav_.sim, is_valid)) {
    throw Error("the snapshot's chasers do not fit its characters or their schedules");
  }
}
// GCOVR_EXCL_STOP

std::optional<EntityLabel> ChaserDirector::describe(EntityId body) const {
  const std::span<const SpawnedChaser> chasers = all();
  const SpawnedChaser* found = find_by_id(chasers, body);
  return found != nullptr
             ? std::optional(EntityLabel{
                   "chaser", found->gang != Name{} ? found->gang : Name{label_of(found->preset)},
                   label_of(found->mind.mode.current)})
             : std::nullopt;
}

void ChaserDirector::add_counters(std::vector<HudCounter>& counters) const {
  if (!all().empty()) {
    counters.push_back({"chasers", {}, static_cast<double>(all().size())});
  }
  for (const SpawnedChaser& each : all()) {
    const Character& body = *nav_.sim.character(each.id);
    if (each.rounds && each.rounds->hour) {
      counters.push_back({"hour", each.id, *each.rounds->hour + 1.0});
    }
    if (const ChaserProfile profile = profile_of(each);
        !profile.tracks && body.is_up() && (body.foot || body.is_driving())) {
      counters.push_back({"sight", body.observed_id(), profile.sight});
      counters.push_back({"sight_angle", body.observed_id(), profile.cone});
    }
  }
}

void ChaserDirector::add_names(ObservedNames& names, const Setup& setup) {
  for (const Gang& gang : setup.gangs) {
    names.roles.add({gang.name.view()});
  }
  names.events.add({"clamped"});
  names.details.add(
      {"a_goal_is_in_a_building", "no_room", "no_such_gang", "no_such_player", "too_many_chasers"});
  names.details.add_all(ChaserOverrides::field_names);
  names.kinds.add({"chaser"});
  names.roles.add_enums<ChaserPreset>();
  names.modes.add_enums<ChaserMode>();
  names.counters.add({"chasers", "hour", "sight", "sight_angle"});
}

}  // namespace lockstep::chasers
