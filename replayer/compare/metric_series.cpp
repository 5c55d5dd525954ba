#include "replayer/compare/metric_series.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

namespace lockstep {
namespace {

/// One metric's values by side and by pair.
struct Column {
  std::string name;
  std::string unit;
  bool is_count = true;
  std::array<std::vector<std::optional<double>>, 2> sides{};
};

std::vector<Column> columns_of(std::span<const RunPair> pairs, std::span<const MetricRule> rules) {
  std::vector<Column> columns;
  std::map<std::string, std::size_t> places;
  const auto add = [&](const MetricValue& value, std::size_t side, std::size_t pair) {
    const auto [place, is_new] = places.try_emplace(value.full_name(), columns.size());
    if (is_new) {
      columns.push_back({place->first, value.unit});
      columns.back().sides.fill(std::vector<std::optional<double>>(pairs.size()));
    }
    Column& column = columns[place->second];
    column.is_count = column.is_count && value.is_count;
    column.sides[side][pair] = value.value;
  };
  for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
    for (const std::size_t side : {0U, 1U}) {
      const MetricSummary& summary = (side == 0 ? pairs[pair].base : pairs[pair].head).summary;
      for (const MetricValue& value : summary.values) {
        if (value.class_.empty()) {
          add(value, side, pair);
        }
      }
      for (const MetricRule& rule : rules) {
        for (std::size_t index = 0; rule.is_presence && index < summary.groups.size(); ++index) {
          const std::string name(split_metric_name(rule.pattern).name);
          add({summary.groups[index].kind, "", name, "", 1.0, true}, side, pair);
        }
      }
    }
  }
  std::ranges::stable_sort(columns, {},
                           [](const Column& each) { return split_metric_name(each.name).group; });
  return columns;
}

MetricSeries series_from(const Column& column, MetricRule rule, std::span<const RunPair> pairs) {
  MetricSeries paired{column.name, column.unit, std::move(rule), column.is_count ? 1.0 : 0.0};
  MetricSeries alone = paired;
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    const std::optional<double> base = column.sides[0][index];
    const std::optional<double> head = column.sides[1][index];
    if ((base && head) || paired.rule.zero_if_absent) {
      paired.add(pairs[index].seed, base.value_or(0.0), head.value_or(0.0));
    } else if (base) {
      alone.base.push_back(*base);
    } else if (head) {
      alone.head.push_back(*head);
    }
  }
  const auto is_complete = [&](std::size_t side) {
    return std::ranges::count(column.sides[side], std::optional<double>()) == 0;
  };
  const bool is_counter =
      !paired.rule.counter.empty() || split_metric_name(column.name).group == counter_group;
  paired.has_vanished = is_counter && is_complete(0) && !is_complete(1);
  return paired.differences.empty() ? alone : paired;
}

double share_held(const RunDigest& run) {
  return static_cast<double>(std::ranges::count(run.expectations, "")) /
         static_cast<double>(run.expectations.size());
}

}  // namespace

void MetricSeries::add(std::uint64_t seed, double base_value, double head_value) {
  seeds.push_back(seed);
  base.push_back(base_value);
  head.push_back(head_value);
  differences.push_back(head_value - base_value);
}

std::vector<MetricSeries> series_of(std::span<const RunPair> pairs,
                                    std::span<const MetricRule> rules) {
  std::vector<MetricSeries> all;
  if (const std::size_t count = pairs.empty() ? 0 : pairs[0].base.expectations.size(); count > 0) {
    all.push_back({std::string(expectations_held), "", rule_for(rules, expectations_held),
                   1.0 / static_cast<double>(count)});
    for (const RunPair& pair : pairs) {
      all.back().add(pair.seed, share_held(pair.base), share_held(pair.head));
    }
  }
  for (const Column& column : columns_of(pairs, rules)) {
    MetricSeries series = series_from(column, rule_for(rules, column.name), pairs);
    if (!series.rule.is_presence || series.differs()) {
      all.push_back(std::move(series));
    }
  }
  return all;
}

std::vector<MetricSeries> expectation_series(std::span<const RunPair> pairs) {
  std::vector<MetricSeries> all(pairs.empty() ? 0 : pairs[0].base.expectations.size());
  for (std::size_t index = 0; index < all.size(); ++index) {
    for (const RunPair& pair : pairs) {
      all[index].add(pair.seed, pair.base.expectations.at(index).empty() ? 1.0 : 0.0,
                     pair.head.expectations.at(index).empty() ? 1.0 : 0.0);
    }
  }
  return all;
}

}  // namespace lockstep
