#include "tools/app/traces/csv_cells.h"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <regex>
#include <utility>

namespace lockstep {
namespace {

constexpr std::size_t longest_number = 64;

std::string trimmed(std::string_view text) {
  constexpr std::string_view no_break_space = "\u00A0";
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : {std::string_view(" "), {"\t"}, no_break_space}) {
      text.remove_prefix(text.starts_with(space) ? space.size() : 0);
      text.remove_suffix(text.ends_with(space) ? space.size() : 0);
    }
  }
  return std::string(text);
}

std::optional<double> plain_number(std::string_view text) {
  double value = 0.0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole = error == std::errc{} && end == text.data() + text.size();
  return whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

/// Drops the marks between groups of three digits; `decimal_mark` may not be known yet.
std::string ungrouped(const std::string& text, char decimal_mark) {
  static const std::regex grouped(
      "(-?[1-9][0-9]{0,2}(,|\\.| |'|\u00A0|\u202F)[0-9]{3}(?:\\2[0-9]{3})*)([.,][0-9]+)?");
  std::smatch parts;
  if (!std::regex_match(text, parts, grouped)) {
    return text;
  }
  const char mark = parts.str(2)[0];
  const bool might_be_decimal =
      (mark == '.' || mark == ',') &&
      (decimal_mark == mark || (decimal_mark == '\0' && !parts[3].matched));
  if (might_be_decimal) {
    return text;
  }
  std::string digits = parts.str(1);
  std::erase_if(digits, [](char each) { return each != '-' && (each < '0' || each > '9'); });
  return digits + parts.str(3);
}

}  // namespace

std::optional<Cells> split_cells(std::string_view line, char delimiter) {
  Cells cells(1);
  bool quoted = false;
  bool may_open = true;  // until a quote is found after some text of the cell
  for (std::size_t index = 0; index < line.size(); ++index) {
    const char letter = line[index];
    if (quoted && line.substr(index).starts_with("\"\"")) {
      cells.back() += line[index++];
    } else if (letter == '"' && quoted) {
      quoted = false;
    } else if (letter == '"' && may_open && trimmed(cells.back()).empty()) {
      quoted = true;
      cells.back().clear();
    } else if (letter == delimiter && !quoted) {
      cells.emplace_back();
      may_open = true;
    } else {
      may_open = may_open && letter != '"';
      cells.back() += letter;
    }
  }
  for (std::string& cell : cells) {
    cell = trimmed(cell);
  }
  return quoted ? std::nullopt : std::optional(std::move(cells));
}

std::optional<double> NumberReader::number(std::string_view cell, bool may_group) {
  if (cell.size() > longest_number) {
    return std::nullopt;
  }
  constexpr std::string_view minus_sign = "\u2212";
  std::string text(cell.substr(cell.starts_with('+') ? 1 : 0));
  if (text.starts_with(minus_sign)) {
    text.erase(0, minus_sign.size() - 1).front() = '-';
  }
  if (may_group && !(decimal_mark_ != ',' && plain_number(text))) {
    text = ungrouped(text, decimal_mark_);
  }
  if (const std::size_t mark = text.find_first_of(".,"); mark != std::string::npos) {
    if (decimal_mark_ != '\0' && text[mark] != decimal_mark_) {
      return std::nullopt;
    }
    decimal_mark_ = std::exchange(text[mark], '.');
  }
  return plain_number(text);
}

std::optional<double> NumberReader::clock_time(std::string_view cell, bool minutes_first) {
  static const std::regex pattern(
      R"((?:(\d{4})[-/](\d\d)[-/](\d\d)[T ])?(?:(\d{1,3}):)?([0-5]?\d):([0-5]\d)(?:[.,](\d+))?)"
      R"( ?(?:([AP])M)? ?(?:Z|UTC|([-+])(\d\d):?(\d\d)?)?)",
      std::regex::icase);
  const std::string text(cell);
  std::smatch parts;
  if (text.size() > longest_number || !std::regex_match(text, parts, pattern)) {
    return std::nullopt;
  }
  const auto part = [&](std::size_t index) {
    return parts[index].matched ? std::stoi(parts[index]) : 0;
  };
  if (!parts[4].matched &&
      (parts[1].matched || parts[8].matched || !(parts[7].matched || minutes_first))) {
    return std::nullopt;
  }
  double days = 0.0;
  if (parts[1].matched) {
    const auto date = std::chrono::year(part(1)) / part(2) / part(3);
    if (!date.ok()) {
      return std::nullopt;
    }
    days = static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count());
  }
  const bool afternoon = parts[8] == "P" || parts[8] == "p";
  const int hours = parts[8].matched ? part(4) % 12 + (afternoon ? 12 : 0) : part(4);
  const int zone = (parts[9] == "-" ? -1 : 1) * (part(10) * 60 + part(11));
  const double fraction =
      plain_number(std::string("0.").append(parts.str(7)).append("0")).value_or(0.0);
  return ((days * 24 + hours) * 60 + part(5) - zone) * 60 + part(6) + fraction;
}

}  // namespace lockstep
