#pragma once

#include <algorithm>
#include <cstdint>

namespace lockstep {

/// Names one entity for a whole run. Ids rise and are never reused.
enum class EntityId : std::uint32_t { none = 0 };

/// The number behind a strong id or an enumerator.
template <class Id>
constexpr std::uint32_t index_of(Id id) {
  return static_cast<std::uint32_t>(id);
}

/// The one of `items`, which are in the order of their ids, with that id; or null.
template <class Items>
auto* find_by_id(Items& items, EntityId id) {
  const auto found = std::partition_point(items.begin(), items.end(),
                                          [id](const auto& each) { return each.id < id; });
  return found != items.end() && found->id == id ? &*found : nullptr;
}

/// Whether `items` are in the order of their ids, with none twice.
template <class Items>
bool is_sorted_by_id(const Items& items) {
  return std::adjacent_find(items.begin(), items.end(), [](const auto& a, const auto& b) {
           return a.id >= b.id;
         }) == items.end();
}

}  // namespace lockstep
