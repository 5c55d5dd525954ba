#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "core/base/error.h"

namespace lockstep {

/// Data whose type is known only at run time: a decoded snapshot, or a parsed TOML or JSON file. An
/// enumerator is held as its name, an empty optional as `std::monostate`, and a variant as a record
/// with one field.
struct Value {
  struct Field;
  using List = std::vector<Value>;
  using Record = std::vector<Field>;

  /// Every integer that fits `std::int64_t` is held as one.
  std::variant<std::monostate, bool, std::int64_t, std::uint64_t, float, double, std::string, List,
               Record>
      held;

  template <class T>
  [[nodiscard]] const T* as() const {
    return std::get_if<T>(&held);
  }

  /// Returns the named field, or null if there is none or this value is not a record.
  [[nodiscard]] const Value* field(std::string_view name) const;

  friend bool operator==(const Value& a, const Value& b);
};

struct Value::Field {
  std::string name;
  Value value;

  friend bool operator==(const Field&, const Field&) = default;
};

/// Formats a value on one line. Numbers are exact: they parse back to the same bits.
std::string to_text(const Value& value);

}  // namespace lockstep
