#include "tools/app/report/report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <tuple>

namespace lockstep {

void sort_items(Report& report) {
  std::vector<std::tuple<Severity, bool, std::pair<int, double>, std::size_t>> order;
  for (const ReportItem& item : report.items) {
    const std::vector<MetricChange> metrics = worst_first(item.metrics);
    order.emplace_back(item.severity, item.is_minor,
                       metrics.empty() ? std::pair(-1, 0.0) : rank_of(metrics[0]), order.size());
  }
  std::ranges::sort(order);
  std::vector<ReportItem> sorted;
  sorted.reserve(order.size());
  for (const auto& [severity, is_minor, rank, index] : order) {
    sorted.push_back(std::move(report.items[index]));
  }
  report.items = std::move(sorted);
}

bool is_listed(const ReportItem& item, const Report& report) {
  return item.severity != Severity::same || report.items.size() == 1;
}

std::optional<std::string> line_name(const ReportItem& item, const Report& report) {
  const auto minor = item.is_minor ? std::ranges::count_if(report.items, &ReportItem::is_minor) : 0;
  if (minor < 2) {
    return item.name;
  }
  if (&item != &*std::ranges::find_if(report.items, &ReportItem::is_minor)) {
    return std::nullopt;
  }
  return fmt::format("{} scenarios", minor);
}

std::vector<MetricMove> moves_in(const Report& report) {
  std::map<std::pair<int, std::string>, MetricMove> by_name;
  for (const ReportItem& item : report.items) {
    for (const MetricChange& metric : item.metrics) {
      if (!metric.is_judged() || !metric.has_moved()) {
        continue;
      }
      MetricMove& move = by_name[{rank_of(metric).first, metric.name}];
      if (move.items++ == 0 || rank_of(metric) < rank_of(move.largest)) {
        move.largest = metric;
        move.item = item.name;
      }
    }
  }
  std::vector<MetricMove> moves;
  moves.reserve(by_name.size());
  for (auto& [key, move] : by_name) {
    moves.push_back(std::move(move));
  }
  std::ranges::stable_sort(moves, {}, [](const MetricMove& move) { return rank_of(move.largest); });
  return moves;
}

std::string severity_counts(const Report& report, std::string_view word_for_same) {
  std::vector<std::string> parts;
  for (std::size_t index = 0; index < names_of<Severity>.size(); ++index) {
    const auto severity = static_cast<Severity>(index);
    const auto count = std::ranges::count(report.items, severity, &ReportItem::severity);
    if (count > 0 && (severity != Severity::same || !word_for_same.empty())) {
      parts.push_back(fmt::format(
          "{} {}", count,
          severity == Severity::same ? std::string(word_for_same) : severity_text(severity)));
    }
  }
  return parts.size() < 2
             ? fmt::format("{}", fmt::join(parts, ""))
             : fmt::format("{} and {}", fmt::join(parts.begin(), parts.end() - 1, ", "),
                           parts.back());
}

std::string severity_text(Severity severity) {
  std::string text(name_of(severity));
  std::ranges::replace(text, '_', ' ');
  return text;
}

void add_changes(Report& report, const std::vector<Row>& rows) {
  for (const Row& row : rows) {
    if (std::ranges::count(report.changes, row) == 0) {
      report.changes.push_back(row);
    }
  }
}

std::string_view sign_of(Tone tone) {
  return tone == Tone::good ? "✓" : tone == Tone::bad ? "✗" : "•";
}

Tone tone_of(DiffVerdict verdict, bool proving) {
  if (fails(verdict, proving)) {
    return Tone::bad;
  }
  const bool good = verdict >= DiffVerdict::identical && verdict <= DiffVerdict::improved;
  return good ? Tone::good : Tone::neutral;
}

std::string excerpt(std::string_view text, std::size_t max_bytes) {
  std::size_t size = std::min(text.size(), max_bytes);
  while (size > 0 && size < text.size() &&
         (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80U) {
    --size;  // not in the middle of a character
  }
  std::string line = printable(text.substr(0, size));
  std::replace_if(
      line.begin(), line.end(), [](char letter) { return letter == '\n' || letter == '\t'; }, ' ');
  return size < text.size() ? line + "…" : line;
}

}  // namespace lockstep
