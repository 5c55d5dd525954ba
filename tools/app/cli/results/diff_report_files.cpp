#include "tools/app/cli/results/diff_report_files.h"

#include <algorithm>

#include "replayer/metrics/stored_summary.h"
#include "replayer/playback/saved_ring.h"
#include "replayer/programs/program_pair.h"
#include "tools/app/cli/results/diff_options.h"
#include "tools/app/report/diff_report.h"

namespace lockstep {
namespace {

/// Returns the seed that best shows what is wrong, or else the first that differs.
std::uint64_t telling_seed(const Comparison& comparison) {
  const MetricDiff& judgement = comparison.judgement;
  const std::vector<MetricChange> metrics = worst_first(judgement.metrics);
  if (!judgement.broken.empty()) {
    return judgement.broken[0].seed;
  }
  return !comparison.pairs.empty() && judgement.verdict == DiffVerdict::regressed
             ? metrics.at(0).worst_seed
             : comparison.seed;
}

void illustrate_builds(ReportItem& item, const Builds& builds, const Scenario& scenario,
                       const Comparison& comparison) {
  add_summaries(item, comparison);
  RunnerPair runners(builds);
  const std::uint64_t seed = telling_seed(comparison);
  runners.start(scenario, seed);
  item.scenery = runners.head().scenery();
  const std::optional<Divergence> divergence =
      seed == comparison.seed ? comparison.divergence
                              : runners.find_divergence(scenario, seed).divergence;
  if (divergence) {
    ClipFocus focus = focus_of(*divergence);
    focus.what += comparison.pairs.empty() ? "" : " of seed " + std::to_string(seed);
    item.clip = make_clip(focus, simulated_frames(runners.head_run(scenario, seed)),
                          simulated_frames(runners.base_run(scenario, seed)));
  }
  if (comparison.pairs.empty()) {
    const RunPair pair = runners.measure(scenario, seed);
    item.base = {pair.base.summary};
    item.head = {pair.head.summary};
  }
}

void illustrate_programs(ReportItem& item, const Builds& builds, const Scenario& scenario,
                         const Comparison& comparison) {
  add_summaries(item, comparison);
  const std::uint64_t seed = telling_seed(comparison);
  const ProgramPair runs(builds, scenario, seed);
  if (const std::optional<Divergence> divergence = runs.compare().divergence) {
    ClipFocus focus = focus_of(*divergence);
    focus.what += " of seed " + std::to_string(seed);
    item.clip = make_clip(focus, streamed_frames([&] { return runs.head().frames(); }),
                          streamed_frames([&] { return runs.base().frames(); }));
  }
}

void illustrate_recordings(ReportItem& item, const Game& game,
                           const std::vector<std::string>& files, const Comparison& comparison) {
  const auto base = stored_summary(open_stored_run(game, files[0])->read_to_end());
  const auto head = stored_summary(open_stored_run(game, files[1])->read_to_end());
  if (base && head) {
    item.base = {*base};
    item.head = {*head};
  }
  if (!is_trace(files[1])) {
    item.scenery = recorded_scenery(files[1], game);
  }
  if (comparison.divergence) {
    item.clip = make_clip(focus_of(*comparison.divergence), recorded_frames(game, files[1]),
                          recorded_frames(game, files[0]));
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
    item.reproduce = invocation.suggest(with_options(words, invocation, diff_run_options()));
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
                        const std::map<std::string, Scenario>& scenarios,
                        const std::vector<Comparison>& comparisons) {
  files.write(make_diff_report(invocation, builds == nullptr, comparisons), [&](ReportItem& item) {
    const Comparison& comparison =
        *std::find_if(comparisons.begin(), comparisons.end(),
                      [&](const Comparison& each) { return each.name == item.name; });
    if (builds == nullptr) {
      illustrate_recordings(item, invocation.game, invocation.texts("FILE"), comparison);
    } else if (!comparison.failure) {
      const Scenario scenario = comparison.pairs.empty()
                                    ? scenario_from_recording(item.name, invocation.game)
                                    : scenarios.at(item.name);
      (scenario.program ? illustrate_programs : illustrate_builds)(item, *builds, scenario,
                                                                   comparison);
    }
  });
}

}  // namespace lockstep
