#pragma once

// Random values of any type that state may have. These work only inside a property, where
// RapidCheck remembers each draw and shrinks it.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <bit>
#include <cmath>
#include <limits>

#include "core/contract/pack.h"

namespace lockstep {

/// From `low` to `high`, both included.
inline int draw_between(int low, int high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

inline std::size_t draw_below(std::size_t count) {
  return static_cast<std::size_t>(draw_between(0, static_cast<int>(count) - 1));
}

inline bool one_in(int count) { return draw_between(1, count) == count; }

template <class T>
T draw_among(std::initializer_list<T> choices) {
  return choices.begin()[draw_below(choices.size())];
}

inline std::uint64_t draw_bits() {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>());
}

/// Any bytes but 0, and often those that a report would show for a value of another type.
inline std::string draw_text() {
  if (one_in(2)) {
    return draw_among<const char*>({"", "none", "0", "true", "[]", "é\n"});
  }
  return (*rc::gen::arbitrary<std::string>()).substr(0, Name::capacity);
}

/// Small, at a limit, or any bits but a NaN's.
template <class T>
T draw_number() {
  using Limits = std::numeric_limits<T>;
  if (!one_in(2)) {
    return draw_among<T>({T{0}, T{1}, static_cast<T>(-T{0}), Limits::lowest(), Limits::max(),
                          Limits::denorm_min(), Limits::infinity()});
  }
  if constexpr (std::floating_point<T>) {
    using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    const T number = std::bit_cast<T>(static_cast<Bits>(draw_bits()));
    return std::isnan(number) ? T{0} : number;
  } else {
    return static_cast<T>(draw_bits());
  }
}

template <class T>
T draw() {
  T value{};
  const auto redraw = []<class Part>(Part& part) { part = draw<Part>(); };
  if constexpr (std::same_as<T, bool>) {
    value = one_in(2);
  } else if constexpr (std::is_arithmetic_v<T>) {
    value = draw_number<T>();
  } else if constexpr (NamedEnum<T>) {
    value = static_cast<T>(draw_below(names_of<T>.size()));
  } else if constexpr (std::is_enum_v<T>) {
    value = static_cast<T>(draw_number<std::underlying_type_t<T>>());
  } else if constexpr (std::same_as<T, std::string> || std::same_as<T, Name>) {
    value = T(draw_text());
  } else if constexpr (detail::is_optional<T>) {
    if (one_in(2)) {
      redraw(value.emplace());
    }
  } else if constexpr (detail::is_growing_list<T>) {
    for (auto left = std::min(draw_below(4), value.max_size()); left > 0; --left) {
      value.push_back(draw<typename T::value_type>());
    }
  } else if constexpr (detail::is_array<T>) {
    std::for_each(value.begin(), value.end(), redraw);
  } else if constexpr (detail::is_choice<T>) {
    detail::choose(value, draw_below(std::variant_size_v<T>));
    std::visit(redraw, value);
  } else {
    for_each_field(value, [&](std::string_view /*name*/, auto& member) { redraw(member); });
  }
  return value;
}

}  // namespace lockstep
