#pragma once

// The names that a scenario gives to the entities that it spawns.

#include <span>
#include <utility>
#include <vector>

#include "core/base/name.h"
#include "core/contract/entity_alias.h"
#include "core/sim/commands.h"

namespace lockstep {

struct EntityNames {
  struct Entry {
    std::uint32_t alias = 0;
    std::uint32_t whole = 0;  ///< the alias of `NAME`, for `NAME.driver` too
    EntityId id{};
    LOCKSTEP_FIELDS(alias, whole, id)
  };
  std::vector<Entry> entries;  ///< by rising alias

  /// Gives `name` and its parts to these entities, and takes them all from any that had them.
  void bind(const Name& name, std::span<const std::pair<EntityId, Name>> parts);

  /// Returns the entity that an alias stands for. Any other id, and an alias whose entity is not
  /// there, is returned as it is.
  [[nodiscard]] EntityId resolve(EntityId id) const;

  template <class Command>
  void resolve_ids(Command& command) const {
    for_each_field(command, [this]<class Member>(std::string_view /*key*/, Member& member) {
      if constexpr (std::same_as<Member, EntityId>) {
        member = this->resolve(member);
      } else if constexpr (std::same_as<Member, std::optional<EntityId>>) {
        member = member ? std::optional(this->resolve(*member)) : std::nullopt;
      }
    });
  }
};

/// Names the entities that `commands` spawn. The first is `NAME`. The others are `NAME.driver`,
/// `NAME.rider1`, `NAME.dog`, or else `NAME.2` and so on.
std::vector<std::pair<EntityId, Name>> name_parts(const Name& name,
                                                  std::span<const SimCommand> commands);

}  // namespace lockstep
