#pragma once

// Fills a struct from a `Value`, field by name. This one reader serves scenarios, levels, messages
// and the documents of older recordings: a field that the value lacks keeps its default, and
// whatever does not fit is a `FieldError`.

#include <limits>
#include <span>
#include <string>

#include "core/base/error.h"
#include "core/contract/type.h"
#include "core/contract/types/links.h"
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
  void (*read)(const Value& value, const std::string& path, void* member, Links* links);
};

/// Fills each slot for which `value` has a field. Not a template, so that the reader of a struct
/// compiles to a table and one call.
void read_slots(const Value& value, const std::string& path, Names names, Names required,
                bool may_be_list, std::initializer_list<FieldSlot> slots, Links* links);

// Inlined and optimised for speed, these would make a game slower to compile. `links` is null
// unless a simulation's state is read in place.
template <class T>
[[gnu::cold, gnu::noinline]] void read_field(const Value& value, const std::string& path, T& out,
                                             Links* links);

template <class T>
void read_erased(const Value& value, const std::string& path, void* out, Links* links) {
  read_field(value, path, *static_cast<T*>(out), links);
}

template <class T>
T read_copy(const Value& value, const std::string& path) {
  T result = Access::make<T>(0);
  read_field(value, path, result, nullptr);
  return result;
}

template <class T>
void read_number(const Value& value, const std::string& path, T& out) {
  using Limits = std::numeric_limits<T>;
  if constexpr (std::same_as<T, bool>) {
    out = read_bool(value, path);
  } else if constexpr (std::same_as<T, char>) {
    out = static_cast<char>(read_unsigned(value, path, 0xFF));
  } else if constexpr (std::floating_point<T>) {
    out = static_cast<T>(read_real(value, path, Limits::max()));
  } else if constexpr (std::is_signed_v<T>) {
    out = static_cast<T>(read_signed(value, path, Limits::min(), Limits::max()));
  } else {
    out = static_cast<T>(read_unsigned(value, path, Limits::max()));
  }
}

/// Gives a list its length before it reads an item, so that no item moves afterwards.
template <class T>
void read_items(const Value& value, const std::string& path, T& out, Links* links) {
  const Value::List& items = read_list(value, path, is_array<T> ? out.size() : 0, out.max_size());
  if constexpr (!is_array<T>) {
    out.clear();
    while (out.size() < items.size()) {
      if constexpr (std::is_move_constructible_v<typename T::value_type>) {
        out.push_back(Access::make<typename T::value_type>(0));
      } else {
        out.emplace_back();
      }
    }
  }
  std::size_t index = 0;
  for (auto& item : out) {
    read_field(items[index], item_path(path, index), item, links);
    ++index;
  }
}

template <class T>
constexpr Names required_names_of() {
  if constexpr (requires { T::required_names; }) {
    return T::required_names;
  } else {
    return {};
  }
}

template <class T>
void read_members(const Value& value, const std::string& path, T& out, Links* links) {
  constexpr bool may_be_list = requires { T::written_as_list; };
  out.fields([&]<class... Members>(Members&... members) {
    read_slots(value, path, T::field_names, required_names_of<T>(), may_be_list,
               {FieldSlot{&members, &read_erased<Members>}...}, links);
  });
  if (links != nullptr) {
    links->add_object(&type_key<T>, value, &out);
  }
}

template <class T>
void read_chosen(const std::pair<std::size_t, GivenField>& chosen, T& out, Links* links) {
  const GivenField& given = chosen.second;
  choose(out, chosen.first);
  std::visit([&](auto& held) { read_field(*given.value, given.path, held, links); }, out);
}

template <class T>
void read_field(const Value& value, const std::string& path, T& out,
                [[maybe_unused]] Links* links) {
  if constexpr (HasCodec<T>) {
    Codec<T>::read(value, path, out, links);
  } else if constexpr (std::is_arithmetic_v<T>) {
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
      create<typename T::value_type>([&](auto&&... made) { out.emplace(std::move(made)...); });
      read_field(value, path, *out, links);
    }
  } else if constexpr (is_list<T>) {
    read_items(value, path, out, links);
  } else if constexpr (is_choice<T>) {
    read_chosen(read_choice(value, path, tags_of(out)), out, links);
  } else {
    read_members(value, path, out, links);
  }
}

/// What keeps a type from being read on its own, as a setup or an input is.
inline constexpr unsigned not_a_message =
    trait::unpackable | trait::unreadable | trait::has_pointer;

}  // namespace detail

/// Reads a `T` from `value`. Error messages refer to `value` as `path`.
template <class T>
T from_value(const Value& value, const std::string& path = {}) {
  if constexpr (!detail::lacks<T, detail::not_a_message>) {
    detail::refuse_type<T, detail::not_a_message>();
  } else if constexpr (!detail::CanCreate<T>) {
    detail::refuse_type<detail::Created<T>, detail::not_a_message>();
  } else {
    return detail::read_copy<T>(value, path);
  }
}

}  // namespace lockstep
