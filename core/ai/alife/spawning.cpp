// Executes the commands that spawn fighters and force their states.

#include "core/ai/alife/alife.h"
#include "core/ai/alife/brain/weapons.h"
#include "core/ai/alife/states/states.h"
#include "core/ai/alife/validation.h"
#include "core/base/trig.h"

namespace lockstep::alife {
namespace {

constexpr Species body_for(const SpawnSoldier& /*order*/) { return Species::person; }
constexpr Species body_for(const SpawnMonster& /*order*/) { return Species::monster; }

}  // namespace

template <class Command>
Name AlifeDirector::validate_spawn(const Command& command) const {
  // GCOVR_EXCL_START: refuses a command with keys out of range
  try {
    check_fighter(command, factions_, playbook_, {});
  } catch (const Error&) {
    return label_of(Refusal::out_of_range);
  }
  // GCOVR_EXCL_STOP
  if (const Refusal refusal = nav_.sim.check(body_for(command), {command.at, command.y});
      refusal != Refusal::none) {
    return label_of(refusal);
  }
  return state && state->fighters.size() >= max_fighters
             ? "too_many_fighters"
             : validate_routine(scheduled_routine(command, {command.at, command.y}), nav_.sim);
}

template <class Command>
Fighter& AlifeDirector::spawn_fighter(const Command& command, std::optional<Breed> breed,
                                      const TickContext& tick) {
  if (!state) {
    state = AlifeState{Random::stream(seed_, "alife")};
  }
  const Placement place{command.at, command.y, from_degrees(command.heading)};
  const bool is_tough = command.health > nav_.sim.spec(body_for(command)).health.value;
  const EntityId id = tick.commands.spawn(
      SpawnCharacter{.species = body_for(command),
                     .place = place,
                     .traits = {.max_health = is_tough ? command.health : std::nullopt,
                                .ability = breed ? states::ability_of(*breed) : Ability::none}});
  if (command.health || command.state == Name{"dead"}) {
    tick.commands.push(SetHealth{id, command.state == Name{"dead"} ? 0.0F : *command.health});
  }
  Fighter& fighter = state->fighters.emplace_back(
      Fighter{.id = id,
              .is = {.breed = breed,
                     .faction = factions_.number_of(command.faction),
                     .route = command.route},
              .state = command.state,
              .stint = {.since = nav_.sim.tick()},
              .morale = command.morale,
              .conditions = command.conditions,
              .suspicion = {.place = {command.at + direction_of(place.heading), command.y}}});
  fighter.rounds = scheduled_routine(command, place, command.route);
  for (const Habit habit : command.habits) {
    fighter.is.habits |= static_cast<std::uint8_t>(1U << index_of(habit));
  }
  if (command.squad != Name{}) {
    const auto known = std::ranges::find_if(state->squads, [&](const Squad& each) {
      return each.name == command.squad && each.faction == fighter.is.faction;
    });
    fighter.is.squad = static_cast<std::uint32_t>(known - state->squads.begin());
    if (known == state->squads.end()) {
      state->squads.push_back({command.squad, fighter.is.faction});
    }
  }
  return fighter;
}

Name AlifeDirector::execute(const SpawnSoldier& command, const TickContext& tick) {
  if (const Name refusal = validate_spawn(command); refusal != Name{}) {
    return refusal;
  }
  Fighter& soldier = spawn_fighter(command, std::nullopt, tick);
  soldier.is.rank = command.rank;
  if (const CoverEvaluator* evaluator = find_named(playbook_.evaluators, command.cover)) {
    soldier.is.cover = static_cast<std::uint8_t>(evaluator - playbook_.evaluators.data());
  }
  if (command.rank >= tuning_.goap.elite_rank) {
    soldier.agenda.emplace();
  }
  const Item preferred = factions_.all()[soldier.is.faction].prefers;
  for (const ItemStack& stack :
       command.loadout.value_or(loadout_of(command.rank, preferred, tuning_.combat))) {
    tick.commands.push(Give{soldier.id, stack.item, stack.rounds});
  }
  return {};
}

Name AlifeDirector::execute(const SpawnMonster& command, const TickContext& tick) {
  const Name refusal = validate_spawn(command);
  if (refusal == Name{}) {
    spawn_fighter(command, command.species, tick);
  }
  return refusal;
}

Name AlifeDirector::execute(const ForceState& command, const TickContext& tick) {
  Fighter* fighter = state ? find_by_id(state->fighters, command.id) : nullptr;
  if (fighter == nullptr) {
    return label_of(Refusal::no_such_entity);
  }
  if (find_named(playbook_.states_of(fighter->is.breed), command.state) == nullptr) {
    return "not_one_of_its_states";
  }
  if (command.state == Name{"dead"}) {
    tick.commands.push(SetHealth{command.id, 0.0F});
  } else {
    fighter->forced = command.state;
  }
  return {};
}

}  // namespace lockstep::alife
