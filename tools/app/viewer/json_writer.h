#pragma once

// Writes JSON directly from structs. Building a `Value` tree for each frame would cost more than
// the simulation step.

#include <fmt/format.h>

#include <cmath>
#include <string>

#include "core/base/ids.h"
#include "core/contract/type.h"

namespace lockstep::viewer {

/// Thousandths are enough for a picture in metres, and take half the bytes.
enum class Precision { thousandths, exact };

/// Appends `text` as a JSON string. Bytes that are not UTF-8 become U+FFFD.
void append_text(std::string& json, std::string_view text);

template <class T>
void append_json(std::string& json, const T& value, Precision precision) {
  if constexpr (std::same_as<T, bool>) {
    json += value ? "true" : "false";
  } else if constexpr (std::floating_point<T>) {
    json += !std::isfinite(value)           ? "0"
            : precision == Precision::exact ? fmt::to_string(value)
                                            : fmt::to_string(std::round(value * 1000.0) / 1000.0);
  } else if constexpr (std::integral<T>) {
    json += fmt::to_string(value);
  } else if constexpr (NamedEnum<T>) {
    json.append("\"").append(name_of(value)).append("\"");
  } else if constexpr (std::is_enum_v<T>) {
    json += fmt::to_string(index_of(value));
  } else if constexpr (std::same_as<T, Name>) {
    append_text(json, value.view());
  } else if constexpr (std::same_as<T, std::string>) {
    append_text(json, value);
  } else if constexpr (detail::is_optional<T>) {
    value ? append_json(json, *value, precision) : void(json += "null");
  } else if constexpr (detail::is_list<T>) {
    json += '[';
    for (const auto& item : value) {
      json += json.back() == '[' ? "" : ",";
      append_json(json, item, precision);
    }
    json += ']';
  } else {
    json += '{';
    for_each_field(value, [&](std::string_view name, const auto& member) {
      json.append(json.back() == '{' ? "\"" : ",\"").append(name).append("\":");
      append_json(json, member, precision);
    });
    json += '}';
  }
}

template <class T>
std::string json_of(const T& value, Precision precision = Precision::thousandths) {
  std::string json;
  append_json(json, value, precision);
  return json;
}

}  // namespace lockstep::viewer
