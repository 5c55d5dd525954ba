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
#include "core/contract/types/refusal.h"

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

  /// Whether it is `OpaqueBytes` in a section, which are a `text` with one name.
  [[nodiscard]] bool is_digest() const { return kind == TypeKind::text && !names.empty(); }

  friend bool operator==(const Type& a, const Type& b) {
    return a.kind == b.kind && a.children == b.children &&
           (a.kind == TypeKind::uint32 || a.names == b.names);
  }
};

namespace detail {

template <class... Alternatives>
constexpr std::array<std::string_view, sizeof...(Alternatives)> tags_of(
    const std::variant<Alternatives...>& /*choice*/) {
  return {Alternatives::tag...};
}

/// Sets `choice` to a default-constructed value of its alternative number `index`.
template <std::size_t Each = 0, class... Alternatives>
void choose(std::variant<Alternatives...>& choice, std::size_t index) {
  using Alternative = std::variant_alternative_t<Each, std::variant<Alternatives...>>;
  if (index == Each) {
    create<Alternative>([&](auto&&... made) { choice.template emplace<Each>(std::move(made)...); });
  } else if constexpr (Each + 1 < sizeof...(Alternatives)) {
    choose<Each + 1>(choice, index);
  }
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

/// Not a template, so that each `describe` compiles to a table and one call.
Type make_type(TypeKind kind, Names names = {}, std::initializer_list<Type (*)()> children = {});

template <class T>
constexpr TypeKind number_kind() {
  if constexpr (std::same_as<T, char>) {
    return TypeKind::uint8;  // whichever sign the processor gives it
  } else if constexpr (std::floating_point<T>) {
    return sizeof(T) == 4 ? TypeKind::float32 : TypeKind::float64;
  } else {
    const auto smallest = std::is_signed_v<T> ? TypeKind::int8 : TypeKind::uint8;
    const int wider = int{sizeof(T) >= 2} + int{sizeof(T) >= 4} + int{sizeof(T) >= 8};
    return static_cast<TypeKind>(static_cast<int>(smallest) + wider);
  }
}

template <class T>
[[gnu::cold, gnu::noinline]] Type describe() {
  if constexpr (HasCodec<T>) {
    return Codec<T>::type();
  } else if constexpr (std::same_as<T, bool>) {
    return make_type(TypeKind::boolean);
  } else if constexpr (std::is_arithmetic_v<T>) {
    return make_type(number_kind<T>());
  } else if constexpr (NamedEnum<T>) {
    return make_type(TypeKind::enumeration, names_of<T>);
  } else if constexpr (std::same_as<T, EntityId>) {
    return make_type(TypeKind::uint32, std::array{std::string_view("entity")});
  } else if constexpr (std::is_enum_v<T>) {
    return describe<std::underlying_type_t<T>>();
  } else if constexpr (std::same_as<T, std::string>) {
    return make_type(TypeKind::text);
  } else if constexpr (std::same_as<T, Name>) {
    return make_type(TypeKind::name);
  } else if constexpr (is_optional<T>) {
    return make_type(TypeKind::optional, {},
                     {&describe<std::remove_const_t<typename T::value_type>>});
  } else if constexpr (is_list<T>) {
    return make_type(TypeKind::list, {}, {&describe<std::remove_const_t<typename T::value_type>>});
  } else if constexpr (is_choice<T>) {
    return []<class... Each>(const std::variant<Each...>* /*choice*/) {
      const std::array<std::string_view, sizeof...(Each)> tags{Each::tag...};
      return make_type(TypeKind::choice, tags, {&describe<Each>...});
    }(static_cast<const T*>(nullptr));
  } else {
    return []<class... Each>(TypeList<Each...> /*fields*/) {
      return make_type(TypeKind::record, T::field_names, {&describe<Each>...});
    }(FieldTypes<T>{});
  }
}

}  // namespace detail

/// Returns the layout of a field of type `T`. docs/reference/state.md lists the possible types.
template <class T>
Type type_of() {
  if constexpr (detail::lacks<T, detail::trait::unstorable>) {
    return detail::describe<T>();
  } else {
    detail::refuse_type<T, detail::trait::unstorable>();
  }
}

}  // namespace lockstep
