#include "tools/app/report/plain_text.h"

#include <fmt/format.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <filesystem>

namespace lockstep {
namespace {

/// A longer cell overhangs its column, and does not widen every other row.
constexpr std::size_t max_column_width = 60;

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

std::size_t width_of(std::string_view text) {
  return text.size() - std::count_if(text.begin(), text.end(), is_continuation);
}

/// Returns the byte length of the printable character that starts `text`, or 0 if there is none.
std::size_t printable_length(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const auto available =
      static_cast<std::int32_t>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
  std::int32_t length = 0;
  UChar32 code = 0;
  U8_NEXT(bytes, length, available, code);
  const bool control =
      (code < ' ' && code != '\n' && code != '\t') || (code >= 0x7F && code < 0xA0);
  return control || code == 0xFFFE || code == 0xFFFF ? 0 : length;  // an invalid one is negative
}

std::string replaced(std::string_view text, char letter, std::string_view by) {
  std::string result;
  for (const char& each : text) {
    result += each == letter ? by : std::string_view(&each, 1);
  }
  return result;
}

}  // namespace

std::string table_text(const std::vector<Row>& rows, std::string_view indent) {
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column + 1 < row.size(); ++column) {
      if (const std::size_t width = width_of(row[column]); width <= max_column_width) {
        widths[column] = std::max(widths[column], width);
      }
    }
  }
  std::string text;
  for (const Row& row : rows) {
    std::string line(indent);
    for (std::size_t column = 0; column < row.size(); ++column) {
      line += row[column];
      line.append(widths[column] - std::min(widths[column], width_of(row[column])) + 2, ' ');
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

std::string tick_text(Tick tick, std::optional<TickRate> rate) {
  return rate ? fmt::format("tick {} ({:.2f} s)", tick, rate->to_seconds(tick))
              : fmt::format("tick {}", tick);
}

std::string count_text(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    result += length > 0 ? text.substr(0, length) : "\uFFFD";
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::string short_path(const std::string& path) {
  std::error_code ignored;
  const std::string relative = std::filesystem::proximate(path, ignored);
  return relative.empty() || relative.starts_with("..") ? path : relative;
}

std::string shell_word(std::string_view text) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./=+,";
  if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos) {
    return std::string(text);
  }
  return fmt::format("'{}'", replaced(text, '\'', "'\\''"));
}

std::string csv_cell(std::string_view text) {
  std::string cell(text.find_first_of("=+-@\t\r") == 0 ? "'" : "");
  cell += text;
  if (cell.find_first_of(",;\"\t\r\n") == std::string::npos) {
    return cell;
  }
  return fmt::format("\"{}\"", replaced(cell, '"', "\"\""));
}

std::string xml_text(std::string_view text) {
  const std::string safe = replaced(printable(text), '&', "&amp;");
  return replaced(replaced(replaced(safe, '<', "&lt;"), '>', "&gt;"), '"', "&quot;");
}

}  // namespace lockstep
