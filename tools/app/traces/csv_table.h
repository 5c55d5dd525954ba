#pragma once

#include <deque>

#include "core/base/error.h"
#include "replayer/text/text_file.h"
#include "replayer/text/unpacked_file.h"
#include "tools/app/traces/trace_columns.h"

namespace lockstep {

/// The rows of a CSV speed trace, from its header on.
class CsvTable {
 public:
  /// Finds the header, below any title rows.
  CsvTable(UnpackedFile& file, const TraceOptions& options);

  [[nodiscard]] const Cells& header() const { return header_.cells; }
  [[nodiscard]] const TraceColumns& columns() const { return header_.columns; }

  /// Returns the next row that is not blank, with at least as many cells as the header.
  std::optional<Cells> next_row();

  /// The line that was read last: at first, the header's.
  [[nodiscard]] std::size_t line() const { return line_; }

  /// Returns an error at the line that was read last.
  [[nodiscard]] Error error(std::string_view cause) const;

 private:
  struct Header {
    Cells cells;
    TraceColumns columns;
    char delimiter = ',';  ///< a space stands for any run of spaces and tabs
    std::size_t line = 0;
  };

  std::optional<Header> find_header(const TraceOptions& options);
  static void add_candidates(const std::string& text, std::size_t line, const TraceOptions& options,
                             std::deque<Header>& candidates);
  std::optional<std::string> next_line();

  TextFile file_;
  std::deque<std::string> read_ahead_;
  std::size_t line_ = 0;
  Header header_;
};

}  // namespace lockstep
