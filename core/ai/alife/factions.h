#pragma once

#include <span>

#include "core/ai/alife/commands.h"

namespace lockstep::alife {

/// The table of which factions are hostile to which. `players`, `soldiers` and `monsters` always
/// exist, and monsters are hostile to all others unless the scenario lists them.
class Factions {
 public:
  struct Faction {
    Name name;
    Item prefers = Item::rifle;
    std::uint32_t hostile = 0;  ///< a bit for each faction
  };

  static constexpr std::uint8_t players = 0;

  /// Throws a `FieldError` under `factions`.
  explicit Factions(std::span<const FactionKeys> table);

  [[nodiscard]] std::span<const Faction> all() const { return all_; }

  /// Returns a faction's index, or `all().size()` for an unknown name.
  [[nodiscard]] std::uint8_t number_of(const Name& name) const;

  [[nodiscard]] bool are_hostile(std::uint8_t first, std::uint8_t second) const {
    return ((all_[first].hostile >> second) & 1U) != 0;
  }

 private:
  void make_hostile(std::uint8_t first, std::uint8_t second);

  std::vector<Faction> all_{{"players"}, {"soldiers"}, {"monsters"}};
};

}  // namespace lockstep::alife
