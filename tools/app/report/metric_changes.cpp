#include "tools/app/report/metric_changes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "tools/app/report/json.h"

namespace lockstep {
namespace {

constexpr std::size_t max_hidden_listed = 2;
constexpr double max_share = 100.0;

/// Returns an amount as a share of the base's mean, unless the amount itself says more.
std::optional<std::string> share_text(double amount, const MetricChange& metric, bool is_signed) {
  const double scale = std::abs(metric.base.value_or(0.0));
  if (amount == 0.0 || std::abs(amount) > scale * (is_signed ? 1.0 : max_share)) {
    return std::nullopt;
  }
  const double percent = 100.0 * amount / scale;
  return fmt::format("{}{:.{}f}%", is_signed && amount > 0 ? "+" : "", percent,
                     std::abs(percent) < 10.0 ? 1 : 0);
}

std::string amount_text(const std::optional<double>& amount, const MetricChange& metric) {
  // Where the margin is an amount that dwarfs the base, a share of the base would mislead.
  const bool is_small = metric.margin.value_or(0.0) <= 0.25 * std::abs(metric.base.value_or(0.0));
  return amount && is_small ? share_text(*amount, metric, false).value_or(number_text(amount))
                            : number_text(amount);
}

double hidden_margins(const MetricChange& metric) {
  return metric.could_hide ? *metric.could_hide / std::max(metric.margin.value_or(0.0), 1e-12)
                           : std::numeric_limits<double>::infinity();
}

std::vector<MetricChange> unmoved_by_hidden_loss(std::span<const MetricChange> metrics) {
  std::vector<MetricChange> unmoved;
  std::ranges::copy_if(metrics, std::back_inserter(unmoved), [](const MetricChange& each) {
    return each.is_judged() && each.margin && !each.has_moved() &&
           each.verdict != DiffVerdict::identical;
  });
  std::ranges::stable_sort(unmoved, std::greater{}, hidden_margins);
  return unmoved;
}

bool is_tied_count(const MetricChange& metric) {
  return metric.is_count && metric.differing == 0 && metric.could_hide;
}

std::string loss_text(const MetricChange& metric) {
  return fmt::format("{} in {}",
                     metric.could_hide ? amount_text(metric.could_hide, metric) : "any size",
                     metric.name);
}

}  // namespace

std::string number_text(const std::optional<double>& number, std::string_view plus) {
  if (!number || *number == 0.0) {
    return number ? "0" : "-";
  }
  if (!std::isfinite(*number) || std::abs(*number) >= 1e15) {
    return fmt::format("{:.3g}", *number);
  }
  const int magnitude = static_cast<int>(std::floor(std::log10(std::abs(*number))));
  const int decimals = magnitude >= -1 ? 3 - std::max(magnitude, 0) : 1 - magnitude;
  return fmt::format("{}{:.{}f}", *number > 0 ? plus : "", *number, std::clamp(decimals, 0, 9));
}

MetricCells metric_cells(const MetricChange& metric) {
  MetricCells cells{number_text(metric.base),
                    number_text(metric.head),
                    "-",
                    "-",
                    amount_text(metric.margin, metric),
                    amount_text(metric.could_hide, metric)};
  if (metric.base && metric.head) {
    const double change = *metric.head - *metric.base;
    cells.change = share_text(change, metric, true).value_or(number_text(change, "+"));
  }
  if (const auto& interval = metric.interval) {
    cells.interval = number_text(interval->low, "+") + " to " + number_text(interval->high, "+");
  }
  if (metric.margin && !metric.could_hide) {
    cells.could_hide = "any";
  }
  return cells;
}

std::string move_text(const MetricChange& metric) {
  return fmt::format("{} {} -> {}{}{}", metric.name, number_text(metric.base),
                     number_text(metric.head), metric.unit.empty() ? "" : " ", metric.unit);
}

std::pair<int, double> rank_of(const MetricChange& metric) {
  const double change = metric.head.value_or(0.0) - metric.base.value_or(0.0);
  const double scale = metric.margin.value_or(
      std::max(std::abs(metric.base.value_or(0.0)), std::abs(metric.head.value_or(0.0))));
  const double size = std::abs(change) / std::max(scale, 1e-12);
  const bool is_gain = (metric.better == MetricDirection::lower && change < 0.0) ||
                       (metric.better == MetricDirection::higher && change > 0.0);
  switch (metric.verdict) {
    case DiffVerdict::regressed: return {0, -size};
    case DiffVerdict::changed: return {is_gain ? 2 : 1, -size};
    case DiffVerdict::improved: return {2, -size};
    case DiffVerdict::identical: return {5, 0.0};
    default: return {metric.is_no_worse() ? 4 : 3, is_gain ? size : -size};
  }
}

std::vector<MetricChange> worst_first(std::span<const MetricChange> metrics) {
  std::vector<MetricChange> judged;
  std::ranges::copy_if(metrics, std::back_inserter(judged), &MetricChange::is_judged);
  std::ranges::stable_sort(judged, {}, rank_of);
  return judged;
}

std::string open_losses_text(std::span<const MetricChange> metrics) {
  std::vector<std::string> losses;
  bool is_open = false;
  for (const MetricChange& metric : unmoved_by_hidden_loss(metrics)) {
    is_open = is_open || !metric.is_no_worse();
    if (!metric.is_no_worse() && !is_tied_count(metric) && losses.size() < max_hidden_listed) {
      losses.push_back(
          fmt::format("{} (margin {})", loss_text(metric), metric_cells(metric).margin));
    }
  }
  if (!losses.empty()) {
    return fmt::format("could hide a loss of {}", fmt::join(losses, ", "));
  }
  return std::string(is_open ? only_rare_events_text : "");
}

std::string hidden_loss_text(std::span<const MetricChange> metrics) {
  const std::vector<MetricChange> unmoved = unmoved_by_hidden_loss(metrics);
  std::vector<std::string> losses;
  double unseen = 0.0;  // the most that a count could hide which is equal on every seed
  for (const MetricChange& metric : unmoved) {
    if (is_tied_count(metric)) {
      unseen = std::max(unseen, *metric.could_hide);
    } else if (losses.size() < max_hidden_listed && metric.could_hide != 0.0) {
      losses.push_back(loss_text(metric));
    }
  }
  if (unseen > 0.0) {
    losses.push_back(fmt::format("{:.2g} a run in each count that no seed has changed", unseen));
  }
  if (losses.empty()) {
    return unmoved.empty() ? "" : "no loss in a metric that did not move";
  }
  const auto shown = std::ranges::count_if(unmoved, &MetricChange::is_no_worse);
  return fmt::format("a loss of {}; {} of {} shown to be within the margin",
                     fmt::join(losses, ", "), shown, count_text(unmoved.size(), "unmoved metric"));
}

std::string new_losses_text(std::span<const MetricChange> metrics) {
  std::vector<std::string> found;
  for (const MetricChange& metric : worst_first(metrics)) {
    if (metric.is_count && metric.better == MetricDirection::lower && !metric.has_moved() &&
        metric.base == 0.0 && metric.head > 0.0 && found.size() <= max_hidden_listed) {
      found.push_back(fmt::format("{} on {} of {}", metric.name, metric.differing,
                                  count_text(metric.pairs, "seed")));
    }
  }
  return fmt::format("{}", fmt::join(found, ", "));
}

Value::Record metric_changes_json(std::span<const MetricChange> metrics) {
  Value::Record by_name;
  for (const MetricChange& metric : metrics) {
    const auto& interval = metric.interval;
    by_name.push_back(entry(
        metric.name,
        Value::Record{entry("base", metric.base), entry("head", metric.head),
                      entry("low", interval ? Value{interval->low} : Value{}),
                      entry("high", interval ? Value{interval->high} : Value{}),
                      entry("margin", metric.margin), entry("tolerance", metric.margin),
                      entry("could_hide", metric.could_hide), entry("unit", metric.unit),
                      entry("better", metric.better), entry("pairs", std::uint64_t{metric.pairs}),
                      entry("verdict", to_text(metric.verdict))}));
  }
  return by_name;
}

}  // namespace lockstep
