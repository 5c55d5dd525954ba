#include "tools/app/traces/csv_cells.h"

#include <csv.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <regex>
#include <utility>

namespace lockstep {
namespace {

constexpr std::size_t max_number_length = 64;

struct ParsedRow {
  Cells cells;
  bool ended = false;
  bool malformed = false;  ///< a quote stands in the middle of a cell
};

/// Parses strictly. Otherwise libcsv reads on past `"a" b`, and joins cells without an error.
ParsedRow parse_row(std::string_view text, char delimiter, char quote) {
  const auto add_cell = [](void* cell, std::size_t size, void* row) {
    static_cast<ParsedRow*>(row)->cells.push_back(
        plain_cell({static_cast<const char*>(cell), size}));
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

std::string plain_cell(std::string_view text) {
  std::string plain;
  icu::StringByteSink sink(&plain);
  UErrorCode status = U_ZERO_ERROR;
  icu::Normalizer2::getNFKCInstance(status)->normalizeUTF8(0, text, sink, nullptr, status);
  plain.erase(plain.find_last_not_of(" \t") + 1);
  return plain.erase(0, plain.find_first_not_of(" \t"));
}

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

template <class Real>
std::optional<Real> NumberReader::number(std::string_view cell, bool may_group) {
  if (cell.size() > max_number_length) {
    return std::nullopt;
  }
  constexpr std::string_view minus_sign = "\u2212";
  std::string text(cell.substr(cell.starts_with('+') ? 1 : 0));
  if (text.starts_with(minus_sign)) {
    text.erase(0, minus_sign.size() - 1).front() = '-';
  }
  static const std::regex grouped(R"(-?[1-9]\d{0,2}([,. '])\d{3}((?:\1\d{3})*(?:[.,]\d+)?))");
  bool in_doubt = false;
  if (std::smatch parts; may_group && text.find_first_of(mark_ == '.' ? ", '" : ",. '") <= 4 &&
                         std::regex_match(text, parts, grouped) && parts.str(1)[0] != mark_) {
    const char separator = parts.str(1)[0];
    in_doubt = mark_ == '\0' && parts.length(2) == 0 && (separator == '.' || separator == ',');
    std::erase(text, in_doubt ? '\0' : separator);
  }
  if (const std::size_t mark = text.find_first_of(".,"); mark != std::string::npos) {
    if (mark_ != '\0' && text[mark] != mark_) {
      return std::nullopt;
    }
    is_mark_in_doubt_ = in_doubt || (is_mark_in_doubt_ && may_group && text.size() == mark + 4);
    mark_ = std::exchange(text[mark], '.');
  }
  Real value = 0.0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole = error == std::errc{} && end == text.data() + text.size();
  return whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

template std::optional<double> NumberReader::number(std::string_view, bool);
template std::optional<long double> NumberReader::number(std::string_view, bool);

}  // namespace lockstep
