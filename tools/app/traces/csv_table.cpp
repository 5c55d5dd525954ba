#include "tools/app/traces/csv_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "recorder/container.h"

namespace lockstep {
namespace {

constexpr std::size_t max_title_rows = 200;
constexpr std::size_t max_lines_per_row = 100;
constexpr std::size_t max_row_bytes = 100'000;  ///< bytes, and also of all the title rows
constexpr const char* long_row_message = "the row is longer than 100,000 bytes, which is the limit";

std::optional<Cells> split_row(const std::string& text, char delimiter) {
  if (delimiter != ' ') {
    return split_cells(text, delimiter);
  }
  std::istringstream words(plain_cell(text));
  return Cells(std::istream_iterator<std::string>(words), {});
}

}  // namespace

CsvTable::CsvTable(UnpackedFile& file, const TraceOptions& options)
    : file_(file.path(), [&file] { return file.read(); }) {
  std::optional<Header> found = find_header(options);
  if (!found) {
    std::error_code ignored;
    throw Error(fmt::format(
        "{}: is neither a recording nor a CSV file with a header that has the columns '{}' and "
        "'{}'; --time-column and --speed-column name others{}",
        file.path().string(), options.time.value_or("time"), options.speed.value_or("speed"),
        is_fifo(file.path(), ignored) ? piped_trace_hint : ""));
  }
  header_ = std::move(*found);
  line_ = header_.line;
  read_ahead_.erase(read_ahead_.begin(), read_ahead_.begin() + static_cast<std::ptrdiff_t>(line_));
  if (!columns().problem.empty()) {
    throw error(columns().problem);
  }
}

/// A title may mention time and speed too, so the header is the last row that does so before the
/// first sample.
std::optional<CsvTable::Header> CsvTable::find_header(const TraceOptions& options) {
  std::deque<Header> candidates;  // the best first
  for (std::size_t passed = 0; line_ <= max_title_rows && passed <= max_row_bytes;) {
    const std::optional<std::string> text = file_.next_line();
    if (!text) {
      break;
    }
    line_ = file_.line_number();
    passed += read_ahead_.emplace_back(*text).size();
    if (text->size() > max_row_bytes && candidates.empty()) {
      throw error(long_row_message);
    }
    if (text->size() > max_row_bytes) {
      break;
    }
    bool is_aside = text->starts_with("# ") && !candidates.empty();
    for (const Header& each : candidates) {
      const Cells row = split_row(*text, each.delimiter).value_or(Cells{});
      const std::size_t speed = each.columns.speed[0];
      if (row.size() > std::max(speed, each.columns.time) &&
          (each.delimiter != ' ' || row.size() == each.cells.size())) {
        if (NumberReader().number(row[speed]) &&
            row[each.columns.time].find_first_of("0123456789") != std::string::npos) {
          return each;
        }
        is_aside = is_aside || (each.line == candidates[0].line && each.delimiter != ' ' &&
                                is_speed_unit(row[speed]));
      }
    }
    if (!is_aside) {
      add_candidates(*text, line_, options, candidates);
    }
  }
  // With no sample in sight, the rows' own errors say the most.
  std::erase_if(candidates, [](const Header& each) { return each.delimiter == ' '; });
  return candidates.empty() ? std::nullopt : std::optional(candidates.front());
}

void CsvTable::add_candidates(const std::string& text, std::size_t line,
                              const TraceOptions& options, std::deque<Header>& candidates) {
  const auto add = [&](const Cells& cells, char delimiter) {
    if (const auto columns = cells.size() > 1 ? find_columns(cells, options) : std::nullopt) {
      candidates.push_front({cells, *columns, delimiter, line});
    }
  };
  // Two headings of several words may have only a space between them, as in the EPA's schedules.
  constexpr std::size_t max_two_headings = 100;  // bytes
  const std::string plain = plain_cell(text);
  for (std::size_t cut = plain.find(' '); cut < plain.size() && plain.size() <= max_two_headings;
       cut = plain.find(' ', cut + 1)) {
    add({plain.substr(0, cut), plain.substr(cut + 1)}, ' ');
  }
  for (const char delimiter : {' ', '|', ',', ';', '\t'}) {
    add(split_row(text, delimiter).value_or(Cells{}), delimiter);
  }
  constexpr std::size_t max_candidates = 64;
  candidates.resize(std::min(candidates.size(), max_candidates));
}

std::optional<std::string> CsvTable::next_line() {
  ++line_;
  if (read_ahead_.empty()) {
    return file_.next_line();
  }
  std::string text = std::move(read_ahead_.front());
  read_ahead_.pop_front();
  return text;
}

std::optional<Cells> CsvTable::next_row() {
  while (std::optional<std::string> text = next_line()) {
    if (text->starts_with("# ")) {
      continue;
    }
    if (text->size() > max_row_bytes) {
      throw error(long_row_message);
    }
    const std::size_t first = line_;
    std::optional<Cells> row = split_row(*text, header_.delimiter);
    while (!row) {
      const std::optional<std::string> more = next_line();
      if (!more || line_ > first + max_lines_per_row ||
          text->size() + more->size() > max_row_bytes) {
        line_ = first;
        throw error("a quote is never closed, or text follows its end");
      }
      row = split_row(text->append("\n").append(*more), header_.delimiter);
    }
    while (!row->empty() && row->back().empty()) {
      row->pop_back();
    }
    if (!row->empty()) {
      row->resize(std::max(row->size(), header().size()));
      return row;
    }
  }
  return std::nullopt;
}

Error CsvTable::error(std::string_view cause) const {
  return Error(fmt::format("{}:{}: {}", file_.path().string(), line_, cause));
}

}  // namespace lockstep
