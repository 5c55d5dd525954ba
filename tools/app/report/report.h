#pragma once

// The content of a report, independent of its format. `gate`, `diff` and `metrics` each build one,
// and html_report.h and markdown_report.h render it.

#include <optional>
#include <string>
#include <vector>

#include "replayer/playback/clip.h"
#include "tools/app/report/metric_changes.h"

namespace lockstep {

/// Whether a result is good or bad. It is shown by a symbol and a word as well as by colour.
LOCKSTEP_ENUM(Tone, good, neutral, bad)

/// The groups of a report's items, the worst first. Those that are the same are only counted.
LOCKSTEP_ENUM(Severity, broken, regressed, changed, undecided, no_worse, same)

struct ReportItem {
  std::string name;
  std::string description{};
  std::string verdict{};  ///< "diverged"
  Tone tone = Tone::neutral;
  Severity severity = Severity::undecided;
  std::string headline{};
  std::string gist{};          ///< the one thing that a reviewer should know
  bool is_minor = false;       ///< undecided only about events that no seed has shown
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
  std::string title;     ///< "Lockstep gate"
  std::string headline;  ///< one sentence; a gate's or a diff's holds none of the user's text
  Tone tone = Tone::neutral;
  std::vector<ReportItem> items;
  std::vector<Row> changes{};  ///< a label and a text each: what differs between base and head
  std::vector<std::string> notes{};
};

/// A metric that moved the same way in one or more items.
struct MetricMove {
  MetricChange largest;
  std::string item;  ///< where it moved most
  std::size_t items = 0;
};

/// The number of items that get charts, a map and a clip. More would make the page too large.
inline constexpr std::size_t max_illustrated = 12;

/// The number of moved metrics that a summary lists.
inline constexpr std::size_t max_moves = 8;

/// Puts the worst items first: by severity, then by their worst metric.
void sort_items(Report& report);

/// Whether an item is listed, rather than only counted.
bool is_listed(const ReportItem& item, const Report& report);

/// Returns the name for an item's line in a short list, where minor items share one line: "24
/// scenarios" for the first of them, and nothing for the rest. The item must be in the report.
std::optional<std::string> line_name(const ReportItem& item, const Report& report);

/// Returns the metrics that moved in any item, the worst first.
std::vector<MetricMove> moves_in(const Report& report);

/// Returns how many items each group has, as in "2 broken, 1 undecided and 130 identical". Without
/// a word for them, those that are the same are left out.
std::string severity_counts(const Report& report, std::string_view word_for_same);

/// Returns a group's name: "no worse".
std::string severity_text(Severity severity);

/// Adds those of `rows` that the report's changes lack.
void add_changes(Report& report, const std::vector<Row>& rows);

std::string_view sign_of(Tone tone);
Tone tone_of(DiffVerdict verdict, bool proving = false);

/// Returns at most `max_bytes` bytes of user text, made printable and on one line.
std::string excerpt(std::string_view text, std::size_t max_bytes);

}  // namespace lockstep
