#include "tools/app/report/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lockstep {

void sort_items(Report& report) {
  std::stable_sort(report.items.begin(), report.items.end(),
                   [](const ReportItem& a, const ReportItem& b) {
                     return a.tone == Tone::bad && b.tone != Tone::bad;
                   });
}

std::string_view sign_of(Tone tone) {
  return tone == Tone::good ? "✓" : tone == Tone::bad ? "✗" : "•";
}

Tone tone_of(DiffVerdict verdict) {
  if (fails(verdict)) {
    return Tone::bad;
  }
  const bool good = verdict == DiffVerdict::identical || verdict == DiffVerdict::improved;
  return good ? Tone::good : Tone::neutral;
}

std::string number_text(const std::optional<double>& number, std::string_view plus) {
  if (!number || *number == 0.0) {
    return number ? "0" : "-";
  }
  if (!std::isfinite(*number)) {
    return fmt::format("{}", *number);
  }
  const int magnitude = static_cast<int>(std::floor(std::log10(std::abs(*number))));
  const int decimals = magnitude >= -1 ? 3 - std::max(magnitude, 0) : 1 - magnitude;
  return fmt::format("{}{:.{}f}", *number > 0 ? plus : "", *number, std::clamp(decimals, 0, 9));
}

Row metric_cells(const MetricChange& metric) {
  const auto& interval = metric.interval;
  return {
      metric.name,
      number_text(metric.base),
      number_text(metric.head),
      metric.base && metric.head ? number_text(*metric.head - *metric.base, "+") : "-",
      interval ? number_text(interval->low, "+") + " to " + number_text(interval->high, "+") : "-",
      std::string(to_text(metric.verdict))};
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
