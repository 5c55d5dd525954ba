#include "core/ai/alife/alife.h"

#include "core/ai/alife/brain/cover.h"
#include "core/ai/alife/brain/morale.h"
#include "core/ai/alife/brain/think.h"
#include "core/ai/alife/squads.h"
#include "core/ai/alife/validation.h"
#include "core/ai/toolkit/spawn_places.h"
#include "core/base/text.h"

namespace lockstep::alife {
namespace {

constexpr std::uint32_t max_plan_nodes = 2048;
constexpr std::size_t max_actions = 64;

}  // namespace

void AlifeDirector::check_setup(const Setup& setup) {
  const Factions factions(setup.factions);  // it throws for a bad table
  check_range(static_cast<double>(setup.soldiers.size()), 0.0, max_fighters, "soldiers");
  check_range(static_cast<double>(setup.monsters.size()), 0.0, max_fighters, "monsters");
}

void AlifeDirector::check_in_setup(const SpawnSoldier& command, const Setup& setup,
                                   const std::string& path) {
  check_fighter(command, Factions(setup.factions), setup.playbook, path);
}

void AlifeDirector::check_in_setup(const SpawnMonster& command, const Setup& setup,
                                   const std::string& path) {
  check_fighter(command, Factions(setup.factions), setup.playbook, path);
}

void AlifeDirector::check_in_setup(const ForceState& command, const Setup& setup,
                                   const std::string& path) {
  check_forced_state(command, setup.playbook, path);
}

AlifeDirector::AlifeDirector(const DirectorServices& services, const Setup& setup,
                             const Tuning& tuning)
    : nav_(services.nav),
      clock_(services.clock),
      routine_tuning_(services.tuning.rounds),
      tuning_(tuning.alife),
      playbook_(setup.playbook),
      factions_(setup.factions),
      seed_(services.seed),
      astar_(max_plan_nodes) {
  // GCOVR_EXCL_START: refuses a bad playbook
  ensure(playbook_.actions.size() <= max_actions && !playbook_.goals.empty(),
         "a playbook has a goal, and 64 actions at most");
  // GCOVR_EXCL_STOP
  for (const NoGoZone& zone : nav_.sim.world().level.no_go) {
    const float radius = zone.radius + tuning_.pace.zone_margin;
    zones_.push_back({zone.at, radius});
    elite_zones_.push_back({zone.at, zone.hazard ? radius + tuning_.goap.anomaly : radius});
  }
}

void AlifeDirector::decide(const TickContext& tick) {
  if (!state) {
    return;
  }
  const AlifeContext shared{nav_,      tuning_, routine_tuning_, playbook_,
                            factions_, zones_,  elite_zones_,    tick.players,
                            *state,    astar_,  tick.ai_events};
  apply_sim_events(shared);
  update_squads(shared);
  expire_locks(shared);
  for (Fighter& each : state->fighters) {
    const Character* body = nav_.sim.character(each.id);
    if (body != nullptr && each.rounds) {
      update_schedule(*each.rounds, *body, each.state == Name{"patrol"},
                      clock_.minute_of_day(nav_.sim.tick()), nav_.sim, tick.commands);
    }
    if (body == nullptr || !body->foot) {
      continue;
    }
    const FighterContext context{each, *body, shared};
    each.online = nearest_distance(tick.watchers, context.here()) <= tuning_.senses.online;
    if (body->is_dead()) {
      enter_state(context, "dead");
    } else if (each.online && body->is_up()) {
      tick.inputs.push_back({each.id, think(context)});
    }
  }
}

void AlifeDirector::post_step() {
  if (!state) {
    return;
  }
  std::erase_if(state->locks, [](const CoverLock& each) { return each.owner == EntityId::none; });
  if (state->fighters.empty()) {
    state.reset();
  }
}

// GCOVR_EXCL_START: refuses a damaged snapshot
bool AlifeDirector::is_valid(const Fighter& fighter) const {
  const StateSet& states = playbook_.states_of(fighter.is.breed);
  const auto is_action = [&](std::uint8_t step) { return step < playbook_.actions.size(); };
  return find_named(states, fighter.state) != nullptr &&
         fighter.is.faction < factions_.all().size() &&
         (!fighter.is.squad || *fighter.is.squad < state->squads.size()) &&
         (!fighter.is.cover || *fighter.is.cover < playbook_.evaluators.size()) &&
         (!fighter.stint.shelter || !fighter.stint.shelter->point ||
          *fighter.stint.shelter->point < nav_.sim.world().level.cover.size()) &&
         (!fighter.rounds || fighter.rounds->is_valid()) &&
         (!fighter.agenda || std::ranges::all_of(fighter.agenda->steps, is_action));
}

void AlifeDirector::check_restored() {
  if (state &&
      !are_valid(state->fighters, nav_.sim, [&](const Fighter& each) { return is_valid(each); })) {
    throw Error(
        "the snapshot's soldiers and monsters do not fit its characters, level or playbook");
  }
}
// GCOVR_EXCL_STOP

std::optional<EntityLabel> AlifeDirector::describe(EntityId body) const {
  const Fighter* fighter = state ? find_by_id(state->fighters, body) : nullptr;
  if (fighter == nullptr) {
    return std::nullopt;
  }
  const Name mode = fighter->online ? fighter->state : "offline";
  return fighter->is.breed
             ? EntityLabel{"monster", label_of(*fighter->is.breed), mode}
             : EntityLabel{"soldier", factions_.all()[fighter->is.faction].name, mode};
}

void AlifeDirector::add_counters(std::vector<HudCounter>& counters) const {
  if (!state) {
    return;
  }
  for (const Fighter& each : state->fighters) {
    const Character& body = *nav_.sim.character(each.id);
    const auto read_percent = [&](Name name, float level) {
      if (const float percent = std::trunc(100.0F * level); percent != 0.0F) {
        counters.push_back({name, each.id, percent});
      }
    };
    if (body.is_dead()) {
      continue;
    }
    add_hour_counter(each.rounds, each.id, counters);
    read_percent("morale", each.morale);
    read_percent("suspicion", each.suspicion.level);
    for_each_field(each.conditions, read_percent);
    if (body.held() != Item::fists) {
      counters.push_back(
          {label_of(body.held()), each.id, static_cast<double>(body.pockets[body.slot].rounds)});
    }
  }
}

void AlifeDirector::add_names(ObservedNames& names, const Setup& setup) {
  const auto add_rows = [](NameSet& set, const auto&... tables) {
    (std::ranges::for_each(tables, [&](const auto& row) { set.add({row.name.view()}); }), ...);
  };
  const Playbook& book = setup.playbook;
  const Factions factions(setup.factions);
  names.events.add({"action", "action_ended", "cover", "intel_stale", "lock_expired", "order",
                    "peek", "plan", "planning_stopped", "staggered", "state"});
  names.details.add({"a_goal_is_in_a_building", "not_one_of_its_states", "too_many_fighters"});
  names.details.add_enums<PeekPhase, SquadOrder>();
  add_rows(names.details, book.human, book.monster, book.ability, book.evaluators, book.goals,
           book.actions);
  names.kinds.add({"monster", "soldier"});
  names.roles.add_enums<Breed>();
  add_rows(names.roles, factions.all());
  names.modes.add({"offline"});
  add_rows(names.modes, book.human, book.monster, book.ability);
  names.counters.add({"hour", "morale", "suspicion"});
  names.counters.add_all(Conditions::field_names);
  names.counters.add_enums<Item>();
}

}  // namespace lockstep::alife
