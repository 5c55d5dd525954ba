#include "replayer/compare/metric_diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "replayer/compare/metric_series.h"

namespace lockstep {
namespace {

constexpr MetricMargin default_margin{.share = 0.05};

/// A count is rare if the builds differ by fewer events than this in an average run.
constexpr double rare_events = 3.0;

// No number of seeds can show that an event never happens, so a count's margin cannot be a share
// of nothing. These are in events a run.
constexpr double min_count_margin = 0.1;
constexpr double expectations_margin = 0.05;

/// The margin of a system's cost is at least this share of the whole tick's.
constexpr double min_share_of_tick = 0.03;

/// What the judging of each metric of one scenario depends on.
struct JudgingContext {
  const Criteria& criteria;
  bool looks_the_same = false;
  double alarm_risk = 0.0;  ///< of each end of each interval
  double tick_cost = 0.0;   ///< µs, in the base
};

bool is_judged(const MetricSeries& series) {
  return !series.differences.empty() && series.rule.better != MetricDirection::ignore;
}

/// Returns the declared metric that this counter repeats, if any.
const MetricSeries* original_of(const MetricSeries& series, std::span<const MetricSeries> all) {
  const auto found = std::ranges::find_if(
      all, [&](const MetricSeries& each) { return each.rule.counter == series.name; });
  return series.rule.is_alias && found != all.end() ? &*found : nullptr;
}

std::optional<ConfidenceInterval> interval_of(const MetricSeries& series, double risk,
                                              bool sequential) {
  if (series.step > 0.0 && series.differences.size() > 1) {
    std::vector<double> events;
    double total = 0.0;
    for (const double difference : series.differences) {
      total += std::abs(events.emplace_back(std::round(difference / series.step)));
    }
    if (total < rare_events * static_cast<double>(events.size())) {
      const ConfidenceInterval interval = betting_interval(events, risk);
      return ConfidenceInterval{interval.low * series.step, interval.high * series.step};
    }
  }
  return sequential ? sequential_interval(series.differences, risk)
                    : student_interval(series.differences, risk);
}

double margin_of(const MetricSeries& series, const JudgingContext& context) {
  const bool is_expectations = series.name == expectations_held;
  MetricMargin margin = series.rule.margin.value_or(
      is_expectations ? MetricMargin{expectations_margin * series.step} : default_margin);
  if (series.is_cost() && margin.amount == 0.0 && series.name != field_path(cost_group, "tick")) {
    margin.amount = min_share_of_tick * context.tick_cost;
  }
  const std::array<std::string_view, 4> names{
      series.name, series.rule.counter.empty() ? series.name : series.rule.counter,
      split_metric_name(series.name).name, is_expectations ? series.name : std::string_view()};
  for (const std::string_view name : names) {
    if (const auto set = context.criteria.margins.find(name);
        set != context.criteria.margins.end()) {
      margin = set->second;
      break;
    }
  }
  if (margin.amount == 0.0 && margin.share > 0.0) {
    margin.amount = min_count_margin * series.step;
  }
  return std::max(margin.amount, margin.share * std::abs(mean_of(series.base)));
}

/// Returns how much worse a change is. Without a direction, any shift is a loss.
double loss_of(double change, MetricDirection better) {
  return better == MetricDirection::lower    ? change
         : better == MetricDirection::higher ? -change
                                             : std::abs(change);
}

MetricChange means_of(const MetricSeries& series) {
  const auto mean = [](const std::vector<double>& values) {
    return values.empty() ? std::nullopt : std::optional(mean_of(values));
  };
  const bool is_ignored = series.rule.better == MetricDirection::ignore;
  return {.name = series.name,
          .unit = series.unit,
          .better = series.rule.better,
          .base = mean(series.base),
          .head = mean(series.head),
          .pairs = series.differences.size(),
          .is_count = series.step > 0.0,
          .differing = series.differences.size() -
                       static_cast<std::size_t>(std::ranges::count(series.differences, 0.0)),
          .verdict = is_ignored ? DiffVerdict::ignored : DiffVerdict::unpaired};
}

DiffVerdict verdict_on_move(const MetricSeries& series, double change) {
  if (series.rule.better == MetricDirection::none) {
    return DiffVerdict::changed;
  }
  if (loss_of(change, series.rule.better) > 0.0) {
    return DiffVerdict::regressed;
  }
  return series.rule.is_presence ? DiffVerdict::changed : DiffVerdict::improved;
}

MetricChange judge_metric(const MetricSeries& series, const JudgingContext& context) {
  MetricChange metric = means_of(series);
  if (!is_judged(series)) {
    return metric;
  }
  const double margin = metric.margin.emplace(margin_of(series, context));
  const bool proving = context.criteria.proving;
  const auto loss = [&](double change) { return loss_of(change, series.rule.better); };
  metric.worst_seed = series.seeds[std::ranges::max_element(series.differences, {}, loss) -
                                   series.differences.begin()];
  if (context.looks_the_same && !series.is_cost()) {
    metric.interval.emplace();
    metric.could_hide = 0.0;
    metric.verdict = DiffVerdict::identical;
    return metric;
  }
  // A pass needs every metric's bound at once, so the bounds need no correction for their number.
  if (const auto bounds = interval_of(series, 1.0 - context.criteria.confidence, proving)) {
    metric.could_hide = std::max({0.0, loss(bounds->low), loss(bounds->high)});
  }
  metric.interval = interval_of(series, context.alarm_risk, proving);
  const double change = mean_of(series.differences);
  if (metric.interval && (metric.interval->low > 0.0 || metric.interval->high < 0.0) &&
      std::abs(change) > margin) {
    metric.verdict = verdict_on_move(series, change);
  } else {
    metric.verdict = !proving               ? DiffVerdict::within_noise
                     : metric.is_no_worse() ? DiffVerdict::no_worse
                                            : DiffVerdict::inconclusive;
  }
  if (series.has_vanished) {  // the 0 that stands in for it is no gain
    metric.verdict = std::max(metric.verdict, DiffVerdict::changed);
  }
  return metric;
}

/// Each rule is tested apart too, or one that breaks could hide behind another that mends.
void judge_expectations(MetricDiff& result, std::span<const RunPair> pairs,
                        std::span<const MetricSeries> rules, const JudgingContext& context) {
  MetricChange& held = result.metrics[0];
  for (std::size_t index = 0; index < rules.size(); ++index) {
    const MetricSeries& rule = rules[index];
    const double loss = -mean_of(rule.differences) / static_cast<double>(rules.size());
    if (loss <= 0.0) {
      continue;
    }
    const RunPair& pair =
        pairs[std::ranges::min_element(rule.differences) - rule.differences.begin()];
    const BrokenExpectation found{pair.head.expectations[index], pair.seed,
                                  static_cast<std::uint64_t>(std::ranges::count(rule.base, 0.0)),
                                  static_cast<std::uint64_t>(std::ranges::count(rule.head, 0.0))};
    const bool is_shown = context.criteria.proving
                              ? betting_interval(rule.differences, context.alarm_risk).high < 0.0
                              : chance_of_so_many_losses(rule.differences) < context.alarm_risk;
    if ((is_shown && loss > *held.margin) || held.verdict == DiffVerdict::regressed) {
      result.broken.push_back(found);
    } else if (found.base_failures == 0) {
      result.suspect.push_back(found);
    }
  }
  held.verdict = result.broken.empty() ? held.verdict : DiffVerdict::regressed;
}

/// Sets the verdict on the whole from those on its metrics.
void combine(MetricDiff& result, std::span<const MetricSeries> all, const JudgingContext& context) {
  const bool proving = context.criteria.proving;
  DiffVerdict moved = DiffVerdict::identical;
  bool is_measured = context.looks_the_same;
  bool is_open = false;     // whether a metric is neither moved nor shown to be no worse
  bool holds_back = false;  // and keeps the whole from being called improved
  for (std::size_t index = 0; index < all.size(); ++index) {
    const MetricChange& metric = result.metrics[index];
    if (!metric.is_judged()) {
      continue;
    }
    is_measured = is_measured || !all[index].is_cost();
    if (metric.has_moved()) {
      moved = std::max(moved, metric.verdict);
    } else if (!metric.is_no_worse()) {
      is_open = true;
      holds_back =
          holds_back || proving || metric.better != MetricDirection::none || all[index].differs();
    }
  }
  result.is_no_worse = is_measured && !is_open && moved <= DiffVerdict::improved;
  result.is_settled = !is_open || moved == DiffVerdict::regressed;
  if (moved == DiffVerdict::regressed || !is_measured) {
    result.verdict = std::max(moved, DiffVerdict::unmeasured);
  } else if (moved == DiffVerdict::changed || (moved == DiffVerdict::improved && !holds_back)) {
    result.verdict = moved;
  } else if (proving && is_open) {
    result.verdict = DiffVerdict::inconclusive;
  } else {
    result.verdict = context.looks_the_same ? DiffVerdict::identical
                     : proving              ? DiffVerdict::no_worse
                                            : DiffVerdict::within_noise;
  }
  if (moved == DiffVerdict::improved && holds_back && is_measured) {
    result.notes.emplace_back("not called improved until every other metric is shown no worse");
  }
}

void add_notes(MetricDiff& result, std::span<const RunPair> pairs) {
  const auto is_like_first = [&](const RunPair& pair) {
    return pair.base.observations == pairs[0].base.observations &&
           pair.head.observations == pairs[0].head.observations;
  };
  if (result.verdict == DiffVerdict::unmeasured) {
    result.notes.emplace_back("no metric judges these runs; declare one under [metrics]");
  } else if (pairs.size() == 1) {
    result.notes.emplace_back("one seed gives no interval, so a loss of any size could hide");
  } else if (std::ranges::all_of(pairs, is_like_first)) {
    result.is_one_run = true;
    result.notes.emplace_back("every seed gives the same run, so the verdict is on that run alone");
  }
}

void check_required(MetricDiff& result, std::span<const MetricRule> rules) {
  for (const MetricRule& rule : rules) {
    if (rule.is_required &&
        std::ranges::count(result.metrics, rule.pattern, &MetricChange::name) == 0) {
      result.verdict = std::max(result.verdict, DiffVerdict::unmeasured);
      result.is_no_worse = false;
      result.is_settled = true;
      result.notes.push_back(fmt::format("no run shows {}, which [metrics] names; is it misspelt?",
                                         rule.counter.empty() ? rule.pattern : rule.counter));
    }
  }
}

}  // namespace

MetricDiff compare_paired_metrics(std::span<const RunPair> pairs, std::span<const MetricRule> rules,
                                  const Criteria& criteria, std::size_t scenarios) {
  const std::vector<MetricSeries> all = series_of(pairs, rules);
  const std::vector<MetricSeries> expectations = expectation_series(pairs);
  JudgingContext context{criteria, std::ranges::all_of(pairs, &RunPair::looks_the_same)};
  // A metric that is equal on every seed cannot raise an alarm, unless more seeds may follow.
  const auto may_alarm = [&](const MetricSeries& each) {
    return is_judged(each) && (each.differs() || criteria.proving) &&
           original_of(each, all) == nullptr;
  };
  const auto tests = std::ranges::count_if(all, may_alarm) +
                     (expectations.size() > 1 ? std::ranges::count_if(expectations, may_alarm) : 0);
  context.alarm_risk = (1.0 - criteria.confidence) / 2.0 / static_cast<double>(scenarios) /
                       std::max(1.0, static_cast<double>(tests));
  if (const auto tick = std::ranges::find(all, field_path(cost_group, "tick"), &MetricSeries::name);
      tick != all.end()) {
    context.tick_cost = mean_of(tick->base);
  }
  MetricDiff result;
  for (const MetricSeries& series : all) {
    const MetricSeries* original = original_of(series, all);
    MetricChange& metric = result.metrics.emplace_back(
        judge_metric(original != nullptr ? *original : series, context));
    metric.name = series.name;
    metric.is_alias = original != nullptr;
    if (series.has_vanished && metric.is_judged()) {
      result.notes.push_back(series.name + " is missing from runs of the head, and taken as 0");
    }
  }
  if (!expectations.empty() && result.metrics[0].is_judged()) {
    judge_expectations(result, pairs, expectations, context);
  }
  combine(result, all, context);
  if (!context.looks_the_same) {
    add_notes(result, pairs);
    check_required(result, rules);
  }
  return result;
}

std::vector<MetricChange> compare_metrics(const MetricSummary& base, const MetricSummary& head,
                                          std::span<const MetricRule> rules) {
  // A stored summary may come from a build with another table, so absence does not mean 0.
  std::vector<MetricRule> strict(rules.begin(), rules.end());
  for (MetricRule& rule : strict) {
    rule.zero_if_absent = rule.is_presence;
  }
  const std::array pair{RunPair{.base = {base}, .head = {head}}};
  const std::vector<MetricSeries> all = series_of(pair, strict);
  std::vector<MetricChange> metrics;
  for (const MetricSeries& series : all) {
    MetricChange& metric = metrics.emplace_back(means_of(series));
    metric.is_alias = original_of(series, all) != nullptr;
    if (is_judged(series)) {
      metric.verdict = series.differs() ? DiffVerdict::changed : DiffVerdict::identical;
    }
  }
  return metrics;
}

}  // namespace lockstep
