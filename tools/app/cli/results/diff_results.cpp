#include "tools/app/cli/results/diff_results.h"

#include <algorithm>
#include <utility>

#include "tools/app/cli/console.h"
#include "tools/app/cli/results/diff_options.h"
#include "tools/app/cli/results/diff_report_files.h"
#include "tools/app/cli/results/serialized_comparison.h"
#include "tools/app/report/diff_report.h"
#include "tools/app/report/diff_summary.h"

namespace lockstep {
namespace {

/// Warns of margins that matched no metric. Kinds and counters are known only after the runs, so a
/// typo in one cannot be caught earlier.
void warn_of_unused(const Criteria& criteria, const std::vector<Comparison>& comparisons) {
  auto unused = criteria.margins;
  for (const Comparison& comparison : comparisons) {
    for (const MetricChange& metric : comparison.judgement.metrics) {
      unused.erase(metric.name);
    }
  }
  for (const auto& [name, margin] : unused) {
    if (name.find('.') != std::string::npos) {
      log_warning("--margin: no run has the metric " + name);
    }
  }
}

/// Joins the shards' results into one comparison for each file, in the order of the whole run.
std::vector<Comparison> gather(const AllShards& shards) {
  std::map<std::string, Comparison> by_name;
  std::optional<std::pair<std::string, std::string>> commits;
  for (const std::vector<SerializedComparison>& share :
       shards.results_as<std::vector<SerializedComparison>>()) {
    for (const SerializedComparison& sent : share) {
      const auto these = std::pair(sent.base_build.commit, sent.head_build.commit);
      if (!sent.failure && these != std::exchange(commits, these).value_or(these)) {
        throw Error("the shards compared different builds, under the same commands");
      }
      const auto [found, is_new] = by_name.emplace(sent.name, received(sent));
      if (!is_new && !sent.pairs.empty() && !found->second.pairs.empty()) {
        found->second = joined(std::move(found->second), received(sent));
      }
    }
  }
  std::vector<Comparison> comparisons;
  for (const std::string& name : shards.workload.input_names()) {
    if (!by_name.contains(name)) {
      throw Error("no shard has results for " + name);
    }
    comparisons.push_back(by_name.at(name));
  }
  return comparisons;
}

}  // namespace

Status conclude_diff(const Invocation& invocation, std::vector<Comparison>& comparisons,
                     const Shard& shard) {
  std::vector<SerializedComparison> unjudged;
  if (invocation.has("--shard")) {
    std::ranges::transform(comparisons, std::back_inserter(unjudged), serialize);
  }
  const Criteria criteria = criteria_of(invocation);
  judge_comparisons(comparisons, criteria);
  warn_of_unused(criteria, comparisons);
  const DiffVerdict verdict = overall_verdict(comparisons);
  if (verdict == DiffVerdict::unpaired && !invocation.has("--shard")) {
    throw Error("the base cannot run any scenario: " + comparisons[0].failure->what);
  }
  const bool is_suite = std::ranges::any_of(comparisons, [&](const Comparison& each) {
    return each.is_of_scenario() && std::ranges::count(invocation.texts("FILE"), each.name) == 0;
  });
  Value json = diff_json(comparisons, criteria, is_suite);
  shard.add_to(json, unjudged);
  invocation.report(json, diff_text(comparisons, criteria));
  return fails(verdict, criteria.proving)         ? Status::differs
         : only_incomplete(comparisons, criteria) ? Status::incomplete
                                                  : Status::passed;
}

Status merge_diff(const Invocation& invocation, const AllShards& shards) {
  ReportFiles report(invocation, {shards.files.begin(), shards.files.end()});
  std::vector<Comparison> comparisons = gather(shards);
  const Status status = conclude_diff(invocation, comparisons, Shard());
  report.write(make_diff_report(invocation, false, comparisons), [&](ReportItem& item) {
    add_summaries(item, *std::ranges::find(comparisons, item.name, &Comparison::name));
  });
  return status;
}

}  // namespace lockstep
