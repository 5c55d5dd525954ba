#include "core/city/entity_name_checks.h"

#include <map>
#include <set>

#include "core/base/text.h"
#include "core/contract/leaves.h"

namespace lockstep {
namespace {

/// It leaves room in a `Name` for the longest part, `.driver`.
constexpr std::size_t max_entity_name = Name::capacity - 7;

/// Returns the names that the setup gives, by alias. A timed spawn may reuse one.
std::map<EntityId, Name> given_names(const CitySetup& setup) {
  std::map<EntityId, Name> names;
  const auto add = [&](const Name& name) {
    return name == Name{} || names.emplace(alias_of(name.view()), name).second;
  };
  const auto add_once = [&](const Name& name, const std::string& path) {
    if (!add(name)) {
      throw FieldError(path + ".name", "another entity starts with this name");
    }
  };
  for (std::size_t index = 0; index < setup.players.size(); ++index) {
    add_once(setup.players[index].name, item_path("players", index));
  }
  for_each_start_command(setup, [&](const CityCommand& command, const std::string& path) {
    add_once(name_in(command), path);
  });
  for (std::size_t index = 0; index < setup.level.pieces.size(); ++index) {
    add_once(setup.level.pieces[index].name, item_path("level.pieces", index));
  }
  for (const TimedCommand& timed : setup.commands) {
    add(name_in(timed.do_));
  }
  return names;
}

bool is_part(std::string_view part) {
  const std::string_view word = part.substr(0, part.find_last_not_of("0123456789") + 1);
  return word == part ? same_name(word, "driver") || same_name(word, "dog")
                      : word.empty() || same_name(word, "rider");
}

/// A `Type` does not tell an id from a count, so text in a count has become an alias too.
void check_names_are_ids(const CitySetup& setup, std::span<const NameUse> uses) {
  std::set<std::string> id_keys;
  for_each_leaf<EntityId>(
      setup, {}, [&](std::string_view key, EntityId /*id*/) { id_keys.insert(folded_name(key)); });
  for (const auto& [name, path] : uses) {
    if (!id_keys.contains(folded_name(path.substr(path.rfind('.') + 1)))) {
      throw FieldError(path, "expected a whole number, found the text '" + name + "'");
    }
  }
}

}  // namespace

void check_entity_name(const Name& name, const std::string& path) {
  if (name.view().size() > max_entity_name || name.view().find('.') != std::string_view::npos) {
    throw FieldError(path, "an entity's name has at most " + std::to_string(max_entity_name) +
                               " bytes, and no '.'");
  }
}

void check_entity_names(const CitySetup& setup, std::span<const NameUse> uses) {
  check_names_are_ids(setup, uses);
  const std::map<EntityId, Name> names = given_names(setup);
  for (const auto& [name, path] : uses) {
    const std::size_t dot = name.find('.');
    if (!names.contains(alias_of(name.substr(0, dot)))) {
      std::vector<std::string_view> known;
      known.reserve(names.size());
      for (const auto& [alias, each] : names) {
        known.push_back(each.view());
      }
      std::ranges::sort(known);
      throw FieldError(path, known.empty()
                                 ? "no entity has a name; give one `name = \"" + name + "\"`"
                                 : unknown_name("entity", name.substr(0, dot), known));
    }
    if (dot != std::string::npos && !is_part(name.substr(dot + 1))) {
      throw FieldError(path, "after the '.', expected driver, dog, rider1 and so on, or a number");
    }
  }
}

}  // namespace lockstep
