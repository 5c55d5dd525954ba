#pragma once

// The cells of a CSV file as spreadsheets and loggers write them.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

using Cells = std::vector<std::string>;

/// Unquoted and trimmed. None when the line ends inside quotes, and so goes on.
std::optional<Cells> split_cells(std::string_view line, char delimiter);

/// Reads the numbers of one file, which keeps to one decimal mark: the first that it shows.
class NumberReader {
 public:
  /// None unless the whole cell is a finite number. Thousands may be grouped only if `may_group`.
  std::optional<double> number(std::string_view cell, bool may_group);

  /// The seconds of `h:mm:ss`, with an optional fraction, ISO date, AM or PM, and zone; or of
  /// `mm:ss`, which needs a fraction or `minutes_first` to be told from `h:mm`.
  static std::optional<double> clock_time(std::string_view cell, bool minutes_first);

 private:
  char decimal_mark_ = '\0';
};

}  // namespace lockstep
