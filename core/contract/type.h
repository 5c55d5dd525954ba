#pragma once

// Run-time descriptions of the layout of reflected types.

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/base/fields.h"
#include "core/base/ids.h"
#include "core/base/inline_vector.h"
#include "core/base/name.h"
#include "core/base/type_list.h"

namespace lockstep {

/// The kinds of field. Recordings store these numbers, so add new kinds only at the end.
LOCKSTEP_ENUM(TypeKind, boolean, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float32,
              float64, text, name, enumeration, optional, list, record, choice, dynamic)

/// The layout of canonical bytes. Stored beside them, it lets any build read them.
struct Type {
  TypeKind kind = TypeKind::record;
  std::vector<std::string> names{};  ///< of the fields, enumerators or alternatives
  std::vector<Type> children{};  ///< one per field or alternative; one for a list or an optional

  /// Whether it is `EntityId`, which is a `uint32` with one name. Older files lack that mark.
  [[nodiscard]] bool is_entity_id() const { return kind == TypeKind::uint32 && !names.empty(); }

  friend bool operator==(const Type& a, const Type& b) {
    return a.kind == b.kind && a.children == b.children &&
           (a.kind == TypeKind::uint32 || a.names == b.names);
  }
};

namespace detail {

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class T>
inline constexpr bool is_growing_list = false;
template <class T>
inline constexpr bool is_growing_list<std::vector<T>> = true;
template <class T, std::size_t Capacity>
inline constexpr bool is_growing_list<InlineVector<T, Capacity>> = true;

template <class T>
inline constexpr bool is_array = false;
template <class T, std::size_t Size>
inline constexpr bool is_array<std::array<T, Size>> = true;

template <class T>
inline constexpr bool is_list = is_growing_list<T> || is_array<T>;

template <class T>
inline constexpr bool is_choice = false;
template <class... Alternatives>
inline constexpr bool is_choice<std::variant<Alternatives...>> = true;

/// Each alternative of a `std::variant` field must declare `static constexpr std::string_view tag`.
template <class... Alternatives>
constexpr std::array<std::string_view, sizeof...(Alternatives)> tags_of(
    const std::variant<Alternatives...>& /*choice*/) {
  return {Alternatives::tag...};
}

/// Sets `choice` to a default-constructed value of its alternative number `index`.
template <class... Alternatives>
void choose(std::variant<Alternatives...>& choice, std::size_t index) {
  std::size_t each = 0;
  ((each++ == index ? void(choice.template emplace<Alternatives>()) : void()), ...);
}

struct ListTypes {
  template <class... Members>
  TypeList<Members...> operator()(const Members&... /*members*/) const {
    return {};
  }
};

/// The types of a struct's fields, as a `TypeList`.
template <class T>
using FieldTypes = decltype(std::declval<const T&>().fields(ListTypes{}));

using Names = std::span<const std::string_view>;

/// Not a template, so that each `type_of` compiles to a table and one call.
Type make_type(TypeKind kind, Names names = {}, std::initializer_list<Type (*)()> children = {});

template <class T>
constexpr TypeKind number_kind() {
  static_assert(!std::same_as<T, char>, "plain char has no fixed sign: use std::uint8_t");
  if constexpr (std::floating_point<T>) {
    return sizeof(T) == 4 ? TypeKind::float32 : TypeKind::float64;
  } else {
    const auto smallest = std::is_signed_v<T> ? TypeKind::int8 : TypeKind::uint8;
    const int wider = int{sizeof(T) >= 2} + int{sizeof(T) >= 4} + int{sizeof(T) >= 8};
    return static_cast<TypeKind>(static_cast<int>(smallest) + wider);
  }
}

}  // namespace detail

/// Returns the layout of a field of type `T`: a bool, number, enum, `std::string`, `Name`, struct
/// with `LOCKSTEP_FIELDS`, or an optional, vector, array or variant of these.
template <class T>
[[gnu::cold, gnu::noinline]] Type type_of() {
  if constexpr (std::same_as<T, bool>) {
    return detail::make_type(TypeKind::boolean);
  } else if constexpr (std::is_arithmetic_v<T>) {
    return detail::make_type(detail::number_kind<T>());
  } else if constexpr (NamedEnum<T>) {
    return detail::make_type(TypeKind::enumeration, names_of<T>);
  } else if constexpr (std::same_as<T, EntityId>) {
    return detail::make_type(TypeKind::uint32, std::array{std::string_view("entity")});
  } else if constexpr (std::is_enum_v<T>) {
    return type_of<std::underlying_type_t<T>>();
  } else if constexpr (std::same_as<T, std::string>) {
    return detail::make_type(TypeKind::text);
  } else if constexpr (std::same_as<T, Name>) {
    return detail::make_type(TypeKind::name);
  } else if constexpr (detail::is_optional<T>) {
    return detail::make_type(TypeKind::optional, {}, {&type_of<typename T::value_type>});
  } else if constexpr (detail::is_list<T>) {
    return detail::make_type(TypeKind::list, {}, {&type_of<typename T::value_type>});
  } else if constexpr (detail::is_choice<T>) {
    return []<class... Each>(const std::variant<Each...>* /*choice*/) {
      const std::array<std::string_view, sizeof...(Each)> tags{Each::tag...};
      return detail::make_type(TypeKind::choice, tags, {&type_of<Each>...});
    }(static_cast<const T*>(nullptr));
  } else {
    static_assert(HasFields<T>, "a struct in state lists its members with LOCKSTEP_FIELDS");
    return []<class... Each>(TypeList<Each...> /*fields*/) {
      return detail::make_type(TypeKind::record, T::field_names, {&type_of<Each>...});
    }(detail::FieldTypes<T>{});
  }
}

}  // namespace lockstep
