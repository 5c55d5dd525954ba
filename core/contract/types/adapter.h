#pragma once

// Adapters for types that cannot list their own members. Each macro stands in the global namespace,
// before the first use of the type as state. docs/reference/state.md has examples.

#include <cstdint>
#include <functional>
#include <limits>
#include <vector>

#include "core/contract/types/declare.h"
#include "core/contract/types/storage.h"

/// Lists the public members of a type, in the order of their declaration. A member left out does
/// not compile, unless the type is no aggregate and the member fits into padding.
#define LOCKSTEP_ADAPT_FIELDS(Adapted, ...)                                                                \
  template <>                                                                                              \
  struct LockstepAdapter<Adapted> {                                                                        \
    enum class LockstepField { __VA_ARGS__ };                                                              \
    static constexpr auto names = LOCKSTEP_DETAIL_NAMES(__VA_ARGS__);                                      \
    static constexpr decltype(auto) members(auto& object, auto&& visit) {                                  \
      return visit(LOCKSTEP_DETAIL_EACH(LOCKSTEP_DETAIL_MEMBER, __VA_ARGS__));                             \
    }                                                                                                      \
    template <class LockstepSelf>                                                                          \
    static constexpr bool is_complete = ::std::is_aggregate_v<LockstepSelf> ? !requires {                  \
      LockstepSelf{LOCKSTEP_DETAIL_EACH(LOCKSTEP_DETAIL_BRACES, __VA_ARGS__), {}};                         \
    }                                                                                                      \
            : ::lockstep::detail::fills<LockstepSelf>(::lockstep::TypeList<>{}, \
                  ::lockstep::TypeList<LOCKSTEP_DETAIL_EACH(LOCKSTEP_DETAIL_MEMBER_TYPE, __VA_ARGS__)>{}); \
  };                                                                                                       \
  static_assert(LockstepAdapter<Adapted>::is_complete<Adapted>,                                            \
                #Adapted " has a member that its LOCKSTEP_ADAPT_FIELDS lacks");

#define LOCKSTEP_DETAIL_MEMBER(name) object.name
#define LOCKSTEP_DETAIL_MEMBER_TYPE(name) decltype(LockstepSelf::name)
#define LOCKSTEP_DETAIL_BRACES(name) \
  {}

/// Stores a type as the value that `save(const T&)` returns, which may be of any supported type.
/// The optional `load` is `T load(Stored)` or `void load(T&, Stored)`; a restore needs it. Both may
/// be functions, member functions or lambdas.
#define LOCKSTEP_ADAPT(Adapted, ...) \
  LOCKSTEP_DETAIL_ADAPT(Adapted, ::lockstep::detail::conversion_of(__VA_ARGS__))

/// Stores a fixed-point type of up to 32 bits as the `double` that it stands for, which is exact.
/// `raw` returns its integer, and `from_raw` makes one of it.
#define LOCKSTEP_ADAPT_FIXED(Adapted, fraction_bits, ...) \
  LOCKSTEP_DETAIL_ADAPT(                                  \
      Adapted, ::lockstep::detail::fixed_point_conversion<Adapted, fraction_bits>(__VA_ARGS__))

#define LOCKSTEP_DETAIL_ADAPT(Adapted, ...)         \
  template <>                                       \
  struct LockstepAdapter<Adapted> {                 \
    static constexpr auto conversion = __VA_ARGS__; \
  };

namespace lockstep {

/// Bytes that only the game understands, such as an engine's saved state. They are hashed whole,
/// and in state they are shown as their size and hash. They must hold no addresses or padding.
struct OpaqueBytes {
  std::vector<std::uint8_t> bytes;

  friend bool operator==(const OpaqueBytes&, const OpaqueBytes&) = default;
};

namespace detail {

template <class Save, class Load>
struct Conversion {
  Save save;
  Load load;  ///< null if there is no way back
};

template <class Save, class Load = std::nullptr_t>
constexpr Conversion<Save, Load> conversion_of(Save save, Load load = nullptr) {
  return {save, load};
}

template <class T, int FractionBits, class ToRaw, class FromRaw>
constexpr auto fixed_point_conversion(ToRaw to_raw, FromRaw from_raw) {
  using Raw = std::remove_cvref_t<std::invoke_result_t<ToRaw, const T&>>;
  static_assert(std::integral<Raw> && sizeof(Raw) <= 4,
                "a double is exact only up to 32 bits here: store the integer with LOCKSTEP_ADAPT");
  constexpr auto one = static_cast<double>(std::uint64_t{1} << FractionBits);
  return conversion_of([to_raw](const T& value) { return std::invoke(to_raw, value) / one; },
                       [from_raw](double number) -> T {
                         const double raw = number * one + (number < 0 ? -0.5 : 0.5);
                         if (!(raw > std::numeric_limits<Raw>::min() - 1.0 &&
                               raw < std::numeric_limits<Raw>::max() + 1.0)) {
                           throw Error("it is out of the range of its fixed-point type");
                         }
                         return std::invoke(from_raw, static_cast<Raw>(raw));
                       });
}

/// What `LOCKSTEP_ADAPT` stores for a `T`.
template <class T>
using StoredAs = std::remove_cvref_t<
    std::invoke_result_t<decltype(LockstepAdapter<T>::conversion.save), const T&>>;

template <class T>
inline constexpr bool can_load =
    !std::is_null_pointer_v<decltype(LockstepAdapter<T>::conversion.load)>;

template <class T>
decltype(auto) save_adapted(const T& value) {
  return std::invoke(LockstepAdapter<T>::conversion.save, value);
}

template <class T>
void load_adapted(T& value, StoredAs<T> stored) {
  constexpr auto& load = LockstepAdapter<T>::conversion.load;
  if constexpr (std::invocable<decltype(load), T&, StoredAs<T>>) {
    std::invoke(load, value, std::move(stored));
  } else {
    value = std::invoke(load, std::move(stored));
  }
}

}  // namespace detail
}  // namespace lockstep
