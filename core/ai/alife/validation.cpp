#include "core/ai/alife/validation.h"

#include "core/ai/toolkit/schedule/schedule.h"
#include "core/base/text.h"
#include "core/world/level/level.h"

namespace lockstep::alife {
namespace {

constexpr double max_rank = 10;
constexpr double max_health = 5000;

// GCOVR_EXCL_START: refuses a bad scenario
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

template <class Command>
void check_common_keys(const Command& command, const Factions& factions, const StateSet& states,
                       const std::string& path) {
  check_place(command.at, path + ".at");
  check_range(command.y, -level_extent, level_extent, path + ".y");
  check_range(command.heading, -360.0, 360.0, path + ".heading");
  check_listed("faction", command.faction, factions.all(), path + ".faction");
  check_listed("state", command.state, states, path + ".state");
  check_routine(command.route, command.schedule, command.hours, path);
  for (const Habit habit : command.habits) {
    if (find_named(states, label_of(habit)) == nullptr) {
      throw FieldError(path + ".habits", std::string(name_of(habit)) +
                                             " is not a habit that this kind of fighter can have");
    }
  }
  check_range(command.health.value_or(0.0F), 0.0, max_health, path + ".health");
  check_range(command.morale, -1.0, 1.0, path + ".morale");
  for_each_field(command.conditions, [&](std::string_view name, float level) {
    check_range(level, 0.0, 1.0, path + ".conditions." + std::string(name));
  });
}

}  // namespace

void check_fighter(const SpawnSoldier& command, const Factions& factions, const Playbook& playbook,
                   const std::string& path) {
  check_common_keys(command, factions, playbook.human, path);
  check_range(command.rank, 1.0, max_rank, path + ".rank");
  if (command.loadout && command.loadout->size() > Inventory::max_size()) {
    throw FieldError(path + ".loadout", "a loadout holds six items at most");
  }
  if (command.cover != Name{}) {
    check_listed("cover evaluator", command.cover, playbook.evaluators, path + ".cover");
  }
}

void check_fighter(const SpawnMonster& command, const Factions& factions, const Playbook& playbook,
                   const std::string& path) {
  check_common_keys(command, factions, playbook.states_of(command.species), path);
}

void check_forced_state(const ForceState& command, const Playbook& playbook,
                        const std::string& path) {
  StateSet all = playbook.human;
  all.insert(all.end(), playbook.monster.begin(), playbook.monster.end());
  all.insert(all.end(), playbook.ability.begin(), playbook.ability.end());
  check_listed("state", command.state, all, path + ".state");
}
// GCOVR_EXCL_STOP

}  // namespace lockstep::alife
