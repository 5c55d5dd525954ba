#pragma once

// Compile-time reflection: macros that list a struct's fields and an enum's names.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

/// Lists the members of a plain aggregate, once. Hashing, snapshots, field diffs, JSON and the TOML
/// reader all walk this list. A member left out of it does not compile, because the structured
/// binding below needs exactly one name for each. Classes have `LOCKSTEP_CLASS`.
///
/// `fields(visit)` returns `visit(members...)`, and `fields()` a tuple of references. They are
/// templates so that a file pays only for the structs that it walks: instantiating a tuple for
/// every struct in a header takes longer than compiling the rest of most files.
#define LOCKSTEP_FIELDS(...)                            \
  LOCKSTEP_DETAIL_FIELDS(__VA_ARGS__)                   \
  void every_member_must_be_listed() const {            \
    LOCKSTEP_DETAIL_ALLOW_SHADOW                        \
    [[maybe_unused]] const auto& [__VA_ARGS__] = *this; \
    _Pragma("GCC diagnostic pop")                       \
  }

// The enum lets a compiler print the name of a member that cannot be stored.
#define LOCKSTEP_DETAIL_FIELDS(...)                                            \
  enum class LockstepField { __VA_ARGS__ };                                    \
  static constexpr auto field_names = LOCKSTEP_DETAIL_NAMES(__VA_ARGS__);      \
  template <class LockstepVisit = ::lockstep::detail::Tie>                     \
  constexpr decltype(auto) fields(LockstepVisit&& lockstep_visit = {}) {       \
    return lockstep_visit(__VA_ARGS__);                                        \
  }                                                                            \
  template <class LockstepVisit = ::lockstep::detail::Tie>                     \
  constexpr decltype(auto) fields(LockstepVisit&& lockstep_visit = {}) const { \
    return lockstep_visit(__VA_ARGS__);                                        \
  }

/// Names the fields that a file must give. The others keep their default when they are left out.
#define LOCKSTEP_REQUIRED(...) \
  static constexpr auto required_names = LOCKSTEP_DETAIL_NAMES(__VA_ARGS__);

/// Declares an `enum class` whose enumerators appear by name in snapshots, diffs and files.
#define LOCKSTEP_ENUM(Type, ...)                           \
  enum class Type : std::uint8_t { __VA_ARGS__ };          \
  [[maybe_unused]] constexpr auto enumerator_names(Type) { \
    return LOCKSTEP_DETAIL_NAMES(__VA_ARGS__);             \
  }

#define LOCKSTEP_DETAIL_ALLOW_SHADOW \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wshadow\"")
#define LOCKSTEP_DETAIL_NAMES(...) \
  ::lockstep::detail::split_names<::lockstep::detail::count_names(#__VA_ARGS__)>(#__VA_ARGS__)

namespace lockstep {
namespace detail {

struct Tie {
  constexpr auto operator()(auto&... members) const { return std::tie(members...); }
};

constexpr std::size_t count_names(std::string_view list) {
  std::size_t count = list.empty() ? 0 : 1;
  for (const char letter : list) {
    count += letter == ',' ? 1 : 0;
  }
  return count;
}

template <std::size_t Count>
constexpr std::array<std::string_view, Count> split_names(std::string_view list) {
  std::array<std::string_view, Count> names{};
  for (std::string_view& name : names) {
    list.remove_prefix(list.find_first_not_of(", "));
    name = list.substr(0, list.find_first_of(", "));
    list.remove_prefix(name.size());
    // A trailing underscore lets a keyword be a name: `return_` reads as "return".
    name.remove_suffix(name.ends_with('_') ? 1 : 0);
  }
  return names;
}

}  // namespace detail

template <class T>
concept HasFields = requires {
  std::remove_cvref_t<T>::field_names;
};

template <class T>
concept NamedEnum = std::is_enum_v<T> && requires(T value) {
  enumerator_names(value);
};

/// Calls `visit(name, member)` for each field, in the order of the list.
template <HasFields T, class Visit>
constexpr void for_each_field(T&& record, Visit&& visit) {
  record.fields([&](auto&... members) {
    std::size_t index = 0;
    (visit(std::remove_cvref_t<T>::field_names[index++], members), ...);
  });
}

template <NamedEnum T>
inline constexpr auto names_of = enumerator_names(T{});

template <NamedEnum T>
constexpr std::string_view name_of(T value) {
  return names_of<T>[static_cast<std::size_t>(value)];
}

}  // namespace lockstep
