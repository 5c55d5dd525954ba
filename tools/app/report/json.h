#pragma once

// Converts between `Value` and JSON text.

#include <string>
#include <string_view>

#include "core/contract/document.h"

namespace lockstep {

enum class JsonStyle { compact, indented };

/// Fields keep their order, a float prints as it was written, a number that is not finite is null,
/// and bytes that are not UTF-8 become U+FFFD.
std::string to_json(const Value& value, JsonStyle style = JsonStyle::compact);

/// Throws `Error` for text that is not JSON or is nested too deeply.
Value parse_json(std::string_view text);

/// Makes a field of a report, from a `Value` or from anything that `to_value` takes.
template <class T>
Value::Field entry(std::string name, const T& value) {
  if constexpr (std::is_convertible_v<T, std::string_view>) {
    return {std::move(name), {std::string(value)}};
  } else if constexpr (std::same_as<T, Value> || std::same_as<T, Value::List> ||
                       std::same_as<T, Value::Record>) {
    return {std::move(name), Value{value}};
  } else {
    return {std::move(name), to_value(value)};
  }
}

}  // namespace lockstep
