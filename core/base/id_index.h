#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "core/base/ids.h"

namespace lockstep {

/// A hash index that finds an entity in a list by its `id` in constant time. Rebuild it whenever
/// entities are added or removed.
class IdIndex {
 public:
  template <class Entity>
  void rebuild(const std::vector<Entity>& entities) {
    slots_.assign(std::bit_ceil(4 * entities.size() + 1), {});
    for (std::uint32_t position = 0; position < entities.size(); ++position) {
      slots_[slot_of(entities[position].id)] = {entities[position].id, position};
    }
  }

  /// Indexes the entity just appended to the list, in amortised constant time.
  template <class Entity>
  void add_last(const std::vector<Entity>& entities) {
    if (slots_.size() <= 4 * entities.size()) {
      return rebuild(entities);
    }
    const EntityId id = entities.back().id;
    slots_[slot_of(id)] = {id, static_cast<std::uint32_t>(entities.size() - 1)};
  }

  /// Returns null if there is no such entity.
  template <class List>
  [[nodiscard]] auto* find(List& entities, EntityId id) const {
    const Slot& slot = slots_[slot_of(id)];
    return slot.id == EntityId::none ? nullptr : &entities[slot.position];
  }

 private:
  struct Slot {
    EntityId id{};
    std::uint32_t position = 0;
  };

  /// Returns the slot that holds `id`, or the free one where it belongs.
  [[nodiscard]] std::size_t slot_of(EntityId id) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = index_of(id) & mask;
    while (slots_[slot].id != id && slots_[slot].id != EntityId::none) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  std::vector<Slot> slots_{Slot{}};
};

}  // namespace lockstep
