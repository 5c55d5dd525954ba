#include "tools/app/cli/results/gate_report_files.h"

#include <algorithm>

#include "tools/app/cli/goldens/golden_files.h"

namespace lockstep {
namespace {

/// The base is the golden's stored metrics, and the head is the scenario as `accept` would record
/// it.
void illustrate(ReportItem& item, const Invocation& invocation, const SuiteEntry& entry,
                const CheckedEntry& check) {
  const GoldenStatus standing = check.line.standing;
  if (item.tone != Tone::bad || !entry.scenario || standing == GoldenStatus::crashed ||
      standing == GoldenStatus::stale_summary || entry.scenario->seeds) {
    return;
  }
  const Game& game = invocation.game;
  Scenario scenario = *entry.scenario;
  scenario.spec = overridden(scenario.spec, invocation.overrides());
  if (const std::optional<MetricSummary> stored = golden_metrics(entry.golden)) {
    item.base = {*stored};
  }
  if (scenario.program) {
    const ProgramRun run(scenario, [] {});
    item.head = {run.succeeded().result().summary};
    if (check.divergence) {
      item.clip = make_clip(*check.divergence, streamed_frames([&] { return run.frames(); }),
                            recorded_frames(game, entry.golden));
    }
    return;
  }
  item.head = {play_scenario(game, scenario, [] {}).summary};
  item.scenery = game.start(scenario.spec)->scenery();
  const std::unique_ptr<Runner> head = local_runner(game);
  const auto frames_of = [&](const RunSpec& spec, const std::filesystem::path& inputs) {
    return simulated_frames(
        {*head, spec, scenario.ticks, [inputs] { return recorded_inputs(inputs); }});
  };
  if (check.divergence) {
    // The golden's own inputs, as the gate played them.
    const RunSpec played =
        overridden(recorded_spec(Reader(entry.golden).header(), game), invocation.overrides());
    item.clip = make_clip(*check.divergence, frames_of(played, entry.golden),
                          recorded_frames(game, entry.golden));
  } else if (const std::optional<ClipFocus> focus = worst_moment(item.head[0], scenario.rate)) {
    item.clip = make_clip(*focus, frames_of(scenario.spec, scenario.inputs));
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
