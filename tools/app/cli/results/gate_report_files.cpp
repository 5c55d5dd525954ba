#include "tools/app/cli/results/gate_report_files.h"

#include <algorithm>

#include "replayer/compare/lockstep.h"
#include "tools/app/report/recording_report.h"

namespace lockstep {
namespace {

/// The base is the golden's stored metrics, and the head is the scenario as `accept` would record
/// it.
void illustrate(ReportItem& item, const Invocation& invocation, const SuiteEntry& entry,
                const CheckedEntry& check) {
  const GoldenStatus standing = check.line.standing;
  if (item.tone != Tone::bad || !entry.scenario || standing == GoldenStatus::crashed ||
      standing == GoldenStatus::stale_summary) {
    return;
  }
  const Scenario& scenario = *entry.scenario;
  const std::unique_ptr<Runner> head = local_runner(invocation.game);
  const RunSpec spec = overridden(scenario.spec, invocation.overrides());
  item.head = {run_to_end(*head, spec, scenario.ticks, recorded_inputs(scenario.inputs)).summary};
  item.scenery = head->scenery();
  if (standing != GoldenStatus::no_golden && standing != GoldenStatus::error) {
    if (const std::optional<MetricSummary> stored =
            stored_summary(Reader(entry.golden).read_to_end())) {
      item.base = {*stored};
      item.metrics = compare_metrics(*stored, item.head[0]);
    }
  }
  if (check.divergence) {
    // The golden's own inputs, as the gate played them.
    const RunSpec played = overridden(recorded_spec(Reader(entry.golden).header(), invocation.game),
                                      invocation.overrides());
    item.clip = make_clip(*check.divergence, {*head, played, scenario.ticks, entry.golden});
    add_recorded_ghost(*item.clip, invocation.game, entry.golden);
  } else if (const std::optional<ClipFocus> focus = worst_moment(item.head[0])) {
    item.clip = make_clip(*focus, {*head, spec, scenario.ticks, scenario.inputs});
  }
}

}  // namespace

void write_gate_reports(ReportFiles& files, const Invocation& invocation,
                        const std::vector<SuiteEntry>& suite,
                        const std::vector<CheckedEntry>& results,
                        const std::vector<GateRow>& lines) {
  const auto add_pictures = [&](ReportItem& item) {
    const auto entry = std::find_if(suite.begin(), suite.end(),
                                    [&](const SuiteEntry& each) { return each.name == item.name; });
    illustrate(item, invocation, *entry, results[entry - suite.begin()]);
  };
  Isolation isolation(invocation);
  files.write(gate_report(lines), add_pictures, &isolation);
}

}  // namespace lockstep
