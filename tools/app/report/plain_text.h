#pragma once

// What the text reports share, and what keeps users' text from becoming anything else.

#include <string>
#include <string_view>
#include <vector>

#include "core/base/tick.h"

namespace lockstep {

using Row = std::vector<std::string>;

/// Rows as lines, with their columns aligned on the left.
std::string table_text(const std::vector<Row>& rows, std::string_view indent = "  ");

/// "tick 412 (6.87 s)"
std::string tick_text(Tick tick);

/// "1 tick", "7200 ticks"
std::string count_text(std::uint64_t count, std::string_view noun);

/// Valid UTF-8 with no control characters but line feeds and tabs: others become U+FFFD.
std::string printable(std::string_view text);

/// One word of a command that a person can paste into a shell.
std::string shell_word(std::string_view text);

/// A cell of a CSV file that a spreadsheet will not run as a formula.
std::string csv_cell(std::string_view text);

/// For an XML attribute or element.
std::string xml_text(std::string_view text);

}  // namespace lockstep
