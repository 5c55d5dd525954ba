#include "tools/app/traces/csv_cells.h"

#include <csv.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <regex>
#include <utility>

namespace lockstep {
namespace {

constexpr std::size_t max_number_length = 64;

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

/// Removes thousands separators. `decimal_mark` may not be known yet.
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

struct ParsedRow {
  Cells cells;
  bool ended = false;
  bool malformed = false;  ///< a quote stands in the middle of a cell
};

/// Parses strictly. Otherwise libcsv reads on past `"a" b`, and joins cells without an error.
ParsedRow parse_row(std::string_view text, char delimiter, char quote) {
  const auto add_cell = [](void* cell, std::size_t size, void* row) {
    static_cast<ParsedRow*>(row)->cells.push_back(trimmed({static_cast<const char*>(cell), size}));
  };
  const auto end_row = [](int /*terminator*/, void* row) {
    static_cast<ParsedRow*>(row)->ended = true;
  };
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL | CSV_STRICT);
  csv_set_delim(&parser, delimiter);
  csv_set_quote(&parser, quote);
  ParsedRow row;
  row.malformed =
      csv_parse(&parser, text.data(), text.size(), add_cell, end_row, &row) != text.size() ||
      csv_parse(&parser, "\n", 1, add_cell, end_row, &row) != 1;
  csv_free(&parser);
  return row;
}

}  // namespace

std::optional<Cells> split_cells(std::string_view text, char delimiter) {
  ParsedRow row = parse_row(text, delimiter, '"');
  // A logger that does not quote writes cells such as `17" wheel` and `"Red" car`.
  if (row.malformed && text.find('\n') == std::string_view::npos) {
    row = parse_row(text, delimiter, '\0');
    for (std::string& cell : row.cells) {
      if (cell.starts_with('"') && std::erase(cell, '"') % 2 != 0) {
        return std::nullopt;  // the delimiter after it may be quoted
      }
    }
  }
  return row.ended && !row.malformed ? std::optional(std::move(row.cells)) : std::nullopt;
}

std::optional<double> NumberReader::number(std::string_view cell, bool may_group) {
  if (cell.size() > max_number_length) {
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

}  // namespace lockstep
