#include "core/contract/validate_document.h"

#include <cmath>
#include <optional>

#include "core/base/text.h"
#include "core/contract/dynamic_value.h"

namespace lockstep {
namespace {

constexpr int max_nesting = 32;

/// Lists and records count too. One byte can decode to a hundred, so this limit bounds memory.
constexpr std::size_t max_values = 10'000'000;
/// Decoding copies a name each time that it occurs, so a long one counts as several values.
constexpr std::size_t name_bytes_per_value = 16;

void check_type(const Type& type, int depth) {
  constexpr auto require = ByteCursor::require;
  require(depth <= max_nesting, "its type is nested too deeply");
  require(type.kind <= TypeKind::dynamic, "it has a field of an unknown type");
  if (type.kind == TypeKind::optional || type.kind == TypeKind::list) {
    require(type.children.size() == 1, "a list or an optional has no item type");
  } else if (type.kind == TypeKind::record || type.kind == TypeKind::choice) {
    require(!type.names.empty() && type.names.size() == type.children.size(),
            "a record's names and types do not match");
  }
  for (const Type& child : type.children) {
    check_type(child, depth + 1);
  }
}

class Checker {
 public:
  Checker(ByteView bytes, std::optional<float> max_magnitude)
      : bytes_(bytes), max_magnitude_(max_magnitude) {}

  /// Returns how many bytes follow the value.
  std::size_t check_front(const Type& type) {
    check_type(type, 0);
    pass(type);
    return bytes_.left();
  }

  void check(const Type& type) {
    ByteCursor::require(check_front(type) == 0, "it is longer than its type says");
  }

 private:
  /// Enforces the value limit, for `validate_layout` only: a section too large to decode can still
  /// be hashed.
  void count(std::size_t values) {
    values_ += values;
    if (!max_magnitude_ && values_ > max_values) {
      throw Error("the data holds more than 10 million values, which is the limit");
    }
  }

  void count_name(const Type& type, std::size_t index) {
    count(type.names[index].size() / name_bytes_per_value);
  }

  void pass(const Type& type) {
    count(1);
    switch (type.kind) {
      case TypeKind::boolean: bytes_.below(2); break;
      case TypeKind::float32:
        pass_real(bytes_.number<float>(), max_magnitude_.value_or(0.0F));
        break;
      case TypeKind::float64: pass_real(bytes_.number<double>(), HUGE_VAL); break;
      case TypeKind::text: bytes_.take(bytes_.number<std::uint32_t>()); break;
      case TypeKind::enumeration: count_name(type, bytes_.below(type.names.size())); break;
      case TypeKind::optional:
        if (bytes_.below(2) == 1) {
          pass(type.children[0]);
        }
        break;
      case TypeKind::list:
        for (std::size_t index = 0, size = bytes_.number<std::uint32_t>(); index < size; ++index) {
          pass_part(type, index);
        }
        break;
      case TypeKind::record:
        for (std::size_t index = 0; index < type.children.size(); ++index) {
          pass_part(type, index);
        }
        break;
      case TypeKind::choice: pass_part(type, bytes_.below(type.names.size())); break;
      case TypeKind::dynamic: count(skip_dynamic(bytes_)); break;
      default: bytes_.take(plain_size(type.kind));
    }
  }

  /// Validates one child. The path of a bad number is built as the exception propagates.
  void pass_part(const Type& whole, std::size_t index) {
    const bool is_item = whole.kind == TypeKind::list;
    if (!is_item) {
      count_name(whole, index);
    }
    try {
      pass(whole.children[is_item ? 0 : index]);
    } catch (const FieldError& error) {
      const std::string step = is_item ? item_path({}, index) : "." + whole.names[index];
      throw FieldError(step + error.path(), error.cause());
    }
  }

  void pass_real(double number, double bound) const {
    if (!max_magnitude_ || std::abs(number) <= bound) {
      return;
    }
    if (std::isnan(number)) {
      throw FieldError({}, "is NaN");
    }
    check_range(number, -bound, bound, {});
  }

  ByteCursor bytes_;
  std::optional<float> max_magnitude_;
  std::size_t values_ = 0;
};

}  // namespace

void validate_layout(const Type& type, ByteView bytes) { Checker(bytes, std::nullopt).check(type); }

bool has_trailing_bytes(const Type& type, ByteView bytes) {
  return Checker(bytes, HUGE_VALF).check_front(type) > 0;
}

void validate_numbers(const Type& type, ByteView bytes, float max_magnitude,
                      const std::string& path) {
  try {
    Checker(bytes, max_magnitude).check(type);
  } catch (const FieldError& error) {
    const bool leading_dot = path.empty() && error.path().starts_with('.');
    throw FieldError(path + error.path().substr(leading_dot ? 1 : 0), error.cause());
  }
}

}  // namespace lockstep
