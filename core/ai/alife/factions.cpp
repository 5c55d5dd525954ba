#include "core/ai/alife/factions.h"

#include <algorithm>

#include "core/base/text.h"

namespace lockstep::alife {
namespace {

// GCOVR_EXCL_START: refuses a bad scenario
std::string faction_key(std::size_t index, const char* key) {
  return field_path(item_path("factions", index), key);
}
// GCOVR_EXCL_STOP

}  // namespace

Factions::Factions(std::span<const FactionKeys> table) {
  for (std::size_t index = 0; index < table.size(); ++index) {
    const FactionKeys& keys = table[index];
    if (std::ranges::count(table.first(index), keys.name, &FactionKeys::name) > 0) {
      throw FieldError(faction_key(index, "name"), "another faction has this name");
    }
    if (!is_firearm(keys.prefers)) {
      throw FieldError(faction_key(index, "prefers"), "use pistol, rifle, shotgun or sniper");
    }
    if (number_of(keys.name) == all_.size()) {
      all_.push_back({keys.name});
    }
    check_range(static_cast<double>(all_.size()), 0.0, max_factions, "factions");
    all_[number_of(keys.name)].prefers = keys.prefers;
  }
  std::vector<std::string_view> names;
  for (const Faction& each : all_) {
    names.push_back(each.name.view());
  }
  for (std::size_t index = 0; index < table.size(); ++index) {
    for (const Name& other : table[index].hostile) {
      if (number_of(other) == all_.size()) {
        throw FieldError(faction_key(index, "hostile"),
                         unknown_name("faction", other.view(), names));
      }
      make_hostile(number_of(table[index].name), number_of(other));
    }
  }
  if (const Name monsters = "monsters";
      std::ranges::count(table, monsters, &FactionKeys::name) == 0) {
    for (const Faction& other : all_) {
      if (other.name != monsters) {
        make_hostile(number_of(monsters), number_of(other.name));
      }
    }
  }
}

std::uint8_t Factions::number_of(const Name& name) const {
  return static_cast<std::uint8_t>(std::ranges::find(all_, name, &Faction::name) - all_.begin());
}

void Factions::make_hostile(std::uint8_t first, std::uint8_t second) {
  all_[first].hostile |= 1U << second;
  all_[second].hostile |= 1U << first;
}

}  // namespace lockstep::alife
