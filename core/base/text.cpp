#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "core/base/error.h"

namespace lockstep {
namespace {

constexpr std::size_t max_names_listed = 24;
constexpr std::size_t max_name_length_compared = 100;

template <class Number>
std::string shortest_text(Number value) {
  std::array<char, 64> text{};
  const bool plain =
      value == 0 || (std::abs(value) >= Number(1e-5) && std::abs(value) < Number(1e15));
  const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, format).ptr};
}

unsigned char fold(char letter) {
  const auto code = static_cast<unsigned char>(letter);
  if (letter == '-' || letter == ' ') {
    return '_';
  }
  return code >= 'A' && code <= 'Z' ? static_cast<unsigned char>(code - 'A' + 'a') : code;
}

/// Returns the edit distance, counting a swap of adjacent letters as one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  std::vector<std::size_t> above;
  for (std::size_t line = 0; line < a.size(); ++line) {
    const std::vector<std::size_t> two_above = std::exchange(above, row);
    ++row[0];
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t replaced =
          above[column - 1] + (fold(a[line]) == fold(b[column - 1]) ? 0 : 1);
      row[column] = std::min({replaced, above[column] + 1, row[column - 1] + 1});
      if (line > 0 && column > 1 && fold(a[line]) == fold(b[column - 2]) &&
          fold(a[line - 1]) == fold(b[column - 1])) {
        row[column] = std::min(row[column], two_above[column - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string to_text(float value) { return shortest_text(value); }
std::string to_text(double value) { return shortest_text(value); }

double as_written(float value) {
  const std::string text = to_text(value);
  double result = value;
  std::from_chars(text.data(), text.data() + text.size(), result);
  return result;
}

bool same_name(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char left, char right) { return fold(left) == fold(right); });
}

std::string folded_name(std::string_view name) {
  std::string folded(name);
  std::transform(name.begin(), name.end(), folded.begin(), fold);
  return folded;
}

std::string unknown_name(std::string_view what, std::string_view name,
                         std::span<const std::string_view> valid) {
  name = name.substr(0, max_name_length_compared);
  std::string message = "unknown " + std::string(what) + " '" + std::string(name) + "'";
  std::string_view nearest;
  std::size_t fewest_edits = std::max<std::size_t>(name.size() / 3, name.size() > 3 ? 2 : 1) + 1;
  for (const std::string_view candidate : valid) {
    const std::size_t edits = edit_distance(name, candidate);
    if (edits < fewest_edits) {
      fewest_edits = edits;
      nearest = candidate;
    }
  }
  if (!nearest.empty()) {
    return message + "; did you mean '" + std::string(nearest) + "'?";
  }
  if (valid.size() <= max_names_listed) {
    for (std::size_t index = 0; index < valid.size(); ++index) {
      message += index == 0 ? "; use one of: " : ", ";
      message += valid[index];
    }
  }
  return message;
}

void check_range(double value, double low, double high, const std::string& path) {
  if (!(value >= low && value <= high)) {
    const auto written = [](double number) {
      const bool was_float = std::abs(number) < 1e30 && static_cast<float>(number) == number;
      return was_float ? to_text(static_cast<float>(number)) : to_text(number);
    };
    throw FieldError(
        path, written(value) + " is out of range; use " + written(low) + " to " + written(high));
  }
}

}  // namespace lockstep
