#pragma once

// Parses CSV cells as spreadsheets and data loggers write them.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

using Cells = std::vector<std::string>;

/// Splits one row into unquoted, trimmed cells. Returns nothing when `text` ends inside quotes, so
/// that the row goes on in the next line.
std::optional<Cells> split_cells(std::string_view text, char delimiter);

/// Parses the numbers of one file. The first decimal mark that it sees applies to the whole file.
class NumberReader {
 public:
  /// Parses a cell that is a finite number. Thousands separators are allowed only if `may_group`.
  std::optional<double> number(std::string_view cell, bool may_group);

 private:
  char decimal_mark_ = '\0';
};

}  // namespace lockstep
