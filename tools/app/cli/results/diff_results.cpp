#include "tools/app/cli/results/diff_results.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/app/cli/console.h"
#include "tools/app/cli/results/diff_report_files.h"
#include "tools/app/cli/results/serialized_comparison.h"
#include "tools/app/report/diff_report.h"

namespace lockstep {
namespace {

/// Parses one `--tolerance`, of the form `[METRIC=]AMOUNT[%]`.
void add_tolerance(const std::string& setting, Criteria& criteria) {
  const std::size_t equals = setting.rfind('=');
  const std::string name = setting.substr(0, equals == std::string::npos ? 0 : equals);
  std::string_view written = std::string_view(setting).substr(equals + 1);
  const bool relative = written.ends_with('%');
  written.remove_suffix(relative ? 1 : 0);
  const std::optional<double> amount = parse_number(written);
  if (!amount || *amount < 0 || (name.empty() && !relative && *amount != 0)) {
    throw Error(fmt::format(
        "--tolerance {}: expected a share such as 2%, or a metric's own such as jerk_p99=0.5",
        setting));
  }
  const std::string figure = name.substr(name.rfind('.') + 1);
  const std::vector<std::string_view> figures = compared_metrics();
  if (!name.empty() && std::find(figures.begin(), figures.end(), figure) == figures.end()) {
    throw Error("--tolerance: " + unknown_name("metric", figure, figures));
  }
  criteria.tolerances[name] = {relative ? *amount / 100 : *amount, relative};
}

/// Warns of tolerances that matched no metric. Kinds are known only after the runs, so a typo
/// cannot be caught earlier.
void warn_of_unused(const Criteria& criteria, const std::vector<Comparison>& comparisons) {
  auto unused = criteria.tolerances;
  for (const Comparison& comparison : comparisons) {
    for (const MetricChange& metric : comparison.judgement.metrics) {
      unused.erase(metric.name);
    }
  }
  for (const auto& [name, tolerance] : unused) {
    if (name.find('.') != std::string::npos) {
      log_warning("--tolerance: no run has the metric " + name);
    }
  }
}

Status status_of(const Comparison& comparison) {
  if (fails(comparison.judgement.verdict)) {
    return Status::differs;
  }
  return comparison.damage.empty() ? Status::passed : Status::incomplete;
}

/// Joins the shards' results into one comparison for each of `names`.
std::vector<Comparison> gather(const std::vector<std::string>& names, const AllShards& shards) {
  std::map<std::string, Comparison> by_name;
  std::optional<std::pair<std::string, std::string>> commits;
  for (const std::vector<SerializedComparison>& share :
       shards.results_as<std::vector<SerializedComparison>>()) {
    for (const SerializedComparison& sent : share) {
      const auto these = std::pair(sent.base_build.commit, sent.head_build.commit);
      if (these != commits.value_or(these)) {
        throw Error("the shards compared different builds, under the same commands");
      }
      commits = these;
      const auto [found, is_new] = by_name.emplace(sent.name, received(sent));
      if (!is_new && !sent.pairs.empty() && !found->second.pairs.empty()) {
        found->second = joined(std::move(found->second), received(sent));
      }
    }
  }
  std::vector<Comparison> comparisons;
  for (const std::string& name : names) {
    if (!by_name.contains(name)) {
      throw Error("no shard has results for " + name);
    }
    comparisons.push_back(by_name.at(name));
  }
  return comparisons;
}

}  // namespace

Criteria criteria_of(const Invocation& invocation) {
  Criteria criteria;
  criteria.confidence = invocation.number("--confidence").value_or(criteria.confidence);
  check_range(criteria.confidence, 0.5, 0.999999, "--confidence");
  for (const std::string& setting : invocation.texts("--tolerance")) {
    add_tolerance(setting, criteria);
  }
  return criteria;
}

Status conclude_diff(const Invocation& invocation, std::vector<Comparison>& comparisons,
                     const Shard& shard) {
  std::vector<SerializedComparison> unjudged;
  std::ranges::transform(comparisons, std::back_inserter(unjudged), serialize);
  const Criteria criteria = criteria_of(invocation);
  compare_metrics_jointly(comparisons, criteria);
  warn_of_unused(criteria, comparisons);
  Value json = diff_json(comparisons, criteria);
  shard.add_to(json, unjudged);
  invocation.report(json, diff_text(comparisons, criteria));
  Status status = Status::passed;
  for (const Comparison& comparison : comparisons) {
    status = worse_of(status, status_of(comparison));
  }
  return status;
}

Status merge_diff(const Invocation& invocation, const AllShards& shards) {
  ReportFiles report(invocation, {shards.files.begin(), shards.files.end()});
  std::vector<Comparison> comparisons = gather(invocation.texts("FILE"), shards);
  const Status status = conclude_diff(invocation, comparisons, Shard());
  report.write(make_diff_report(invocation, false, comparisons), [&](ReportItem& item) {
    add_summaries(item, *std::ranges::find(comparisons, item.name, &Comparison::name));
  });
  return status;
}

}  // namespace lockstep
