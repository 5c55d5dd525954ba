#pragma once

// Formatting helpers for text reports, and escaping of user text for terminals, shells, CSV and
// XML.

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/contract/tick_rate.h"

namespace lockstep {

using Row = std::vector<std::string>;

/// Returns the items that fit a list of `max_count`.
template <class T>
std::span<const T> first_of(const std::vector<T>& items, std::size_t max_count) {
  return std::span(items).first(std::min(items.size(), max_count));
}

/// Rows as lines, with their columns aligned on the left.
std::string table_text(const std::vector<Row>& rows, std::string_view indent = "  ");

/// Formats a tick as "tick 412 (6.87 s)", or without the time if the rate is unknown.
std::string tick_text(Tick tick, std::optional<TickRate> rate);

/// Formats a count with its noun, as "1 tick" or "7200 ticks".
std::string count_text(std::uint64_t count, std::string_view noun);

/// Returns valid UTF-8. Control characters other than line feeds and tabs become U+FFFD.
std::string printable(std::string_view text);

/// Returns a path from the current folder if it lies under that, and otherwise as it is.
std::string short_path(const std::string& path);

/// Quotes `text` as one shell word, if it needs quoting.
std::string shell_word(std::string_view text);

/// Escapes `text` as a CSV cell that a spreadsheet will not run as a formula.
std::string csv_cell(std::string_view text);

/// Escapes `text` for an XML attribute or element.
std::string xml_text(std::string_view text);

}  // namespace lockstep
