#include "replayer/traces/bad_json.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace lockstep {
namespace {

constexpr std::size_t quoted_bytes = 24;

/// Returns advice for the usual ways in which a game fails to write JSON, by the text that ends at
/// the fault and the text that follows it.
std::string_view advice_for(std::string_view before, std::string_view after) {
  const std::size_t start = before.find_last_of(":,[ -", before.size() - 2) + 1;
  std::string word = std::string(before.substr(start)).append(after.substr(0, 3));
  std::ranges::transform(word, word.begin(), [](char letter) { return letter | ' '; });
  if (word.starts_with("nan") || word.starts_with("inf")) {
    return R"(; JSON has no NaN or infinity, so write them as text: "nan")";
  }
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  if (start >= 2 && before[start - 1] == ',' && is_digit(before[start - 2]) && is_digit(word[0])) {
    return "; was a number written with a decimal comma?";
  }
  return "";
}

}  // namespace

std::string describe_bad_json(std::string_view line) {
  try {
    [[maybe_unused]] const auto nothing =
        nlohmann::json::parse(line, [](auto&&... /*part*/) { return false; });
  } catch (const nlohmann::json::parse_error& error) {
    if (error.byte > line.size()) {
      return "it is not JSON: the line ends before its object does; a tick takes exactly one line";
    }
    const std::string_view what = error.what();
    std::string_view cause = what.substr(what.find(" - ") + 3);
    cause = cause.substr(0, cause.find("; last read"));
    const std::string_view before = line.substr(0, error.byte);
    const std::size_t first = before.size() - std::min(before.size(), quoted_bytes);
    return fmt::format("it is not JSON at column {}, near `{}`: {}{}", error.byte,
                       line.substr(first, before.size() - first + 4), cause,
                       advice_for(before, line.substr(error.byte)));
  } catch (const nlohmann::json::out_of_range&) {
    return "a number is too large for a double";
  }
  return "an integer does not fit 64 bits; write it as text";
}

}  // namespace lockstep
