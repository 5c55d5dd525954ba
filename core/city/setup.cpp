#include "core/city/setup.h"

#include "core/base/count_limit.h"
#include "core/base/text.h"
#include "core/city/entity_name_checks.h"
#include "core/contract/validate_document.h"

namespace lockstep {

namespace {

constexpr std::size_t max_viewers = 1000;

template <class T>
constexpr bool is_command_list = false;
template <class Item>
constexpr bool is_command_list<std::vector<Item>> = requires {
  Item::tag;
};

template <class Command>
void check_values(const Command& command, const std::string& path) {
  if constexpr (requires { command.name; }) {
    check_entity_name(command.name, field_path(path, "name"));
  }
  if constexpr (std::same_as<Command, SetClock>) {
    check_clock(command, path);
  } else if constexpr (requires { &Command::check; }) {
    command.check(path);
  }
}

/// Checks a command of the scenario itself, which its director may also compare with other keys.
void check_scripted(const CityCommand& command, const CitySetup& setup, const std::string& path) {
  std::visit(
      [&]<class Command>(const Command& each) {
        check_values(each, path);
        using Owner = AllDirectors::OwnerOf<Command>;
        if constexpr (!std::is_void_v<Owner>) {
          Owner::check_in_setup(each, setup, path);
        }
      },
      command);
}

std::string path_with_tag(const std::string& path, const CityCommand& command) {
  return field_path(path, std::visit([](const auto& each) { return each.tag; }, command));
}

}  // namespace

Name name_in(const CityCommand& command) {
  return std::visit(
      [](const auto& each) {
        if constexpr (requires { each.name; }) {
          return each.name;
        } else {
          return Name{};
        }
      },
      command);
}

void for_each_start_command(
    const CitySetup& setup,
    const std::function<void(const CityCommand&, const std::string&)>& visit) {
  for_each_field(setup, [&]<class Member>(std::string_view key, const Member& member) {
    if constexpr (is_command_list<Member>) {
      for (std::size_t index = 0; index < member.size(); ++index) {
        visit(member[index], item_path(key, index));
      }
    }
  });
}

void check_command(const CityCommand& command, const std::string& path) {
  const std::string tagged = path_with_tag(path, command);
  std::visit([&](const auto& each) { check_values(each, tagged); }, command);
}

void check_setup(const CitySetup& setup) {
  check_count(setup.viewers.size(), max_viewers, "viewers");
  check_count(setup.dummies.size(), max_list_size, "dummies");
  check_count(setup.commands.size(), max_list_size, "commands");
  check_level(setup.level, "level");
  check_clock(setup.clock.value_or(SetClock{}), "clock");
  for (std::size_t index = 0; index < setup.viewers.size(); ++index) {
    check_place(setup.viewers[index], item_path("viewers", index));
  }
  for (std::size_t index = 0; index < setup.players.size(); ++index) {
    check_entity_name(setup.players[index].name, item_path("players", index) + ".name");
  }
  for (std::size_t index = 0; index < setup.level.pieces.size(); ++index) {
    check_entity_name(setup.level.pieces[index].name, item_path("level.pieces", index) + ".name");
  }
  AllDirectors::for_each_type([&]<class Each>() { Each::check_setup(setup); });
  for_each_start_command(setup, [&](const CityCommand& command, const std::string& path) {
    check_scripted(command, setup, path);
  });
  for (std::size_t index = 0; index < setup.commands.size(); ++index) {
    const TimedCommand& timed = setup.commands[index];
    const std::string path = item_path("commands", index);
    check_range(timed.at, 0.0, max_seconds, path + ".at");
    check_scripted(timed.do_, setup, path_with_tag(path + ".do", timed.do_));
  }
  // This comes last because the checks above give more specific messages.
  validate_numbers(type_of<CitySetup>(), pack(setup), largest_number, {});
}

}  // namespace lockstep
