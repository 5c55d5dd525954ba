#pragma once

// The one friend of a class that lists its members.

#include <concepts>
#include <utility>

namespace lockstep::detail {

/// Reaches what the macros of declare.h put into a class, in whichever of its sections they are,
/// and its default constructor, which may be private.
struct Access {
  template <class T>
  static auto declaration(int) -> typename T::LockstepClass;

  template <class T>
  static auto field(int) -> typename T::LockstepField;

  template <class T>
  static constexpr auto skipped(int) -> decltype(T::lockstep_skipped(typename T::LockstepField{})) {
    return T::lockstep_skipped(typename T::LockstepField{});
  }

  template <class T, class Visit>
  static constexpr decltype(auto) members(T& object, Visit&& visit) {
    return object.lockstep_members(visit);
  }

  template <class Base, class T>
  static Base& base(T& object) {
    return object;
  }

  template <class T>
  static auto make(int) -> decltype(T()) {
    return T();
  }

  template <class T>
  static auto make_new(int) -> decltype(new T()) {
    return new T();
  }
};

template <class T>
using DeclarationOf = decltype(Access::declaration<T>(0));

/// It has a list of its own, and does not merely inherit one.
template <class T>
concept IsDeclaredClass = std::same_as<typename DeclarationOf<T>::LockstepSelf, T>;

template <class T>
concept SkipsMembers = requires {
  Access::skipped<T>(0);
};

template <class T>
concept HasPublicDefault = requires {
  T();
};

template <class T>
concept CanCreate = HasPublicDefault<T> || requires {
  Access::make<T>(0);
  requires std::move_constructible<T>;
};

/// Calls `emplace` with the arguments that construct a default `T`, and returns its result.
template <class T, class Emplace>
decltype(auto) create(Emplace&& emplace) {
  if constexpr (HasPublicDefault<T>) {
    return emplace();
  } else {
    return emplace(Access::make<T>(0));
  }
}

}  // namespace lockstep::detail
