#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "core/base/error.h"
#include "core/base/fields.h"

namespace lockstep {

/// A short label, such as a kind, a mode or the type of an event. It is stored in place, so it
/// copies and hashes like a number, and adding a label never changes the hash of another.
class Name {
 public:
  static constexpr std::size_t capacity = 24;

  constexpr Name() = default;
  constexpr Name(const char* text) : Name(std::string_view(text)) {}
  constexpr Name(std::string_view text) {
    ensure(text.size() <= capacity, "a name has at most 24 bytes");
    text.copy(letters_.data(), text.size());
  }

  [[nodiscard]] constexpr std::string_view view() const {
    const std::string_view padded(letters_.data(), capacity);
    return padded.substr(0, padded.find('\0'));
  }

  friend constexpr bool operator==(const Name&, const Name&) = default;

 private:
  std::array<char, capacity> letters_{};
};

template <NamedEnum T>
inline constexpr auto labels_of = [] {
  std::array<Name, names_of<T>.size()> labels{};
  for (std::size_t index = 0; index < labels.size(); ++index) {
    labels[index] = names_of<T>[index];
  }
  return labels;
}();

/// Returns an enumerator's name as a `Name`, for the observation.
template <NamedEnum T>
constexpr const Name& label_of(T value) {
  return labels_of<T>[static_cast<std::size_t>(value)];
}

}  // namespace lockstep
