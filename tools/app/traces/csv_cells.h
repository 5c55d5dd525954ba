#pragma once

// Parses CSV cells as spreadsheets and data loggers write them.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

using Cells = std::vector<std::string>;

/// Trims a text and puts it in Unicode's form NFKC, in which no-break spaces and full-width signs
/// are plain ones.
std::string plain_cell(std::string_view text);

/// Splits one row into unquoted, plain cells. Returns nothing when `text` ends inside quotes, so
/// that the row goes on in the next line.
std::optional<Cells> split_cells(std::string_view text, char delimiter);

/// Parses the numbers of one file. The first decimal mark that it sees applies to the whole file.
class NumberReader {
 public:
  /// Parses a cell that is a finite number. Thousands separators are allowed only if `may_group`.
  template <class Real = double>
  std::optional<Real> number(std::string_view cell, bool may_group = false);

  /// Whether each decimal mark so far could also be a thousands separator, as in `1,000`.
  [[nodiscard]] bool is_mark_in_doubt() const { return is_mark_in_doubt_; }

 private:
  char mark_ = '\0';
  bool is_mark_in_doubt_ = false;
};

}  // namespace lockstep
