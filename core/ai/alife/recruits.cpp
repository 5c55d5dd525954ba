// The commands that bring fighters out, and that force their states.

#include "core/ai/alife/alife.h"
#include "core/ai/alife/arms.h"
#include "core/ai/alife/checks.h"
#include "core/ai/alife/states.h"
#include "core/base/trig.h"

namespace lockstep {
namespace {

constexpr Species body_for(const SpawnSoldier& /*order*/) { return Species::person; }
constexpr Species body_for(const SpawnMonster& /*order*/) { return Species::monster; }

}  // namespace

template <class Order>
Name Alife::refusal_of(const Order& order) const {
  try {
    check_fighter(order, factions_, playbook_, {});
  } catch (const Error&) {
    return label_of(Refusal::out_of_range);
  }
  if (const Refusal refusal = nav_.sim.check(body_for(order), {order.at, order.y});
      refusal != Refusal::none) {
    return label_of(refusal);
  }
  return state && state->fighters.size() >= most_fighters ? "too_many_fighters" : Name{};
}

template <class Order>
Fighter& Alife::enlist(const Order& order, std::optional<Breed> breed, const TickContext& context) {
  if (!state) {
    state = AlifeState{Random::stream(seed_, "alife")};
  }
  const Placement place{order.at, order.y, from_degrees(order.heading)};
  const bool is_tough = order.health > nav_.sim.spec(body_for(order)).health.value;
  const EntityId id = context.commands.spawn(
      SpawnCharacter{.species = body_for(order),
                     .place = place,
                     .traits = {.max_health = is_tough ? order.health : std::nullopt,
                                .ability = breed ? act::ability_of(*breed) : Ability::none}});
  if (order.health || order.state == Name{"dead"}) {
    context.commands.push(SetHealth{id, order.state == Name{"dead"} ? 0.0F : *order.health});
  }
  Fighter& fighter = state->fighters.emplace_back(Fighter{
      .id = id,
      .is = {.breed = breed, .faction = factions_.number_of(order.faction), .route = order.route},
      .state = order.state,
      .stint = {.since = nav_.sim.tick()},
      .morale = order.morale,
      .conditions = order.conditions,
      .suspicion = {.place = {order.at + direction_of(place.heading), order.y}}});
  for (const Habit habit : order.habits) {
    fighter.is.habits |= static_cast<std::uint8_t>(1U << index_of(habit));
  }
  if (order.squad != Name{}) {
    const auto known = std::ranges::find_if(state->squads, [&](const Squad& each) {
      return each.name == order.squad && each.faction == fighter.is.faction;
    });
    fighter.is.squad = static_cast<std::uint32_t>(known - state->squads.begin());
    if (known == state->squads.end()) {
      state->squads.push_back({order.squad, fighter.is.faction});
    }
  }
  return fighter;
}

Name Alife::execute(const SpawnSoldier& order, const TickContext& context) {
  if (const Name refusal = refusal_of(order); refusal != Name{}) {
    return refusal;
  }
  Fighter& soldier = enlist(order, std::nullopt, context);
  soldier.is.rank = order.rank;
  if (const CoverEvaluator* evaluator = find_named(playbook_.evaluators, order.cover)) {
    soldier.is.cover = static_cast<std::uint8_t>(evaluator - playbook_.evaluators.data());
  }
  if (order.rank >= tuning_.goap.elite_rank) {
    soldier.agenda.emplace();
  }
  const Item preferred = factions_.all()[soldier.is.faction].prefers;
  for (const ItemStack& stack :
       order.loadout.value_or(loadout_of(order.rank, preferred, tuning_.combat))) {
    context.commands.push(Give{soldier.id, stack.item, stack.rounds});
  }
  return {};
}

Name Alife::execute(const SpawnMonster& order, const TickContext& context) {
  const Name refusal = refusal_of(order);
  if (refusal == Name{}) {
    enlist(order, order.species, context);
  }
  return refusal;
}

Name Alife::execute(const ForceState& order, const TickContext& context) {
  Fighter* fighter = state ? find_by_id(state->fighters, order.id) : nullptr;
  if (fighter == nullptr) {
    return label_of(Refusal::no_such_entity);
  }
  if (find_named(playbook_.states_of(fighter->is.breed), order.state) == nullptr) {
    return "not_one_of_its_states";
  }
  if (order.state == Name{"dead"}) {
    context.commands.push(SetHealth{order.id, 0.0F});
  } else {
    fighter->forced = order.state;
  }
  return {};
}

}  // namespace lockstep
