#pragma once

// The cells of a CSV file as spreadsheets and loggers write them.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

using Cells = std::vector<std::string>;

/// Splits one row into unquoted, trimmed cells. Returns nothing when `text` ends inside quotes, so
/// that the row goes on in the next line.
std::optional<Cells> split_cells(std::string_view text, char delimiter);

/// Reads the numbers of one file, which keeps to one decimal mark: the first that it shows.
class NumberReader {
 public:
  /// None unless the whole cell is a finite number. Thousands may be grouped only if `may_group`.
  std::optional<double> number(std::string_view cell, bool may_group);

 private:
  char decimal_mark_ = '\0';
};

}  // namespace lockstep
