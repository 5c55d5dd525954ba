#pragma once

// Names the member that keeps a type from being stored, or from being read back.

#include <string>

#include "core/contract/types/support.h"
#include "core/contract/types/type_name.h"

namespace lockstep::detail {

/// The innermost type with one of the wanted `Traits`, and the `Member` that holds it, or `void`.
template <class Place, class T, unsigned Traits>
struct Culprit {};

template <unsigned Wanted, class First, class... Rest>
constexpr auto first_part_with(TypeList<First, Rest...> /*parts*/) {
  if constexpr ((traits_of<First> & Wanted) != 0) {
    return std::type_identity<First>{};
  } else {
    return first_part_with<Wanted>(TypeList<Rest...>{});
  }
}

template <unsigned Wanted, class Place, int Depth, class T>
constexpr auto find_culprit(std::type_identity<T> /*part*/);

template <unsigned Wanted, class Place, int Depth, class Owner, std::size_t Index, class T>
constexpr auto find_culprit(std::type_identity<Member<Owner, Index, T>> /*part*/) {
  return find_culprit<Wanted, Member<Owner, Index, T>, Depth>(std::type_identity<T>{});
}

template <unsigned Wanted, class Place, int Depth, class T>
constexpr auto find_culprit(std::type_identity<T> /*part*/) {
  using Parts = typename Node<T>::Parts;
  if constexpr ((Node<T>::own & Wanted) != 0 || (traits_of_all<0>(Parts{}) & Wanted) == 0) {
    constexpr unsigned own = Node<T>::own & Wanted;
    return Culprit < Place, typename Node<T>::Subject, own != 0 ? own : traits_of<T> & Wanted > {};
  } else if constexpr (Depth == max_type_depth) {
    return Culprit<Place, typename Node<T>::Subject, trait::recursive>{};
  } else {
    return find_culprit<Wanted, Place, Depth + 1>(first_part_with<Wanted>(Parts{}));
  }
}

template <class T, unsigned Wanted>
using CulpritIn = decltype(find_culprit<Wanted, void, 0>(std::type_identity<T>{}));

/// Returns a value that a compiler prints as the member's name.
template <class Owner, std::size_t Index>
constexpr auto printed_name() {
  if constexpr (HasAdaptedFields<Owner>) {
    return static_cast<typename LockstepAdapter<Owner>::LockstepField>(Index);
  } else if constexpr (requires { Access::field<Owner>(0); }) {
    return static_cast<decltype(Access::field<Owner>(0))>(Index);
  } else {
    return Index;
  }
}

enum class NoMember { the_whole_value };

template <auto TheMember, class ItsType, unsigned Why>
[[noreturn]] void refuse() {
  static_assert((Why & trait::unknown) == 0,
                "Lockstep cannot store this member. List its type's members with LOCKSTEP_FIELDS "
                "or LOCKSTEP_CLASS, adapt it with LOCKSTEP_ADAPT, or leave it out with "
                "LOCKSTEP_SKIP. An mt19937 needs <lockstep/std_random.h>");
  static_assert((Why & trait::pointer_without_id) == 0,
                "Lockstep stores a pointer as its target's id, and this target lists no member "
                "`id`. Give it one, adapt the pointer with LOCKSTEP_ADAPT, or leave it out with "
                "LOCKSTEP_SKIP");
  static_assert((Why & trait::unlisted_subclasses) == 0,
                "Lockstep does not know which classes this pointer may own. List them with "
                "LOCKSTEP_SUBCLASSES, which needs RTTI");
  static_assert((Why & trait::recursive) == 0,
                "Lockstep cannot store a type that contains itself. Keep the nodes in one "
                "container and link them by id, or flatten them with LOCKSTEP_ADAPT");
  static_assert(
      (Why & (trait::unreadable | trait::has_pointer)) == 0,
      "Lockstep cannot read this member back, as a setup, an input or tuning needs. It must not "
      "be const, shared or a plain pointer, and needs a default constructor, and a load "
      "function if it is adapted");
  static_assert((Why & trait::not_a_number) == 0,
                "Tuning holds numbers, Tunables and structs of them. Leave this member out with "
                "LOCKSTEP_SKIP, or move it to the Setup");
  throw;
}

template <class Found>
struct Refusal;
template <class T, unsigned Why>
struct Refusal<Culprit<void, T, Why>> {
  using Subject = T;
  static constexpr auto member = NoMember::the_whole_value;
  static constexpr unsigned why = Why;
};
template <class Owner, std::size_t Index, class Declared, class T, unsigned Why>
struct Refusal<Culprit<Member<Owner, Index, Declared>, T, Why>> {
  using Subject = T;
  static constexpr auto member = printed_name<Owner, Index>();
  static constexpr unsigned why = Why;
};

template <class T, unsigned Unwanted>
inline constexpr bool lacks = (traits_of<T> & Unwanted) == 0;

/// Gives the error for a type that has one of the `Unwanted` traits. Call it in place of the code
/// that would walk the type, which would give many more.
template <class T, unsigned Unwanted>
[[noreturn]] void refuse_type() {
  using Found = Refusal<CulpritIn<T, Unwanted>>;
  refuse<Found::member, typename Found::Subject, Found::why>();
}

/// Words the reason why `type`, in `owner`'s `member` if there is one, cannot be restored.
std::string describe_obstacle(unsigned traits, const std::string& type,
                              const std::string& owner = {}, std::string_view member = {});

template <class T, unsigned Why>
std::string describe_obstacle(Culprit<void, T, Why> /*culprit*/) {
  return describe_obstacle(Why, type_name<T>());
}

template <class Owner, std::size_t Index, class Declared, class T, unsigned Why>
std::string describe_obstacle(Culprit<Member<Owner, Index, Declared>, T, Why> /*culprit*/) {
  return describe_obstacle(Why, type_name<T>(), type_name<Owner>(), Listed<Owner>::names[Index]);
}

}  // namespace lockstep::detail
