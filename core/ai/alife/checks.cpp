#include "core/ai/alife/checks.h"

#include "core/ai/toolkit/schedule/schedule.h"
#include "core/base/text.h"
#include "core/world/level/level.h"

namespace lockstep {
namespace {

constexpr double highest_rank = 10;
constexpr double most_health = 5000;

template <class Entries>
void check_listed(std::string_view what, const Name& name, const Entries& entries,
                  const std::string& path) {
  if (find_named(entries, name) != nullptr) {
    return;
  }
  std::vector<std::string_view> names;
  for (const auto& each : entries) {
    if (std::ranges::find(names, each.name.view()) == names.end()) {
      names.push_back(each.name.view());
    }
  }
  throw FieldError(path, unknown_name(what, name.view(), names));
}

template <class Order>
void check_common_keys(const Order& order, const Factions& factions, const StateSet& states,
                       const std::string& path) {
  check_place(order.at, path + ".at");
  check_range(order.y, -level_extent, level_extent, path + ".y");
  check_range(order.heading, -360.0, 360.0, path + ".heading");
  check_listed("faction", order.faction, factions.all(), path + ".faction");
  check_listed("state", order.state, states, path + ".state");
  check_places(order.route, 0.0, path + ".route");
  for (const Habit habit : order.habits) {
    if (find_named(states, label_of(habit)) == nullptr) {
      throw FieldError(path + ".habits", std::string(name_of(habit)) + " is not for its kind");
    }
  }
  check_range(order.health.value_or(0.0F), 0.0, most_health, path + ".health");
  check_range(order.morale, -1.0, 1.0, path + ".morale");
  for_each_field(order.conditions, [&](std::string_view name, float level) {
    check_range(level, 0.0, 1.0, path + ".conditions." + std::string(name));
  });
}

}  // namespace

void check_fighter(const SpawnSoldier& order, const Factions& factions, const Playbook& playbook,
                   const std::string& path) {
  check_common_keys(order, factions, playbook.human, path);
  check_range(order.rank, 1.0, highest_rank, path + ".rank");
  if (order.loadout && order.loadout->size() > Inventory::max_size()) {
    throw FieldError(path + ".loadout", "pockets have six slots");
  }
  if (order.cover != Name{}) {
    check_listed("cover evaluator", order.cover, playbook.evaluators, path + ".cover");
  }
}

void check_fighter(const SpawnMonster& order, const Factions& factions, const Playbook& playbook,
                   const std::string& path) {
  check_common_keys(order, factions, playbook.states_of(order.species), path);
}

void check_forced(const ForceState& order, const Playbook& playbook, const std::string& path) {
  StateSet all = playbook.human;
  all.insert(all.end(), playbook.monster.begin(), playbook.monster.end());
  all.insert(all.end(), playbook.ability.begin(), playbook.ability.end());
  check_listed("state", order.state, all, path + ".state");
}

}  // namespace lockstep
