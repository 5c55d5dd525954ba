#include "core/contract/from_value.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/base/text.h"

namespace lockstep::detail {
namespace {

constexpr std::size_t max_quote_length = 40;

[[noreturn]] void refuse(const Value& value, const std::string& path, const std::string& expected) {
  std::string found;
  if (value.as<Value::List>() != nullptr) {
    found = "a list of " + std::to_string(value.as<Value::List>()->size());
  } else if (value.as<Value::Record>() != nullptr) {
    found = "a table";
  } else if (const auto* text = value.as<std::string>()) {
    found = "the text '" + text->substr(0, max_quote_length) + "'";
  } else {
    found = to_text(value);
  }
  throw FieldError(path, "expected " + expected + ", found " + found);
}

std::optional<double> real_in(const Value& value) {
  return std::visit(
      []<class T>(const T& held) -> std::optional<double> {
        if constexpr (std::is_arithmetic_v<T> && !std::same_as<T, bool>) {
          return static_cast<double>(held);
        } else {
          return std::nullopt;
        }
      },
      value.held);
}

/// Returns the value as an integer if it is a whole number, such as `16` or `16.0`.
std::optional<std::int64_t> integer_in(const Value& value) {
  if (const auto* whole = value.as<std::int64_t>()) {
    return *whole;
  }
  const std::optional<double> real = real_in(value);
  if (real && std::abs(*real) <= 0x1p53 && std::floor(*real) == *real) {
    return static_cast<std::int64_t>(*real);
  }
  return std::nullopt;
}

std::size_t position_of(std::string_view name, Names names, std::string_view what,
                        const std::string& path) {
  auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) {
    found = std::find_if(names.begin(), names.end(),
                         [&](std::string_view each) { return same_name(each, name); });
  }
  if (found == names.end()) {
    throw FieldError(path, unknown_name(what, name, names));
  }
  return static_cast<std::size_t>(found - names.begin());
}

}  // namespace

bool read_bool(const Value& value, const std::string& path) {
  if (value.as<bool>() == nullptr) {
    refuse(value, path, "true or false");
  }
  return *value.as<bool>();
}

double read_real(const Value& value, const std::string& path, double max_magnitude) {
  const std::optional<double> real = real_in(value);
  // Infinity is valid in a snapshot. In a text file, where numbers are doubles, it is a mistake.
  const bool stored =
      value.as<float>() != nullptr || max_magnitude > std::numeric_limits<float>::max();
  if (!real || std::isnan(*real) || (!stored && std::abs(*real) > max_magnitude)) {
    refuse(value, path, real ? "a finite number" : "a number");
  }
  return *real;
}

std::int64_t read_signed(const Value& value, const std::string& path, std::int64_t low,
                         std::int64_t high) {
  const std::optional<std::int64_t> whole = integer_in(value);
  if (!whole) {
    refuse(value, path, "a whole number");
  }
  if (*whole < low || *whole > high) {
    refuse(value, path,
           *whole < low ? "at least " + std::to_string(low) : "at most " + std::to_string(high));
  }
  return *whole;
}

std::uint64_t read_unsigned(const Value& value, const std::string& path, std::uint64_t high) {
  if (const auto* huge = value.as<std::uint64_t>(); huge != nullptr && *huge <= high) {
    return *huge;
  }
  const std::uint64_t max_value =
      std::min<std::uint64_t>(high, std::numeric_limits<std::int64_t>::max());
  return static_cast<std::uint64_t>(
      read_signed(value, path, 0, static_cast<std::int64_t>(max_value)));
}

const std::string& read_text(const Value& value, const std::string& path, std::size_t max_length) {
  const auto* text = value.as<std::string>();
  if (text == nullptr) {
    refuse(value, path, "text in quotes");
  }
  if (text->size() > max_length) {
    refuse(value, path, "at most " + std::to_string(max_length) + " bytes of text");
  }
  return *text;
}

std::size_t read_enumerator(const Value& value, const std::string& path, Names names) {
  return position_of(read_text(value, path, std::string::npos), names, "name", path);
}

const Value::List& read_list(const Value& value, const std::string& path, std::size_t min_count,
                             std::size_t max_count) {
  const auto* list = value.as<Value::List>();
  if (list == nullptr) {
    refuse(value, path, "a list");
  }
  if (list->size() < min_count || list->size() > max_count) {
    refuse(
        value, path,
        (min_count == max_count ? "a list of " : "a list of at most ") + std::to_string(max_count));
  }
  return *list;
}

std::vector<GivenField> read_record(const Value& value, const std::string& path, Names names,
                                    Names required, bool may_be_list) {
  std::vector<GivenField> given(names.size());
  const auto* record = value.as<Value::Record>();
  if (record == nullptr && may_be_list) {
    const Value::List& items = read_list(value, path, names.size(), names.size());
    for (std::size_t index = 0; index < items.size(); ++index) {
      given[index] = {&items[index], item_path(path, index)};
    }
    return given;
  }
  if (record == nullptr) {
    refuse(value, path, "a table");
  }
  for (const auto& [key, field] : *record) {
    std::string key_path = field_path(path, key);
    GivenField& slot = given[position_of(key, names, "key", key_path)];
    if (slot.value != nullptr) {
      throw FieldError(key_path, "the key '" + key + "' is given twice, in two spellings");
    }
    slot = {&field, std::move(key_path)};
  }
  for (const std::string_view name : required) {
    if (given[position_of(name, names, "key", path)].value == nullptr) {
      throw FieldError(path, "the key '" + std::string(name) + "' is missing");
    }
  }
  return given;
}

void read_slots(const Value& value, const std::string& path, Names names, Names required,
                bool may_be_list, std::initializer_list<FieldSlot> slots, Links* links) {
  const FieldSlot* slot = slots.begin();
  for (const GivenField& field : read_record(value, path, names, required, may_be_list)) {
    if (field.value != nullptr) {
      slot->read(*field.value, field.path, slot->member, links);
    }
    ++slot;
  }
}

std::pair<std::size_t, GivenField> read_choice(const Value& value, const std::string& path,
                                               Names tags) {
  const auto* record = value.as<Value::Record>();
  if (record == nullptr || record->size() != 1) {
    refuse(value, path, "a table with exactly one key, such as '" + std::string(tags[0]) + "'");
  }
  const auto& [key, field] = record->front();
  const std::string key_path = field_path(path, key);
  return {position_of(key, tags, "key", key_path), {&field, key_path}};
}

}  // namespace lockstep::detail
