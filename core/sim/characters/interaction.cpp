#include "core/sim/characters/interaction.h"

#include "core/base/trig.h"
#include "core/sim/combat/damage.h"

namespace lockstep {
namespace {

bool is_valid_target(const Sim& sim, const Character& body, const Character& other, Action action) {
  switch (action) {
    case Action::search:
      return (other.is_dead() || other.condition == Condition::asleep) && !other.pockets.empty();
    case Action::aid: return !other.is_dead() && other.health < sim.max_health_of(other);
    case Action::wake: return other.condition == Condition::asleep;
    case Action::knock_out:
      return other.is_up() && !other.traits.invincible &&
             std::abs(angle_between(direction_of(other.foot->heading),
                                    other.foot->position - body.foot->position)) <=
                 from_degrees(sim.tuning().foot.behind);
    default: return false;
  }
}

void search(Sim& sim, Character& body, Character& other) {
  Inventory left;
  for (const ItemStack& stack : other.pockets) {
    if (!add_to_inventory(sim, body, stack)) {
      left.push_back(stack);
    }
  }
  sim.emit({SimEventType::searched, body.id, other.foot->position, other.id,
            static_cast<float>(other.pockets.size() - left.size())});
  other.pockets = left;
}

}  // namespace

EntityId find_interaction_target(const Sim& sim, const Character& body, Action action) {
  const float step = sim.tuning().foot.step;
  float best_distance = sim.tuning().foot.hand_reach;
  EntityId nearest{};
  sim.on_foot_near(bounds_around(body.foot->position, best_distance), [&](const Character& other) {
    const float away = distance(body.foot->feet(), other.foot->feet());
    if (other.id != body.id && other.species != Species::dog && away <= best_distance &&
        is_valid_target(sim, body, other, action) &&
        sim.world().walls.trace(body.foot->feet().raised(step), other.foot->feet().raised(step)) >=
            1.0F) {
      best_distance = away;
      nearest = other.id;
    }
  });
  return nearest;
}

bool add_to_inventory(const Sim& sim, Character& body, ItemStack stack) {
  if (stack.item == Item::fists) {
    return true;
  }
  Inventory& pockets = body.pockets;
  ItemStack* slot = std::find_if(pockets.begin(), pockets.end(),
                                 [&](const ItemStack& each) { return each.item == stack.item; });
  if (slot == pockets.end()) {
    if (pockets.size() == Inventory::max_size()) {
      return false;
    }
    pockets.push_back({stack.item});
  }
  slot->rounds = static_cast<std::uint16_t>(
      std::min<std::int32_t>(slot->rounds + stack.rounds, sim.spec(stack.item).stack));
  return true;
}

void handle_interaction(Sim& sim, Character& body, Action action) {
  if (!body.foot || body.species != Species::person || action == Action::aid) {
    return;
  }
  Character* other = sim.character(find_interaction_target(sim, body, action));
  if (other == nullptr) {
    return;
  }
  if (action == Action::search) {
    search(sim, body, *other);
  } else if (action == Action::wake) {
    get_up(sim, *other, body.id);
  } else {
    put_to_sleep(sim, *other, {0.0F, Cause::knockout, body.id});
  }
}

}  // namespace lockstep
