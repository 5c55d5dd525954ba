#include "tools/app/report/html_charts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lockstep {
namespace {

// The plot's edges within a view box of 560 by 230.
constexpr double left = 52.0;
constexpr double right = 548.0;
constexpr double top = 10.0;
constexpr double bottom = 190.0;
constexpr int decades = 6;

double x_of(double accel) {
  return std::lerp(left, right,
                   (accel - AccelDistribution::lowest) /
                       (AccelDistribution::bins * AccelDistribution::bin_width));
}

double y_of(double share) {
  return share > 0.0 ? std::lerp(top, bottom, std::min(-std::log10(share) / decades, 0.99))
                     : bottom;
}

std::string outline_of(const AccelDistribution& spread, std::string_view side) {
  const auto total = static_cast<double>(
      std::accumulate(spread.accel_counts.begin(), spread.accel_counts.end(), std::uint64_t{0}));
  if (total == 0.0) {
    return "";
  }
  std::string path = fmt::format("M{} {}", left, bottom);
  for (std::size_t bin = 0; bin < spread.accel_counts.size(); ++bin) {
    path +=
        fmt::format("V{:.1f}H{:.1f}", y_of(static_cast<double>(spread.accel_counts[bin]) / total),
                    x_of(AccelDistribution::lowest +
                         static_cast<double>(bin + 1) * AccelDistribution::bin_width));
  }
  return fmt::format(R"(<path class="{}" d="{}V{}"/>)", side, path, bottom);
}

std::string axes() {
  std::string svg;
  for (int decade = 0; decade < decades; ++decade) {
    const double share = std::pow(10.0, -decade);
    svg += fmt::format(
        R"(<path class="grid" d="M{0} {1:.1f}H{2}"/><text x="{3}" y="{1:.1f}" dy="4" text-anchor="end">{4:g}%</text>)",
        left, y_of(share), right, left - 6, 100 * share);
  }
  for (int accel = -10; accel <= 10; accel += 2) {
    svg += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)", x_of(accel),
                       bottom + 16, accel);
  }
  return svg +
         fmt::format(
             R"(<path class="axis" d="M{} {}H{}"/><text x="{}" y="{}" text-anchor="middle">m/s², braking to the left</text>)",
             left, bottom, right, x_of(0.0), bottom + 34);
}

}  // namespace

std::string interval_chart(const MetricChange& metric) {
  if (!metric.interval || !metric.base || !metric.head) {
    return "";
  }
  const double low = metric.interval->low;
  const double high = metric.interval->high;
  const double margin = metric.margin.value_or(0.0);
  const double reach = std::max({std::abs(low), std::abs(high), margin, 1e-12});
  const auto x = [&](double change) { return 70.0 + 64.0 * change / reach; };
  return fmt::format(
      R"(<svg class="interval" viewBox="0 0 140 16" aria-hidden="true"><path class="margin" d="M{:.1f} 0H{:.1f}V16H{:.1f}z"/>)"
      R"(<path class="axis" d="M70 0V16"/><path class="span" d="M{:.1f} 8H{:.1f}"/><circle cx="{:.1f}" cy="8" r="3"/></svg>)",
      x(-margin), x(margin), x(-margin), x(low), x(high), x(*metric.head - *metric.base));
}

std::string distribution_chart(const AccelDistribution& base, const AccelDistribution& head) {
  return fmt::format(
      R"(<svg class="distribution" viewBox="0 0 560 230" role="img" aria-label="Share of samples by acceleration">{}{}{}</svg>)",
      axes(), outline_of(head, "head"), outline_of(base, "base"));
}

}  // namespace lockstep
