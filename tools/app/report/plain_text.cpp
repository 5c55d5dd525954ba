#include "tools/app/report/plain_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

namespace lockstep {
namespace {

/// A longer cell overhangs its column, and does not widen every other row.
constexpr std::size_t widest_column = 60;

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

std::size_t width_of(std::string_view text) {
  return text.size() - std::count_if(text.begin(), text.end(), is_continuation);
}

/// The bytes of the printable character that `text` begins with; 0 when it begins with none.
std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) {
    return (lead >= ' ' && lead != 0x7F) || lead == '\n' || lead == '\t' ? 1 : 0;
  }
  if (length == 1 || length > std::min<std::size_t>(4, text.size())) {
    return 0;
  }
  char32_t code = lead & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (!is_continuation(byte)) {
      return 0;
    }
    code = (code << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  constexpr std::array<char32_t, 3> least{0xA0, 0x800, 0x10000};
  const bool reserved = (code >= 0xD800 && code < 0xE000) || code == 0xFFFE || code == 0xFFFF;
  return code >= least[length - 2] && code <= 0x10FFFF && !reserved ? length : 0;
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
      if (const std::size_t width = width_of(row[column]); width <= widest_column) {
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

std::string tick_text(Tick tick) {
  return fmt::format("tick {} ({:.2f} s)", tick, to_seconds(tick));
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
