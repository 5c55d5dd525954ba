#include "tools/app/report/markdown_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace lockstep {
namespace {

// Bytes that each part may take. With one item's overshoot each, the whole stays under 60,000.
constexpr std::size_t table_budget = 12'000;
constexpr std::size_t details_budget = 18'000;
constexpr std::size_t commands_budget = 10'000;
constexpr std::size_t max_cell_length = 300;
constexpr std::size_t max_command_length = 1500;
constexpr std::size_t max_table_rows = 14;

/// Returns a run of backticks longer than any in `text`.
std::string fence_for(std::string_view text, std::size_t min_count) {
  std::string fence(min_count, '`');
  while (text.find(fence) != std::string_view::npos) {
    fence += '`';
  }
  return fence;
}

/// Wraps user text in a code span, the only form that disables links, mentions and emoji too.
std::string code(std::string_view text) {
  const std::string line = excerpt(text, max_cell_length);
  const std::string fence = fence_for(line, 1);
  return line.empty() ? ""
                      : fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", line);
}

/// Formats a table cell. A bar must be escaped there, even within a code span.
std::string cell(std::string_view text) {
  std::string escaped;
  for (const char letter : code(text)) {
    // A backslash before a bar would cancel the bar's own.
    const bool doubled = letter == '|' && escaped.ends_with('\\');
    escaped += letter != '|' ? std::string(1, letter) : doubled ? " \\|" : "\\|";
  }
  return escaped;
}

std::string block(const std::string& text, std::string_view language) {
  return fmt::format("{0}{1}\n{2}{0}\n", fence_for(text, 3), language, text);
}

/// Joins the items' texts until the budget runs out, then says how many were left out.
template <class TextOf>
std::string within(std::size_t budget, const Report& report, std::string_view rest,
                   TextOf&& text_of) {
  std::string text;
  std::size_t left_out = 0;
  for (const ReportItem& item : report.items) {
    const std::string part = text_of(item);
    left_out += text.size() >= budget && !part.empty() ? 1 : 0;
    text += text.size() < budget ? part : "";
  }
  return left_out > 0 ? text + fmt::format(fmt::runtime(rest), left_out) : text;
}

/// Returns the item's group, and its verdict if that is another word.
std::string standing_text(const ReportItem& item) {
  const std::string group = severity_text(item.severity);
  return same_name(group, item.verdict) ? group : fmt::format("{}: {}", group, item.verdict);
}

std::string verdict_row(const ReportItem& item, const Report& report) {
  const std::optional<std::string> name = line_name(item, report);
  return item.severity == Severity::same || !name
             ? ""
             : fmt::format("| {} {} | {} | {} |\n", sign_of(item.tone), standing_text(item),
                           cell(*name), cell(item.gist.empty() ? item.headline : item.gist));
}

std::string rows_block(const std::vector<Row>& all) {
  std::vector<Row> rows;
  for (const Row& row : first_of(all, max_table_rows)) {
    rows.push_back({excerpt(row.at(0), max_cell_length / 4), excerpt(row.at(1), max_cell_length)});
  }
  if (all.size() > rows.size()) {
    rows.push_back({"", fmt::format("and {} more", all.size() - rows.size())});
  }
  return rows.empty() ? "" : fmt::format("\n{}", block(table_text(rows, ""), "text"));
}

/// Formats metrics that moved. `last` is the heading of the last column, which each row ends with.
std::string moves_table(const std::vector<std::pair<MetricChange, std::string>>& moves,
                        std::string_view last) {
  std::string rows;
  for (const auto& [metric, ending] : first_of(moves, max_moves)) {
    const MetricCells cells = metric_cells(metric);
    rows += fmt::format("| {} {} | {} | {} | {} | {} | {} |\n", sign_of(tone_of(metric.verdict)),
                        to_text(metric.verdict), cell(metric.name), cells.base, cells.head,
                        cells.change, ending);
  }
  if (moves.size() > max_moves) {
    rows += fmt::format("| | and {} more |\n", moves.size() - max_moves);
  }
  return rows.empty() ? ""
                      : fmt::format(
                            "\n| Verdict | Metric | Base | Head | Change | {} |\n"
                            "|---|---|--:|--:|--:|---|\n{}",
                            last, rows);
}

std::string changes_of(const Report& report) {
  std::vector<std::pair<MetricChange, std::string>> moves;
  for (const MetricMove& move : moves_in(report)) {
    moves.emplace_back(
        move.largest,
        cell(move.item) + (move.items > 1 ? fmt::format(" and {} more", move.items - 1) : ""));
  }
  const std::string body = moves_table(moves, "Most in") + rows_block(report.changes);
  return body.empty() || report.items.size() < 2 ? "" : "\n### What changed\n" + body;
}

std::string details_of(const ReportItem& item, const Report& report) {
  if (!is_listed(item, report) ||
      (item.severity >= Severity::undecided && item.tone != Tone::bad && report.items.size() > 1)) {
    return "";
  }
  std::vector<std::pair<MetricChange, std::string>> moves;
  for (const MetricChange& metric : worst_first(item.metrics)) {
    if (metric.has_moved() || metric.verdict == DiffVerdict::inconclusive) {
      moves.emplace_back(metric, metric_cells(metric).interval);
    }
  }
  const std::string body = moves_table(moves, "Interval") + rows_block(item.details);
  const std::string about =
      item.description.empty() ? "" : fmt::format("\n{}\n", code(item.description));
  return body.empty()
             ? ""
             : fmt::format("\n### {} {}\n{}{}", sign_of(item.tone), code(item.name), about, body);
}

std::string commands_of(const ReportItem& item) {
  std::string commands;
  for (const std::string& command : {item.reproduce, item.accept}) {
    // A command that is cut short could do something else, so it is whole or absent.
    if (item.tone == Tone::bad && !command.empty() && command.size() <= max_command_length) {
      commands += printable(command) + "\n";
    }
  }
  return commands;
}

}  // namespace

std::string markdown_report(const Report& report) {
  std::string text =
      fmt::format("## {} {}: {}\n", sign_of(report.tone), report.title, report.headline);
  text += changes_of(report);
  if (const std::string rows =
          within(table_budget, report, "| | and {} more |\n",
                 [&](const ReportItem& item) { return verdict_row(item, report); });
      !rows.empty()) {
    text += "\n### Worst first\n\n| Verdict | Name | What happened |\n|---|---|---|\n" + rows;
  }
  text += within(details_budget, report, "\nThe details of {} more are left out.\n",
                 [&](const ReportItem& item) { return details_of(item, report); });
  for (const std::string& note : report.notes) {
    text += "\n" + note + "\n";
  }
  if (const std::string commands = within(commands_budget, report, "# and {} more\n", commands_of);
      !commands.empty()) {
    const bool accepts = std::any_of(report.items.begin(), report.items.end(),
                                     [](const ReportItem& item) { return !item.accept.empty(); });
    text += fmt::format("\n### To reproduce each failure{}\n\n{}",
                        accepts ? ", and to accept it if intended" : "", block(commands, "sh"));
  }
  return text;
}

}  // namespace lockstep
