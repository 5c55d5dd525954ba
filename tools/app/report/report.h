#pragma once

// What a reviewer is told, apart from how it is written down. `gate`, `diff` and `metrics` each
// fill one in, and html_report.h and markdown_report.h write it.

#include <optional>
#include <string>
#include <vector>

#include "replayer/compare/metric_diff.h"
#include "replayer/playback/clip.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {

/// It is shown by a sign and a word as well as by a colour.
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
  std::string accept{};     ///< a command, where one would mend it
};

struct Report {
  std::string title;  ///< "Lockstep gate"
  std::string headline;
  Tone tone = Tone::neutral;
  std::vector<ReportItem> items;  ///< the failures first
  std::vector<std::string> notes{};
};

/// The items that get charts, a map and a clip. More would make a page that nobody can open.
inline constexpr std::size_t max_illustrated = 12;

/// Puts the failures first, and otherwise keeps the order.
void sort_items(Report& report);

std::string_view sign_of(Tone tone);
Tone tone_of(DiffVerdict verdict);

/// Two to four digits, and no exponent; "-" for none. `plus` goes before a positive number.
std::string number_text(const std::optional<double>& number, std::string_view plus = "");

/// A metric's name, base, head, change, interval and verdict.
Row metric_cells(const MetricChange& metric);

/// At most `most` bytes of users' text, printable and on one line.
std::string excerpt(std::string_view text, std::size_t most);

}  // namespace lockstep
