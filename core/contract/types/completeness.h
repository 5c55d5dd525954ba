#pragma once

// Finds a member that a list lacks where a structured binding cannot: it lays out the listed bases
// and members as a class of their own, and compares that with the real one.

#include <cstddef>
#include <type_traits>
#include <utility>

#include "core/base/type_list.h"

namespace lockstep {

/// Stands in a `LOCKSTEP_SUBCLASS` for a base that is not state, such as an engine's node class.
template <class Base>
struct SkippedBase {};

namespace detail {

template <class Base>
struct ListedBase {
  using Class = Base;
};
template <class Base>
struct ListedBase<SkippedBase<Base>> {
  using Class = Base;
};

// These classes are only ever measured.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wnon-virtual-dtor"

struct WithVirtuals {
  virtual void any();
};

template <class... Bases>
struct AllOf : Bases... {};

/// The Itanium ABI puts a member into its base's tail padding, just as into that of an earlier
/// member. Other ABIs leave more room, which only makes the check more lenient.
template <class Base, class Member>
struct Extended : Base {
  alignas(Member) char member[sizeof(Member)];  // NOLINT(bugprone-sizeof-expression)
};

#pragma GCC diagnostic pop

template <class Final, class Member>
struct Followed {
  [[no_unique_address]] Final first;
  Member member;
};

template <class Class, class... Members>
struct LaidOut {
  using Result = Class;
};
template <class Class, class First, class... Rest>
struct LaidOut<Class, First, Rest...>
    : LaidOut<Extended<Class, std::conditional_t<std::is_reference_v<First>, void*, First>>,
              Rest...> {};

/// Returns the size with `Count` more bytes, which tells how much of the tail is padding.
template <class T, std::size_t Count>
constexpr std::size_t size_with() {
  if constexpr (std::is_final_v<T>) {
    return sizeof(Followed<T, char[Count]>);
  } else {
    return sizeof(Extended<T, char[Count]>);
  }
}

template <class T, class Model, std::size_t... Count>
constexpr bool ends_within(std::index_sequence<Count...> /*counts*/) {
  return ((size_with<T, Count + 1>() <= size_with<Model, Count + 1>()) && ...);
}

template <class Base, class T>
concept IsVirtualBase = std::is_convertible_v<T*, Base*> && !requires(Base * base) {
  static_cast<T*>(base);
};

/// Whether `T` has room for nothing but the listed bases and members.
template <class T, class... Bases, class... Members>
constexpr bool fills(TypeList<Bases...> /*bases*/, TypeList<Members...> /*members*/) {
  constexpr bool adds_virtuals = std::is_polymorphic_v<T> &&
                                 !(std::is_polymorphic_v<typename ListedBase<Bases>::Class> || ...);
  using Start =
      std::conditional_t<adds_virtuals, AllOf<WithVirtuals, typename ListedBase<Bases>::Class...>,
                         AllOf<typename ListedBase<Bases>::Class...>>;
  using Model = typename LaidOut<Start, Members...>::Result;
  if constexpr ((alignof(T) > alignof(Model) && alignof(T) > alignof(double)) ||
                (IsVirtualBase<typename ListedBase<Bases>::Class, T> || ...)) {
    return true;  // the list does not tell how `alignas` or a virtual base is laid out
  } else if constexpr (std::is_standard_layout_v<T> && sizeof...(Bases) == 0) {
    return sizeof(T) <= sizeof(Model);  // nothing may use its tail padding, so that cannot be seen
  } else {
    return ends_within<T, Model>(std::make_index_sequence<alignof(T)>());
  }
}

}  // namespace detail
}  // namespace lockstep
