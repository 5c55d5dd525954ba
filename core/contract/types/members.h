#pragma once

// One view of a type's members, whichever macro lists them.

#include <algorithm>

#include "core/base/type_list.h"
#include "core/contract/types/completeness.h"
#include "core/contract/types/storage.h"

namespace lockstep::detail {

template <class T>
concept HasAdaptedFields = requires {
  LockstepAdapter<T>::names;
};

template <class T>
concept HasMembers = HasAdaptedFields<T> || IsDeclaredClass<T> || HasFields<T>;

/// The members that `T` lists itself, with the skipped ones and without those of its bases.
template <class T>
struct Listed {
  using Bases = TypeList<>;
  static constexpr const auto& names = T::field_names;
  static decltype(auto) members(auto& object, auto&& visit) { return object.fields(visit); }
};

template <IsDeclaredClass T>
struct Listed<T> {
  using Bases = typename DeclarationOf<T>::LockstepBases;
  static constexpr const auto& names = DeclarationOf<T>::names;
  static decltype(auto) members(auto& object, auto&& visit) {
    return Access::members(object, visit);
  }
};

template <class T>
requires(HasAdaptedFields<T> && !IsDeclaredClass<T>) struct Listed<T> : LockstepAdapter<T> {
  using Bases = TypeList<>;
};

struct ListMemberTypes {
  template <class... Members>
  TypeList<Members...> operator()(Members&... /*members*/) const {
    return {};
  }
};

/// The types of the listed members. A `const` member's is `const`.
template <class T>
using ListedTypes = decltype(Listed<T>::members(std::declval<T&>(), ListMemberTypes{}));

template <class T>
constexpr bool is_skipped([[maybe_unused]] std::size_t index) {
  if constexpr (SkipsMembers<T>) {
    for (const auto field : Access::skipped<T>(0)) {
      if (static_cast<std::size_t>(field) == index) {
        return true;
      }
    }
  }
  return false;
}

/// Whether a listed base adds nothing to the state: it is skipped, empty or a pure interface.
template <class Base>
inline constexpr bool is_stateless_base = std::is_empty_v<Base> || (std::is_polymorphic_v<Base> &&
                                                                    sizeof(Base) == sizeof(void*));

template <class Base, class Object>
auto& base_of(Object& object) {
  return Access::base<std::conditional_t<std::is_const_v<Object>, const Base, Base>>(object);
}

/// Calls `visit.operator()<Base>()` for each listed base of `T` that has state.
template <class T, class Visit>
constexpr void for_each_base(Visit&& visit) {
  [[maybe_unused]] const auto one = [&]<class Base>() {
    if constexpr (!is_stateless_base<Base> && HasMembers<Base>) {
      visit.template operator()<Base>();
    }
  };
  [&]<class... Bases>(TypeList<Bases...> /*bases*/) {
    (one.template operator()<Bases>(), ...);
  }(typename Listed<T>::Bases{});
}

template <bool Skipped, class Visit, class Member>
void visit_unless([[maybe_unused]] Visit& visit, [[maybe_unused]] std::string_view name,
                  [[maybe_unused]] Member& member) {
  if constexpr (!Skipped) {
    visit(name, member);
  }
}

template <class T, class Visit, std::size_t... Index, class... Members>
void visit_listed([[maybe_unused]] Visit& visit, std::index_sequence<Index...> /*indices*/,
                  Members&... members) {
  (visit_unless<is_skipped<T>(Index)>(visit, Listed<T>::names[Index], members), ...);
}

/// Calls `visit(name, member)` for each member that is state, those of the bases first.
template <class Object, class Visit>
void for_each_member(Object& object, Visit&& visit) {
  using T = std::remove_const_t<Object>;
  for_each_base<T>([&]<class Base>() { for_each_member(base_of<Base>(object), visit); });
  Listed<T>::members(object, [&](auto&... members) {
    visit_listed<T>(visit, std::make_index_sequence<sizeof...(members)>(), members...);
  });
}

template <class T>
constexpr std::size_t own_id_index() {
  const auto& names = Listed<T>::names;
  return static_cast<std::size_t>(std::find(names.begin(), names.end(), "id") - names.begin());
}

template <class T>
constexpr bool has_id() {
  if constexpr (HasMembers<T>) {
    bool found = own_id_index<T>() < Listed<T>::names.size() && !is_skipped<T>(own_id_index<T>());
    for_each_base<T>([&]<class Base>() { found = found || has_id<Base>(); });
    return found;
  } else {
    return false;
  }
}

template <class T>
const auto& id_member(const T& object, TypeList<> /*bases*/) {
  return std::get<own_id_index<T>()>(Listed<T>::members(object, Tie{}));
}

template <class T, class First, class... Rest>
const auto& id_member(const T& object, TypeList<First, Rest...> /*bases*/) {
  if constexpr (has_id<First>()) {
    return id_member(base_of<First>(object), typename Listed<First>::Bases{});
  } else {
    return id_member(object, TypeList<Rest...>{});
  }
}

/// Returns the first member called `id`, in the order of `for_each_member`.
template <class T>
const auto& id_member(const T& object) {
  return id_member(object, typename Listed<T>::Bases{});
}

template <class T>
using IdType = std::remove_cvref_t<decltype(id_member(std::declval<const T&>()))>;

}  // namespace lockstep::detail
