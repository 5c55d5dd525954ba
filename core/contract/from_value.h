#pragma once

// Fills a struct from a `Value`, field by name. This one reader serves scenarios, levels, messages
// and the documents of older recordings: a field that the value lacks keeps its default, and
// whatever does not fit is a `FieldError`.

#include <limits>
#include <span>
#include <string>

#include "core/base/error.h"
#include "core/contract/type.h"
#include "core/contract/value.h"

namespace lockstep {
namespace detail {

bool read_bool(const Value& value, const std::string& path);
double read_real(const Value& value, const std::string& path, double max_magnitude);
std::int64_t read_signed(const Value& value, const std::string& path, std::int64_t low,
                         std::int64_t high);
std::uint64_t read_unsigned(const Value& value, const std::string& path, std::uint64_t high);
const std::string& read_text(const Value& value, const std::string& path, std::size_t max_length);
std::size_t read_enumerator(const Value& value, const std::string& path, Names names);
const Value::List& read_list(const Value& value, const std::string& path, std::size_t min_count,
                             std::size_t max_count);

struct GivenField {
  const Value* value = nullptr;  ///< null when the field is left out
  std::string path;              ///< with the key spelled as the file spells it
};

/// Looks up each of `names` in the record `value`.
std::vector<GivenField> read_record(const Value& value, const std::string& path, Names names,
                                    Names required, bool may_be_list);

/// Returns the index and the content of the one variant alternative that `value` holds.
std::pair<std::size_t, GivenField> read_choice(const Value& value, const std::string& path,
                                               Names tags);

/// A member to fill, with its type erased.
struct FieldSlot {
  void* member;
  void (*read)(const Value& value, const std::string& path, void* member);
};

/// Fills each slot for which `value` has a field. Not a template, so that the reader of a struct
/// compiles to a table and one call.
void read_slots(const Value& value, const std::string& path, Names names, Names required,
                bool may_be_list, std::initializer_list<FieldSlot> slots);

// Inlined and optimised for speed, these would make a game slower to compile.
template <class T>
[[gnu::cold, gnu::noinline]] void read_field(const Value& value, const std::string& path, T& out);

template <class T>
void read_erased(const Value& value, const std::string& path, void* out) {
  read_field(value, path, *static_cast<T*>(out));
}

template <class T>
void read_number(const Value& value, const std::string& path, T& out) {
  using Limits = std::numeric_limits<T>;
  if constexpr (std::same_as<T, bool>) {
    out = read_bool(value, path);
  } else if constexpr (std::floating_point<T>) {
    out = static_cast<T>(read_real(value, path, Limits::max()));
  } else if constexpr (std::is_signed_v<T>) {
    out = static_cast<T>(read_signed(value, path, Limits::min(), Limits::max()));
  } else {
    out = static_cast<T>(read_unsigned(value, path, Limits::max()));
  }
}

template <class T>
void read_items(const Value& value, const std::string& path, T& out) {
  const Value::List& items = read_list(value, path, is_array<T> ? out.size() : 0, out.max_size());
  if constexpr (is_growing_list<T>) {
    out.clear();
  }
  for (std::size_t index = 0; index < items.size(); ++index) {
    if constexpr (is_growing_list<T>) {
      out.push_back({});
    }
    read_field(items[index], item_path(path, index), out[index]);
  }
}

template <class T>
void read_members(const Value& value, const std::string& path, T& out) {
  Names required;
  if constexpr (requires { T::required_names; }) {
    required = T::required_names;
  }
  constexpr bool may_be_list = requires { T::written_as_list; };
  out.fields([&]<class... Members>(Members&... members) {
    read_slots(value, path, T::field_names, required, may_be_list,
               {FieldSlot{&members, &read_erased<Members>}...});
  });
}

template <class T>
void read_field(const Value& value, const std::string& path, T& out) {
  if constexpr (std::is_arithmetic_v<T>) {
    read_number(value, path, out);
  } else if constexpr (NamedEnum<T>) {
    out = static_cast<T>(read_enumerator(value, path, names_of<T>));
  } else if constexpr (std::is_enum_v<T>) {
    std::underlying_type_t<T> number{};
    read_number(value, path, number);
    out = static_cast<T>(number);
  } else if constexpr (std::same_as<T, std::string>) {
    out = read_text(value, path, out.max_size());
  } else if constexpr (std::same_as<T, Name>) {
    out = Name(read_text(value, path, Name::capacity));
  } else if constexpr (is_optional<T>) {
    out.reset();
    if (value.as<std::monostate>() == nullptr) {
      read_field(value, path, out.emplace());
    }
  } else if constexpr (is_list<T>) {
    read_items(value, path, out);
  } else if constexpr (is_choice<T>) {
    const auto chosen = read_choice(value, path, tags_of(out));
    choose(out, chosen.first);
    std::visit([&](auto& held) { read_field(*chosen.second.value, chosen.second.path, held); },
               out);
  } else {
    read_members(value, path, out);
  }
}

}  // namespace detail

/// Reads a `T` from `value`. Error messages refer to `value` as `path`.
template <class T>
T from_value(const Value& value, const std::string& path = {}) {
  T result{};
  detail::read_field(value, path, result);
  return result;
}

}  // namespace lockstep
