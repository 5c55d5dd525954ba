#include "tools/app/report/markdown_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace lockstep {
namespace {

// Bytes that each part may take. With one item's overshoot each, the whole stays under 60,000.
constexpr std::size_t table_budget = 12'000;
constexpr std::size_t details_budget = 20'000;
constexpr std::size_t commands_budget = 10'000;
constexpr std::size_t max_cell_length = 200;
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

bool is_news(const ReportItem& item) {
  return item.tone == Tone::bad || item.verdict != "identical";
}

std::string verdict_row(const ReportItem& item) {
  return is_news(item) ? fmt::format("| {} {} | {} | {} |\n", sign_of(item.tone), item.verdict,
                                     cell(item.name), cell(item.headline))
                       : "";
}

/// Formats only the metrics that moved beyond noise; for single runs, all that moved.
std::string moved_metrics(const ReportItem& item) {
  std::string rows;
  std::size_t count = 0;
  for (const MetricChange& metric : item.metrics) {
    const bool moved = metric.verdict == DiffVerdict::changed ||
                       metric.verdict == DiffVerdict::improved ||
                       metric.verdict == DiffVerdict::regressed;
    if (moved && ++count <= max_table_rows) {
      Row cells = metric_cells(metric);
      cells.front() = cell(cells.front());
      cells.back() = fmt::format("{} {}", sign_of(tone_of(metric.verdict)), cells.back());
      rows += fmt::format("| {} |\n", fmt::join(cells, " | "));
    }
  }
  if (count > max_table_rows) {
    rows += fmt::format("| and {} more |\n", count - max_table_rows);
  }
  return rows.empty() ? ""
                      : "\n| Metric | Base | Head | Change | Interval | Verdict "
                        "|\n|---|--:|--:|--:|---|---|\n" +
                            rows;
}

std::string details_of(const ReportItem& item) {
  if (!is_news(item)) {
    return "";
  }
  std::vector<Row> rows;
  for (const Row& row : item.details) {
    if (rows.size() < max_table_rows) {
      rows.push_back(
          {excerpt(row.at(0), max_cell_length / 4), excerpt(row.at(1), max_cell_length)});
    }
  }
  std::string body = rows.empty() ? "" : fmt::format("\n{}", block(table_text(rows, ""), "text"));
  body += moved_metrics(item);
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
  if (const std::string rows = within(table_budget, report, "| | and {} more |\n", verdict_row);
      !rows.empty()) {
    text += "\n| Verdict | Name | What happened |\n|---|---|---|\n" + rows;
  }
  text += within(details_budget, report, "\nThe details of {} more are left out.\n", details_of);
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
