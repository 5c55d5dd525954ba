#pragma once

// Visits all members of one type within a nested struct.

#include <string_view>
#include <variant>

#include "core/contract/type.h"

namespace lockstep {

template <class Leaf, class T, class Visit>
void for_each_leaf(const T& value, std::string_view name, Visit&& visit);

namespace detail {

/// Takes a packer's place, to be handed the parts of a type that has a codec.
template <class Leaf, class Visit>
struct LeafFinder {
  std::string_view name;
  Visit& visit;

  void add(const auto& part) { for_each_leaf<Leaf>(part, name, visit); }
  void add_prefix(auto /*prefix*/) {}
  void add_bytes(const auto& /*bytes*/) {}
};

}  // namespace detail

/// Calls `visit(name, leaf)` for each member of type `Leaf` in `value`, at any depth. `name` is
/// that of the innermost field, so the items of a list share the list's. Within a type that
/// has a codec, it is that of the field that holds the type.
template <class Leaf, class T, class Visit>
void for_each_leaf(const T& value, std::string_view name, Visit&& visit) {
  if constexpr (std::same_as<T, Leaf>) {
    visit(name, value);
  } else if constexpr (detail::HasCodec<T>) {
    detail::LeafFinder<Leaf, Visit> finder{name, visit};
    detail::Codec<T>::write(finder, value);
  } else if constexpr (detail::is_optional<T>) {
    if (value) {
      for_each_leaf<Leaf>(*value, name, visit);
    }
  } else if constexpr (detail::is_list<T>) {
    for (const auto& item : value) {
      for_each_leaf<Leaf>(item, name, visit);
    }
  } else if constexpr (detail::is_choice<T>) {
    std::visit([&](const auto& held) { for_each_leaf<Leaf>(held, name, visit); }, value);
  } else if constexpr (HasFields<T>) {
    for_each_field(value, [&](std::string_view field, const auto& member) {
      for_each_leaf<Leaf>(member, field, visit);
    });
  }
}

/// Whether `value` holds neither a NaN nor an infinity.
template <class T>
bool is_all_finite(const T& value) {
  bool finite = true;
  const auto test = [&](std::string_view /*name*/, auto number) { finite &= number * 0 == 0; };
  for_each_leaf<float>(value, {}, test);
  for_each_leaf<double>(value, {}, test);
  return finite;
}

}  // namespace lockstep
