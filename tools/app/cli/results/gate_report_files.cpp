#include "tools/app/cli/results/gate_report_files.h"

#include <algorithm>

#include "replayer/compare/lockstep.h"
#include "tools/app/report/recording_report.h"

namespace lockstep {
namespace {

/// The base is the golden's stored metrics, and the head is the scenario as `accept` would record
/// it.
void illustrate(ReviewItem& item, const Invocation& invocation, const SuiteEntry& entry,
                const GoldenCheck& check) {
  if (item.tone != Tone::bad || !entry.scenario) {
    return;
  }
  const Scenario& scenario = *entry.scenario;
  const std::unique_ptr<Runner> head = local_runner(invocation.game);
  const RunSpec spec = overridden(scenario.spec, invocation.overrides());
  item.head = {run_trial(*head, spec, scenario.ticks, recorded_inputs(scenario.inputs)).summary};
  item.scenery = head->scenery();
  if (check.standing != Standing::no_golden && check.standing != Standing::error) {
    if (const std::optional<Summary> stored = stored_summary(Reader(entry.golden).read_to_end())) {
      item.base = {*stored};
      item.metrics = side_by_side(*stored, item.head[0]);
    }
  }
  if (check.replay && check.replay->divergence && check.failures.empty()) {
    // The golden's own inputs, as the gate played them.
    const RunSpec played =
        overridden(spec_in(Reader(entry.golden).header(), invocation.game), invocation.overrides());
    item.clip =
        film(cue_of(*check.replay->divergence), {*head, played, scenario.ticks, entry.golden});
    add_recorded_ghost(*item.clip, invocation.game, entry.golden);
  } else if (const std::optional<Cue> cue = worst_moment(item.head[0])) {
    item.clip = film(*cue, {*head, spec, scenario.ticks, scenario.inputs});
  }
}

}  // namespace

void write_gate_review(ReviewFiles& files, const Invocation& invocation,
                       const std::vector<SuiteEntry>& suite, const std::vector<GateResult>& results,
                       const std::vector<GateLine>& lines) {
  files.write(gate_review(lines), [&](ReviewItem& item) {
    const auto entry = std::find_if(suite.begin(), suite.end(),
                                    [&](const SuiteEntry& each) { return each.name == item.name; });
    illustrate(item, invocation, *entry, results[entry - suite.begin()].check);
  });
}

}  // namespace lockstep
