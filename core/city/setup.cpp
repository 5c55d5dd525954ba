#include "core/city/setup.h"

#include "core/ai/alife/checks.h"
#include "core/ai/police/tuning.h"
#include "core/base/count_limit.h"
#include "core/base/text.h"
#include "core/contract/validate_document.h"
#include "core/contract/value.h"

namespace lockstep {
namespace {

constexpr double most_players = 255;
constexpr std::size_t most_viewers = 1000;
constexpr std::size_t most_actors = 1000;

void check_list_lengths(const CitySetup& setup) {
  check_count(setup.viewers.size(), most_viewers, "viewers");
  check_count(setup.vehicles.size(), max_list_size, "vehicles");
  check_count(setup.dummies.size(), max_list_size, "dummies");
  check_count(setup.actors.size(), most_actors, "actors");
  check_count(setup.pedestrians.size(), most_people, "pedestrians");
  check_count(setup.strays.size(), most_people, "strays");
  check_count(setup.commands.size(), max_list_size, "commands");
}

void check_script(const std::vector<ScriptStep>& script, const std::string& path) {
  for (std::size_t index = 0; index < script.size(); ++index) {
    const ScriptStep& step = script[index];
    const std::string step_path = item_path(path, index);
    check_range(step.at, 0.0, max_seconds, step_path + ".at");
    if (index > 0 && step.at <= script[index - 1].at) {
      throw FieldError(step_path + ".at", "each step must come later than the one before it");
    }
    check_range(step.throttle, -1.0, 1.0, step_path + ".throttle");
    check_range(step.steer, -1.0, 1.0, step_path + ".steer");
    check_range(step.speed, 0.5, 100.0, step_path + ".speed");
    check_range(step.aim.value_or(0.0F), -360.0, 360.0, step_path + ".aim");
    if (!step.route.empty() && (step.throttle != 0.0F || step.steer != 0.0F)) {
      throw FieldError(step_path,
                       "a step follows a 'route' or holds 'throttle' and 'steer', not both");
    }
    for (std::size_t place = 0; place < step.route.size(); ++place) {
      check_place(step.route[place], item_path(step_path + ".route", place));
    }
  }
}

void check_fighters(const CitySetup& setup, const Playbook& playbook) {
  const Factions factions(setup.factions);
  const auto check_all = [&](const auto& orders, const std::string& key) {
    check_range(static_cast<double>(orders.size()), 0.0, most_fighters, key);
    for (std::size_t index = 0; index < orders.size(); ++index) {
      check_fighter(orders[index], factions, playbook, item_path(key, index));
    }
  };
  check_all(setup.soldiers, "soldiers");
  check_all(setup.monsters, "monsters");
  for (std::size_t index = 0; index < setup.commands.size(); ++index) {
    const CityCommand& command = setup.commands[index].do_;
    const std::string path = item_path("commands", index) + ".do";
    if (const auto* soldier = std::get_if<SpawnSoldier>(&command)) {
      check_fighter(*soldier, factions, playbook, path + ".spawn_soldier");
    } else if (const auto* monster = std::get_if<SpawnMonster>(&command)) {
      check_fighter(*monster, factions, playbook, path + ".spawn_monster");
    } else if (const auto* forced = std::get_if<ForceState>(&command)) {
      check_forced(*forced, playbook, path + ".force_state");
    }
  }
}

}  // namespace

void check_command(const CityCommand& command, const std::string& path) {
  if (const auto* traffic = std::get_if<SetTraffic>(&command)) {
    check_range(traffic->cars, 0.0, most_cars, path + ".set_traffic.cars");
  }
  if (const auto* teleport = std::get_if<Teleport>(&command);
      teleport != nullptr && teleport->at.has_value() != teleport->road.empty()) {
    throw FieldError(path + ".teleport", "give either 'at' or 'road'");
  }
  if (const auto* health = std::get_if<SetMaxHealth>(&command)) {
    check_range(health->health, SetMaxHealth::least, SetMaxHealth::most,
                path + ".max_health.health");
  }
  if (const auto* crowd = std::get_if<SetCrowd>(&command)) {
    check_range(crowd->people, 0.0, most_people, path + ".set_crowd.people");
  }
  if (const auto* clock = std::get_if<SetClock>(&command)) {
    check_clock(*clock, path + ".set_clock");
  }
  if (const auto* actor = std::get_if<SpawnActor>(&command)) {
    check_actor(*actor, path + ".spawn_actor");
  }
  if (const auto* chaser = std::get_if<SpawnChaser>(&command)) {
    check_chaser(*chaser, path + ".spawn_chaser");
  }
  if (const auto* wanted = std::get_if<SetWanted>(&command)) {
    check_range(wanted->stars, 0.0, most_stars, path + ".set_wanted.stars");
  }
  if (const auto* sentry = std::get_if<SpawnSentry>(&command)) {
    check_sentries(*sentry, path + ".spawn_sentry");
  }
  if (const auto* guards = std::get_if<SpawnGuards>(&command)) {
    check_sentries(*guards, path + ".spawn_guards");
  }
  std::visit(
      [&](const auto& each) {
        if constexpr (requires { check_bots(each, path); }) {
          check_bots(each, field_path(path, each.tag));
        }
      },
      command);
  if (const auto* signal = std::get_if<SwitchSignal>(&command)) {
    check_range(signal->seconds.value_or(0.0F), 0.0, max_seconds, path + ".switch_signal.seconds");
  }
}

void check_setup(const CitySetup& setup, const Playbook& playbook) {
  check_list_lengths(setup);
  check_level(setup.level, "level");
  check_fighters(setup, playbook);
  check_range(setup.traffic.cars, 0.0, most_cars, "traffic.cars");
  check_range(setup.crowd.people, 0.0, most_people, "crowd.people");
  check_clock(setup.clock.value_or(SetClock{}), "clock");
  for (std::size_t index = 0; index < setup.actors.size(); ++index) {
    check_actor(setup.actors[index], item_path("actors", index));
  }
  for (std::size_t index = 0; index < setup.chasers.size(); ++index) {
    check_chaser(setup.chasers[index], item_path("chasers", index));
  }
  check_range(static_cast<double>(setup.sentries.size()), 0.0, most_sentries, "sentries");
  for (std::size_t index = 0; index < setup.sentries.size(); ++index) {
    check_sentries(setup.sentries[index], item_path("sentries", index));
  }
  for (std::size_t index = 0; index < setup.bots.size(); ++index) {
    check_bots(setup.bots[index], item_path("bots", index));
  }
  if (setup.seats) {
    check_bots(*setup.seats, "seats");
  }
  if (setup.tag) {
    check_bots(*setup.tag, "tag");
  }

  check_range(static_cast<double>(setup.players.size()), 0.0, most_players, "players");
  for (std::size_t index = 0; index < setup.players.size(); ++index) {
    check_script(setup.players[index].script, item_path("players", index) + ".script");
  }
  for (std::size_t index = 0; index < setup.viewers.size(); ++index) {
    check_place(setup.viewers[index], item_path("viewers", index));
  }
  for (std::size_t index = 0; index < setup.commands.size(); ++index) {
    const std::string path = item_path("commands", index);
    check_range(setup.commands[index].at, 0.0, max_seconds, path + ".at");
    check_command(setup.commands[index].do_, path + ".do");
  }
  // Last, since the ranges above tell more.
  validate_numbers(type_of<CitySetup>(), pack(setup), largest_number, {});
}

}  // namespace lockstep
