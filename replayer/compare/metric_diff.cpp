#include "replayer/compare/metric_diff.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace lockstep {
namespace {

enum class Better { lower, higher };

struct Rule {
  std::string_view figure;
  Better better;
  double min_tolerance;  ///< in the metric's unit
  bool counts = false;
};

constexpr double default_share = 0.01;  ///< of the base's mean, where that is the larger tolerance

/// A pseudo-metric for whether a kind appears at all. A kind that vanishes has no metrics to
/// regress.
constexpr std::string_view presence = "present";

constexpr std::array<Rule, 15> rules{{
    {"accel_p50", Better::lower, 0.02},
    {"accel_p99", Better::lower, 0.05},
    {"accel_max", Better::lower, 0.1},
    {"decel_max", Better::lower, 0.1},
    {"accel_over5_share", Better::lower, 0.0001},
    {"hard_flips", Better::lower, 0.0, true},
    {"jerk_p99", Better::lower, 0.1},
    {"jerk_max", Better::lower, 1.0},
    {"mean_speed", Better::higher, 0.02},
    {"longest_wait", Better::lower, 0.5},
    {"junction_crossings", Better::higher, 0.0, true},
    {"stuck_removed", Better::lower, 0.0, true},
    {"collisions", Better::lower, 0.0, true},
    {"red_runs", Better::lower, 0.0, true},
    {presence, Better::higher, 0.0, true},
}};

/// One metric of one kind, over all seeds.
struct Series {
  std::string name;
  const Rule* rule;
  std::vector<double> base{};  ///< only the seeds with both sides, if there are any
  std::vector<double> head{};
  std::vector<double> differences{};
};

std::optional<double> figure_in(const MetricSummary& summary, const std::string& kind,
                                const Rule& rule) {
  const auto group = std::find_if(summary.groups.begin(), summary.groups.end(), [&](auto& each) {
    return each.kind == kind && each.class_.empty();
  });
  if (rule.figure == presence) {
    return group != summary.groups.end() ? 1.0 : 0.0;
  }
  std::optional<double> found;
  if (group != summary.groups.end()) {
    for_each_field(group->figures, [&](std::string_view name, const auto& value) {
      if (name == rule.figure) {
        found = value;
      }
    });
  }
  return found;
}

Series series_of(std::span<const RunPair> pairs, const std::string& kind, const Rule& rule) {
  Series paired{field_path(kind, rule.figure), &rule};
  Series alone = paired;
  for (const RunPair& pair : pairs) {
    const std::optional<double> base = figure_in(pair.base.summary, kind, rule);
    const std::optional<double> head = figure_in(pair.head.summary, kind, rule);
    if (base && head) {
      paired.base.push_back(*base);
      paired.head.push_back(*head);
      paired.differences.push_back(*head - *base);
    } else if (base) {
      alone.base.push_back(*base);
    } else if (head) {
      alone.head.push_back(*head);
    }
  }
  return paired.differences.empty() ? alone : paired;
}

std::vector<Series> series_of(std::span<const RunPair> pairs) {
  std::set<std::string> kinds;
  for (const RunPair& pair : pairs) {
    for (const RunDigest* trial : {&pair.base, &pair.head}) {
      for (const MetricGroup& group : trial->summary.groups) {
        kinds.insert(group.kind);
      }
    }
  }
  std::vector<Series> all;
  for (const std::string& kind : kinds) {
    for (const Rule& rule : rules) {
      Series series = series_of(pairs, kind, rule);
      if (rule.figure != presence || series.base != series.head) {
        all.push_back(std::move(series));
      }
    }
  }
  return all;
}

MetricChange means_of(const Series& series) {
  const auto mean = [](const std::vector<double>& values) {
    return values.empty() ? std::nullopt : std::optional(mean_of(values));
  };
  return {.name = series.name,
          .base = mean(series.base),
          .head = mean(series.head),
          .pairs = series.differences.size()};
}

double tolerance_of(const Series& series, const Criteria& criteria) {
  const double scale = std::abs(mean_of(series.base));
  for (const std::string_view name : {std::string_view(series.name), series.rule->figure, {}}) {
    if (const auto set = criteria.tolerances.find(name); set != criteria.tolerances.end()) {
      return set->second.amount * (set->second.relative ? scale : 1.0);
    }
  }
  return std::max(series.rule->min_tolerance, default_share * scale);
}

DiffVerdict verdict_on(const Rule& rule, const std::optional<ConfidenceInterval>& interval,
                       double tolerance) {
  if (!interval || (interval->low <= tolerance && interval->high >= -tolerance)) {
    return DiffVerdict::within_noise;
  }
  if ((interval->low > tolerance) != (rule.better == Better::higher)) {
    return DiffVerdict::regressed;
  }
  return rule.figure == presence ? DiffVerdict::changed : DiffVerdict::improved;
}

bool looks_the_same(std::span<const RunPair> pairs) {
  return std::all_of(pairs.begin(), pairs.end(), [](const RunPair& pair) {
    return pair.base.observations == pair.head.observations;
  });
}

bool ignores_the_seed(std::span<const RunPair> pairs) {
  return std::all_of(pairs.begin(), pairs.end(), [&](const RunPair& pair) {
    return pair.base.observations == pairs[0].base.observations &&
           pair.head.observations == pairs[0].head.observations;
  });
}

}  // namespace

std::string_view to_text(DiffVerdict verdict) {
  switch (verdict) {
    case DiffVerdict::unpaired: return "unpaired";
    case DiffVerdict::identical: return to_text(Verdict::identical);
    case DiffVerdict::state_only: return to_text(Verdict::state_only);
    case DiffVerdict::changed: return "changed";
    case DiffVerdict::within_noise: return "within-noise";
    case DiffVerdict::improved: return "improved";
    case DiffVerdict::diverged: return to_text(Verdict::diverged);
    case DiffVerdict::regressed: break;
  }
  return "regressed";
}

std::vector<std::string_view> compared_metrics() {
  std::vector<std::string_view> names(rules.size());
  std::transform(rules.begin(), rules.end(), names.begin(), [](auto& rule) { return rule.figure; });
  return names;
}

std::size_t count_tests(std::span<const RunPair> pairs) {
  if (looks_the_same(pairs)) {
    return 0;
  }
  const std::vector<Series> all = series_of(pairs);
  return std::count_if(all.begin(), all.end(),
                       [](const Series& series) { return series.differences.size() > 1; });
}

MetricDiff compare_paired_metrics(std::span<const RunPair> pairs, const Criteria& criteria,
                                  std::size_t tests) {
  const bool same = looks_the_same(pairs);
  const double risk = (1 - criteria.confidence) / std::max(1.0, static_cast<double>(tests));
  MetricDiff result{same ? DiffVerdict::identical : DiffVerdict::within_noise};
  std::string slower;
  for (const Series& series : series_of(pairs)) {
    MetricChange& metric = result.metrics.emplace_back(means_of(series));
    if (metric.pairs == 0) {
      continue;
    }
    const double tolerance = metric.tolerance.emplace(tolerance_of(series, criteria));
    metric.interval =
        same ? ConfidenceInterval{} : interval_of(series.differences, risk, series.rule->counts);
    metric.verdict =
        same ? DiffVerdict::identical : verdict_on(*series.rule, metric.interval, tolerance);
    result.verdict = std::max(result.verdict, metric.verdict);
    if (series.rule->figure == "mean_speed" && mean_of(series.differences) < -tolerance) {
      slower = metric.name;
    }
  }
  // Gridlock is perfectly smooth, and too few seeds may prove the smoothness but not the slowdown.
  if (result.verdict == DiffVerdict::improved && !slower.empty()) {
    result.verdict = DiffVerdict::within_noise;
    result.notes.push_back("not called improved, since " + slower +
                           " may be lower; try more seeds");
  }
  if (!same && pairs.size() == 1) {
    result.notes.emplace_back("one seed gives no interval, so a change may be only noise");
  } else if (!same && ignores_the_seed(pairs)) {
    result.notes.emplace_back("every seed gives the same run, so the verdict is on that run alone");
  }
  return result;
}

std::vector<MetricChange> compare_metrics(const MetricSummary& base, const MetricSummary& head) {
  const std::array pair{RunPair{.base = {base}, .head = {head}}};
  std::vector<MetricChange> metrics;
  for (const Series& series : series_of(pair)) {
    if (MetricChange& metric = metrics.emplace_back(means_of(series)); metric.pairs > 0) {
      metric.verdict = metric.base == metric.head ? DiffVerdict::identical : DiffVerdict::changed;
    }
  }
  return metrics;
}

}  // namespace lockstep
