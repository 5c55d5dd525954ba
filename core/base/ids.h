#pragma once

#include <cstdint>

namespace lockstep {

/// Names one entity for a whole run. Ids rise and are never reused.
enum class EntityId : std::uint32_t { none = 0 };

/// The number behind a strong id or an enumerator.
template <class Id>
constexpr std::uint32_t index_of(Id id) {
  return static_cast<std::uint32_t>(id);
}

}  // namespace lockstep
