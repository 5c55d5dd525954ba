#include "tools/app/cli/results/diff_report_files.h"

#include <algorithm>

#include "tools/app/cli/results/diff_results.h"
#include "tools/app/report/diff_report.h"
#include "tools/app/report/recording_report.h"
#include "tools/app/scenario/read_scenario.h"

namespace lockstep {
namespace {

/// Finds the hardest braking of any seed, which shows a regression better than the first
/// divergence.
std::optional<std::pair<ClipFocus, std::uint64_t>> worst_of_all_seeds(
    const Comparison& comparison) {
  const auto hardest = [](const RunPair& pair) {
    double decel = 0.0;
    for (const MetricGroup& group : pair.head.summary.groups) {
      decel = std::max(decel, group.figures.decel_max);
    }
    return decel;
  };
  const RunPair& pair = *std::max_element(
      comparison.pairs.begin(), comparison.pairs.end(),
      [&](const RunPair& a, const RunPair& b) { return hardest(a) < hardest(b); });
  std::optional<ClipFocus> focus = worst_moment(pair.head.summary);
  if (!focus) {
    return std::nullopt;
  }
  focus->what += ", seed " + std::to_string(pair.seed);
  return std::pair(*focus, pair.seed);
}

void illustrate_builds(ReportItem& item, const Game& game, const Builds& builds,
                       const Comparison& comparison) {
  const Scenario scenario = comparison.pairs.empty()
                                ? scenario_from_recording(comparison.name, game)
                                : read_scenario(game, comparison.name);
  const std::unique_ptr<Runner> base_runner = builds.base();
  const std::unique_ptr<Runner> head_runner = builds.head();
  ClipSource base{*base_runner, scenario.spec, scenario.ticks, scenario.inputs};
  ClipSource head{*head_runner, overridden(scenario.spec, builds.head_overrides), scenario.ticks,
                  scenario.inputs};
  head.runner.start(head.spec);
  item.scenery = head.runner.scenery();
  add_summaries(item, comparison);

  const bool regressed = comparison.judgement.verdict == DiffVerdict::regressed;
  if (const auto worst = regressed ? worst_of_all_seeds(comparison) : std::nullopt) {
    head.spec.seed = worst->second;
    item.clip = make_clip(worst->first, head);
  } else if (comparison.divergence) {
    base.spec.seed = head.spec.seed = comparison.seed;
    item.clip = make_clip(focus_of(*comparison.divergence), head);
    add_ghost(*item.clip, base);
  }
  if (comparison.pairs.empty()) {
    item.base = {
        run_to_end(base.runner, base.spec, base.last_tick, recorded_inputs(base.inputs)).summary};
    item.head = {
        run_to_end(head.runner, head.spec, head.last_tick, recorded_inputs(head.inputs)).summary};
  }
}

void illustrate_recordings(ReportItem& item, const Game& game,
                           const std::vector<std::string>& files, const Comparison& comparison) {
  const std::optional<MetricSummary> base = stored_summary(Reader(files[0]).read_to_end());
  const std::optional<MetricSummary> head = stored_summary(Reader(files[1]).read_to_end());
  if (base && head) {
    item.base = {*base};
    item.head = {*head};
  }
  item.scenery = game.start(scenario_from_recording(files[1], game).spec)->scenery();
  if (comparison.divergence) {
    item.clip = make_recorded_clip(focus_of(*comparison.divergence), game, files[1]);
    add_recorded_ghost(*item.clip, game, files[0]);
  }
}

}  // namespace

Report make_diff_report(const Invocation& invocation, bool of_two_recordings,
                        const std::vector<Comparison>& comparisons) {
  const std::vector<std::string>& given = invocation.texts("FILE");
  Report report = diff_report(comparisons, criteria_of(invocation));
  for (ReportItem& item : report.items) {
    const std::vector<std::string> words =
        of_two_recordings ? std::vector<std::string>{"diff", given[0], given[1]}
                          : std::vector<std::string>{"diff", item.name};
    item.reproduce = invocation.suggest(with_options(
        words, invocation,
        {"--base", "--head", "--set", "--seeds", "--first-seed", "--tolerance", "--confidence"}));
  }
  return report;
}

void add_summaries(ReportItem& item, const Comparison& comparison) {
  for (const RunPair& pair : comparison.pairs) {
    item.base.push_back(pair.base.summary);
    item.head.push_back(pair.head.summary);
  }
}

void write_diff_reports(ReportFiles& files, const Invocation& invocation, const Builds* builds,
                        const std::vector<Comparison>& comparisons) {
  files.write(make_diff_report(invocation, builds == nullptr, comparisons), [&](ReportItem& item) {
    const Comparison& comparison =
        *std::find_if(comparisons.begin(), comparisons.end(),
                      [&](const Comparison& each) { return each.name == item.name; });
    if (builds == nullptr) {
      illustrate_recordings(item, invocation.game, invocation.texts("FILE"), comparison);
    } else if (comparison.judgement.verdict != DiffVerdict::identical || comparisons.size() == 1) {
      illustrate_builds(item, invocation.game, *builds, comparison);
    }
  });
}

}  // namespace lockstep
