#pragma once

// How a trace's JSON values are read as numbers and ids.

#include <simdjson.h>

#include <cmath>
#include <optional>
#include <string>

#include "core/base/text.h"

namespace lockstep::json {

using simdjson::dom::array;
using simdjson::dom::element;
using simdjson::dom::element_type;
using simdjson::dom::object;

template <class T>
std::optional<T> as(element value) {
  T result;
  return value.get(result) == simdjson::SUCCESS ? std::optional(result) : std::nullopt;
}

/// The same for a value whose type is known.
template <class T>
T known(element value) {
  return value.get<T>().value_unsafe();
}

inline std::optional<element> member(object record, std::string_view key) {
  element value;
  return record.at_key(key).get(value) == simdjson::SUCCESS ? std::optional(value) : std::nullopt;
}

inline bool is_whole(double number) {
  return std::abs(number) < 0x1p63 &&
         static_cast<double>(static_cast<std::int64_t>(number)) == number;
}

/// Some languages write every number as a real, so 7.0 is an integer too.
inline std::optional<std::int64_t> integer_in(element value) {
  if (value.type() != element_type::DOUBLE) {
    return as<std::int64_t>(value);
  }
  const double number = value.get_double().value_unsafe();
  return is_whole(number) ? std::optional(static_cast<std::int64_t>(number)) : std::nullopt;
}

/// An integer or a text, in an order that does not depend on how it was written.
struct Id {
  enum class Kind { none, integer, large, text };

  Kind kind = Kind::none;
  std::int64_t number = 0;
  std::string_view text{};

  explicit operator bool() const { return kind != Kind::none; }
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees the 0 that the compiler generates
  friend auto operator<=>(const Id&, const Id&) = default;

  [[nodiscard]] std::string to_text() const {
    return kind == Kind::integer ? std::to_string(number)
           : kind == Kind::large ? std::to_string(static_cast<std::uint64_t>(number))
                                 : std::string(text);
  }
};

inline Id id_in(element value) {
  if (const auto number = integer_in(value)) {
    return {Id::Kind::integer, *number};
  }
  if (const auto large = as<std::uint64_t>(value)) {
    return {Id::Kind::large, static_cast<std::int64_t>(*large)};
  }
  const auto text = as<std::string_view>(value);
  return text ? Id{Id::Kind::text, 0, *text} : Id{};
}

/// Returns the `id` of a value that is an object with one.
inline Id id_of(element value) {
  const auto record = as<object>(value);
  const auto id = record ? member(*record, "id") : std::nullopt;
  return id ? id_in(*id) : Id{};
}

}  // namespace lockstep::json
