#pragma once

// Entity ids, and helpers for lists that are sorted by id.

#include <algorithm>
#include <cstdint>

namespace lockstep {

/// Identifies one entity for a whole run. Ids increase and are never reused.
enum class EntityId : std::uint32_t { none = 0 };

/// Returns the integer value of a strong id or an enumerator.
template <class Id>
constexpr std::uint32_t index_of(Id id) {
  return static_cast<std::uint32_t>(id);
}

/// Binary-searches `items`, which are sorted by id. Returns null if none has that id.
template <class Items>
auto* find_by_id(Items& items, EntityId id) {
  const auto found = std::partition_point(items.begin(), items.end(),
                                          [id](const auto& each) { return each.id < id; });
  return found != items.end() && found->id == id ? &*found : nullptr;
}

/// Returns whether the ids of `items` strictly increase.
template <class Items>
bool is_sorted_by_id(const Items& items) {
  return std::adjacent_find(items.begin(), items.end(), [](const auto& a, const auto& b) {
           return a.id >= b.id;
         }) == items.end();
}

}  // namespace lockstep
