#pragma once

// The one pass that makes every director forget the entities that have been removed.

#include <array>
#include <utility>
#include <vector>

#include "core/city/stored_order.h"
#include "core/contract/type.h"
#include "core/sim/sim.h"

namespace lockstep {

/// Fields that record the past, such as who made a sound. They may name an entity that is gone.
inline constexpr auto historical_id_fields = LOCKSTEP_DETAIL_NAMES(lit_by, thrower, maker, who);

namespace detail {

template <class Record>
constexpr bool keeps_id(std::string_view field) {
  const auto is_in = [&](const auto& names) {
    return stored_order::rank(field, names) < names.size();
  };
  if constexpr (requires { Record::kept_ids; }) {
    if (is_in(Record::kept_ids)) {
      return true;
    }
  }
  return field == "id" || is_in(historical_id_fields);
}

template <class T>
concept HasId = std::same_as<decltype(T::id), EntityId>;

template <class T>
void erase_removed(T& /*list*/, const Sim& /*sim*/) {}

inline void erase_removed(std::vector<EntityId>& ids, const Sim& sim) {
  std::erase_if(ids, [&](EntityId id) { return !sim.has(id); });
}

template <HasId Record>
void erase_removed(std::vector<Record>& records, const Sim& sim) {
  std::erase_if(records, [&](const Record& each) { return !sim.has(each.id); });
}

}  // namespace detail

/// Drops the ids of removed entities from `value`, at any depth of its declared fields. A vector
/// loses the items that are such an id or have it as their `id`, and any other `EntityId` becomes
/// `none`, unless it is historical or named in `LOCKSTEP_KEEP_IDS`.
template <class T>
void drop_stale_ids(T& value, const Sim& sim) {
  if constexpr (std::same_as<T, EntityId>) {
    sim.forget_if_gone(value);
  } else if constexpr (detail::is_optional<T>) {
    if (value) {
      drop_stale_ids(*value, sim);
    }
  } else if constexpr (detail::is_list<T>) {
    detail::erase_removed(value, sim);
    for (auto& item : value) {
      drop_stale_ids(item, sim);
    }
  } else if constexpr (detail::is_choice<T>) {
    std::visit([&](auto& held) { drop_stale_ids(held, sim); }, value);
  } else if constexpr (HasFields<T>) {
    constexpr auto kept = [] {
      std::array<bool, T::field_names.size()> flags{};
      std::ranges::transform(T::field_names, flags.begin(), detail::keeps_id<T>);
      return flags;
    }();
    std::size_t index = 0;
    value.fields(
        [&](auto&... members) { ((kept[index++] ? void() : drop_stale_ids(members, sim)), ...); });
  }
}

}  // namespace lockstep
