#pragma once

// Puts changes of metrics into words, and ranks them.

#include <span>
#include <string>
#include <vector>

#include "replayer/compare/metric_diff.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {

/// Formats a number with two to four digits, and an exponent only if it is huge; "-" for none.
/// `plus` goes before a positive number.
std::string number_text(const std::optional<double>& number, std::string_view plus = "");

/// The cells of a metric's row. A cell that does not apply is "-".
struct MetricCells {
  std::string base;
  std::string head;
  std::string change;  ///< with its share of the base, where that says more
  std::string interval;
  std::string margin;
  std::string could_hide;
};
MetricCells metric_cells(const MetricChange& metric);

/// Returns "units_lost 4.000 -> 5.500".
std::string move_text(const MetricChange& metric);

/// A key that sorts the worst first: regressed, changed, improved, undecided and then the rest,
/// each by its size in margins.
std::pair<int, double> rank_of(const MetricChange& metric);

/// Returns the judged metrics, the worst first.
std::vector<MetricChange> worst_first(std::span<const MetricChange> metrics);

/// Says how large a loss these metrics could still hide. Empty if none was judged over seeds.
std::string hidden_loss_text(std::span<const MetricChange> metrics);

inline constexpr std::string_view only_rare_events_text =
    "within every margin, but too few seeds to rule out rare events";

/// Says what keeps these metrics from being shown to be no worse. Empty if nothing does.
std::string open_losses_text(std::span<const MetricChange> metrics);

/// Names the unwanted events that only the head showed, though too rarely for a verdict.
std::string new_losses_text(std::span<const MetricChange> metrics);

/// Returns an object with a field for each metric.
Value::Record metric_changes_json(std::span<const MetricChange> metrics);

}  // namespace lockstep
