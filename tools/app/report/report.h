#pragma once

// The content of a report, independent of its format. `gate`, `diff` and `metrics` each build one,
// and html_report.h and markdown_report.h render it.

#include <optional>
#include <string>
#include <vector>

#include "replayer/compare/metric_diff.h"
#include "replayer/playback/clip.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {

/// Whether a result is good or bad. It is shown by a symbol and a word as well as by colour.
LOCKSTEP_ENUM(Tone, good, neutral, bad)

struct ReportItem {
  std::string name;
  std::string description{};
  std::string verdict{};  ///< "diverged"
  Tone tone = Tone::neutral;
  std::string headline{};
  std::vector<Row> details{};  ///< a label and a text each
  std::vector<MetricChange> metrics{};
  /// For the distributions and the map: one summary for each run of a side.
  std::vector<MetricSummary> base{};
  std::vector<MetricSummary> head{};
  std::optional<Scenery> scenery{};
  std::optional<Clip> clip{};
  std::string reproduce{};  ///< a command
  std::string accept{};     ///< a command, if one would fix it
};

struct Report {
  std::string title;  ///< "Lockstep gate"
  std::string headline;
  Tone tone = Tone::neutral;
  std::vector<ReportItem> items;  ///< the failures first
  std::vector<std::string> notes{};
};

/// The number of items that get charts, a map and a clip. More would make the page too large.
inline constexpr std::size_t max_illustrated = 12;

/// Puts the failures first, and otherwise keeps the order.
void sort_items(Report& report);

std::string_view sign_of(Tone tone);
Tone tone_of(DiffVerdict verdict);

/// Formats a number with two to four digits, and no exponent; "-" for none. `plus` goes before a
/// positive number.
std::string number_text(const std::optional<double>& number, std::string_view plus = "");

/// Returns the cells for a metric's name, base, head, change, interval and verdict.
Row metric_cells(const MetricChange& metric);

/// Returns at most `max_bytes` bytes of user text, made printable and on one line.
std::string excerpt(std::string_view text, std::size_t max_bytes);

}  // namespace lockstep
