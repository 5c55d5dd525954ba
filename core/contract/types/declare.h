#pragma once

// Macros that list the members of a class. docs/reference/state.md has examples.

#include "core/base/fields.h"
#include "core/base/type_list.h"
#include "core/contract/types/access.h"
#include "core/contract/types/completeness.h"

/// Lists the members of a class whose bases hold no data. It may stand in any section of the class,
/// and the members may be private. A member left out of it does not compile.
#define LOCKSTEP_CLASS(Self, ...)                       \
  LOCKSTEP_DETAIL_CLASS(Self, (), __VA_ARGS__)          \
  void lockstep_every_member_must_be_listed() const {   \
    LOCKSTEP_DETAIL_ALLOW_SHADOW                        \
    [[maybe_unused]] const auto& [__VA_ARGS__] = *this; \
    _Pragma("GCC diagnostic pop")                       \
  }

/// Lists the members that a class adds to its base, or to its `(First, Second)` bases, in the order
/// of their declaration. A member left out does not compile, unless it fits into padding.
#define LOCKSTEP_SUBCLASS(Self, Bases, ...)                                                 \
  LOCKSTEP_DETAIL_CLASS(Self, Bases, __VA_ARGS__)                                           \
  void lockstep_every_member_must_be_listed() const {                                       \
    static_assert(::lockstep::detail::fills<Self>(                                          \
                      typename LockstepClass::LockstepBases{},                              \
                      ::lockstep::TypeList<LOCKSTEP_DETAIL_EACH(decltype, __VA_ARGS__)>{}), \
                  #Self                                                                     \
                  " has a base or a member that its LOCKSTEP_SUBCLASS lacks, or the list "  \
                  "is not in the order of their declaration");                              \
  }

/// Follows a list of members, and names those of them that are not state: caches, tuning, handles.
/// They may have any type. They are not hashed, and a restore does not assign them.
#define LOCKSTEP_SKIP(...)                                              \
  static constexpr auto lockstep_skipped(LockstepField /*own_class*/) { \
    LOCKSTEP_DETAIL_ALLOW_SHADOW                                        \
    using enum LockstepField;                                           \
    return ::std::array{__VA_ARGS__};                                   \
    _Pragma("GCC diagnostic pop")                                       \
  }

/// Lists the classes that an owning pointer to `Base` may hold. It follows them, in the namespace
/// of `Base`. Recordings store a class's position in the list, so add new ones at the end.
#define LOCKSTEP_SUBCLASSES(Base, ...)                                                           \
  [[maybe_unused]] constexpr auto lockstep_subclasses(::lockstep::TypeList<Base> /*base*/) {     \
    return ::std::pair(::lockstep::TypeList<__VA_ARGS__>{}, LOCKSTEP_DETAIL_NAMES(__VA_ARGS__)); \
  }

#define LOCKSTEP_DETAIL_CLASS(Self, Bases, ...)                                    \
  friend struct ::lockstep::detail::Access;                                        \
  enum class LockstepField { __VA_ARGS__ };                                        \
  struct LockstepClass {                                                           \
    using LockstepSelf = Self;                                                     \
    using LockstepBases = ::lockstep::TypeList<LOCKSTEP_DETAIL_UNWRAP(Bases)>;     \
    static constexpr auto names = LOCKSTEP_DETAIL_NAMES(__VA_ARGS__);              \
  };                                                                               \
  template <class LockstepVisit>                                                   \
  constexpr decltype(auto) lockstep_members(LockstepVisit& lockstep_visit) {       \
    return lockstep_visit(__VA_ARGS__);                                            \
  }                                                                                \
  template <class LockstepVisit>                                                   \
  constexpr decltype(auto) lockstep_members(LockstepVisit& lockstep_visit) const { \
    return lockstep_visit(__VA_ARGS__);                                            \
  }

// Gives `A, B` for `(A, B)`, and `A` for `A`.
#define LOCKSTEP_DETAIL_UNWRAP(list) LOCKSTEP_DETAIL_UNMARK(LOCKSTEP_DETAIL_MARK list)
#define LOCKSTEP_DETAIL_MARK(...) LOCKSTEP_DETAIL_MARK __VA_ARGS__
#define LOCKSTEP_DETAIL_UNMARK(...) LOCKSTEP_DETAIL_PASTE(__VA_ARGS__)
#define LOCKSTEP_DETAIL_PASTE(...) LOCKSTEP_DETAIL_NO_##__VA_ARGS__
#define LOCKSTEP_DETAIL_NO_LOCKSTEP_DETAIL_MARK

// Gives `apply(a), apply(b)...` for up to 256 arguments. Each rescan unfolds one more of them.
#define LOCKSTEP_DETAIL_EACH(apply, ...) \
  __VA_OPT__(LOCKSTEP_DETAIL_SCAN_256(LOCKSTEP_DETAIL_FIRST(apply, __VA_ARGS__)))
#define LOCKSTEP_DETAIL_FIRST(apply, first, ...) \
  apply(first) __VA_OPT__(, LOCKSTEP_DETAIL_NEXT LOCKSTEP_DETAIL_CALL(apply, __VA_ARGS__))
#define LOCKSTEP_DETAIL_NEXT() LOCKSTEP_DETAIL_FIRST
#define LOCKSTEP_DETAIL_CALL ()
#define LOCKSTEP_DETAIL_SCAN_256(...) \
  LOCKSTEP_DETAIL_SCAN_64(            \
      LOCKSTEP_DETAIL_SCAN_64(LOCKSTEP_DETAIL_SCAN_64(LOCKSTEP_DETAIL_SCAN_64(__VA_ARGS__))))
#define LOCKSTEP_DETAIL_SCAN_64(...) \
  LOCKSTEP_DETAIL_SCAN_16(           \
      LOCKSTEP_DETAIL_SCAN_16(LOCKSTEP_DETAIL_SCAN_16(LOCKSTEP_DETAIL_SCAN_16(__VA_ARGS__))))
#define LOCKSTEP_DETAIL_SCAN_16(...) \
  LOCKSTEP_DETAIL_SCAN_4(            \
      LOCKSTEP_DETAIL_SCAN_4(LOCKSTEP_DETAIL_SCAN_4(LOCKSTEP_DETAIL_SCAN_4(__VA_ARGS__))))
#define LOCKSTEP_DETAIL_SCAN_4(...) \
  LOCKSTEP_DETAIL_SCAN(LOCKSTEP_DETAIL_SCAN(LOCKSTEP_DETAIL_SCAN(__VA_ARGS__)))
#define LOCKSTEP_DETAIL_SCAN(...) __VA_ARGS__
