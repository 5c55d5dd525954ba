#pragma once

// Decides at compile time whether a type can be stored and read back, and names the member that
// cannot. It looks before anything else is instantiated, so that the compiler gives one error.

#include "core/base/tunable.h"
#include "core/contract/types/members.h"

namespace lockstep::detail {

/// What is notable about a type, or about any type within it.
namespace trait {
enum : unsigned {
  unknown = 1U << 0U,
  pointer_without_id = 1U << 1U,
  unlisted_subclasses = 1U << 2U,
  recursive = 1U << 3U,
  constant = 1U << 4U,
  no_default = 1U << 5U,
  no_load = 1U << 6U,
  shared = 1U << 7U,
  custom_deleter = 1U << 8U,
  pointer_in_copy = 1U << 9U,
  has_pointer = 1U << 10U,
  has_codec = 1U << 11U,
  not_a_number = 1U << 12U,

  unpackable = unknown | pointer_without_id | unlisted_subclasses,
  unstorable = unpackable | recursive,
  unreadable = constant | no_default | no_load | shared | custom_deleter | pointer_in_copy,
};
}  // namespace trait

/// As a part: a `T` that is only notable for `Traits`, and whose own parts do not count.
template <class T, unsigned Traits>
struct Noted {};

/// As a part: a `T` that is read into a temporary, where no pointer can be linked.
template <class T>
struct Copied {};

/// As a part: the member number `Index` of `Owner`.
template <class Owner, std::size_t Index, class T>
struct Member {};

/// As a part: a reader has to construct a `T`.
template <class T>
using Created = Noted<T, CanCreate<T> ? 0U : trait::no_default>;

template <class T>
struct Codec<T, Storage::unsupported> {
  using Parts = TypeList<Noted<T, trait::unknown>>;
};

template <class T, class... Bases, class... Members, std::size_t... Index>
auto member_parts(TypeList<Bases...>, TypeList<Members...>, std::index_sequence<Index...>)
    -> TypeList<std::conditional_t<
                    is_stateless_base<Bases>, int,
                    std::conditional_t<HasMembers<Bases>, Bases, Noted<Bases, trait::unknown>>>...,
                Member<T, Index, std::conditional_t<is_skipped<T>(Index), int, Members>>...>;

template <class T>
using MemberParts = decltype(member_parts<T>(typename Listed<T>::Bases{}, ListedTypes<T>{},
                                             std::make_index_sequence<Listed<T>::names.size()>()));

template <class... Alternatives>
auto alternative_parts(const std::variant<Alternatives...>*)
    -> TypeList<Alternatives..., Created<Alternatives>...>;

template <class T>
constexpr auto parts_of() {
  if constexpr (HasCodec<T>) {
    return typename Codec<T>::Parts{};
  } else if constexpr (IsScalar<T>) {
    return TypeList<>{};
  } else if constexpr (is_array<T>) {
    return TypeList<typename T::value_type>{};
  } else if constexpr (is_optional<T> || is_list<T>) {
    return TypeList<typename T::value_type, Created<typename T::value_type>>{};
  } else if constexpr (is_choice<T>) {
    return decltype(alternative_parts(static_cast<T*>(nullptr))){};
  } else {
    return MemberParts<T>{};
  }
}

template <class T>
inline constexpr bool is_tunable = false;
template <class T>
inline constexpr bool is_tunable<Tunable<T>> = true;

/// Whether `T` is a number, or may consist of numbers that have names.
template <class T>
concept FitsTuning =
    std::is_arithmetic_v<T> || is_tunable<T> || HasMembers<T> || std::is_empty_v<T> || storage_of<T>
== Storage::converted;

/// A type that is still nested at this depth is taken to contain itself.
inline constexpr int max_type_depth = 40;

/// One node of a type's tree: its `own` traits and its `Parts`.
template <class T>
struct Node {
  using Subject = T;
  using Parts = decltype(parts_of<T>());
  static constexpr unsigned own =
      (HasCodec<T> ? trait::has_codec : 0U) | (FitsTuning<T> ? 0U : trait::not_a_number);
};

template <class T, int Depth = 0>
constexpr unsigned collect_traits();

template <class T, int Depth = 0>
inline constexpr unsigned traits_of = collect_traits<T, Depth>();
template <class Owner, std::size_t Index, class T, int Depth>
inline constexpr unsigned traits_of<Member<Owner, Index, T>, Depth> =
    traits_of<T, std::is_arithmetic_v<T> ? 0 : Depth>;
template <class T, unsigned Traits, int Depth>
inline constexpr unsigned traits_of<Noted<T, Traits>, Depth> = Traits;

template <class T>
struct Node<const T> {
  using Subject = T;
  using Parts = TypeList<T>;
  static constexpr unsigned own = trait::constant;
};
template <class T, unsigned Traits>
struct Node<Noted<T, Traits>> {
  using Subject = T;
  using Parts = TypeList<>;
  static constexpr unsigned own = Traits;
};
template <class T>
struct Node<Copied<T>> {
  using Subject = T;
  using Parts = TypeList<T, Created<T>>;
  static constexpr unsigned own = 0;
};

template <class T>
inline constexpr bool is_copied = false;
template <class T>
inline constexpr bool is_copied<Copied<T>> = true;

template <int Depth, class... Parts>
constexpr unsigned traits_of_all(TypeList<Parts...> /*parts*/) {
  return (traits_of<Parts, Depth> | ... | 0U);
}

template <class T, int Depth>
constexpr unsigned collect_traits() {
  if constexpr (Depth == max_type_depth) {
    return trait::recursive;
  } else {
    const unsigned traits = Node<T>::own | traits_of_all<Depth + 1>(typename Node<T>::Parts{});
    const bool copies_pointer = is_copied<T> && (traits & trait::has_pointer) != 0;
    return traits | (copies_pointer ? trait::pointer_in_copy : 0U);
  }
}

}  // namespace lockstep::detail
