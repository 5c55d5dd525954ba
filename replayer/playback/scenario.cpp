#include "replayer/playback/scenario.h"

#include <fmt/format.h>

#include <algorithm>

#include "replayer/metrics/metrics.h"

namespace lockstep {
namespace {

constexpr const char* refused_event = "refused";

class RecordedScript : public Script {
 public:
  explicit RecordedScript(const std::filesystem::path& path) : inputs_(recorded_inputs(path)) {}

  Bytes next_input(const Observation& /*seen*/) override { return inputs_(); }

 private:
  InputSource inputs_;
};

}  // namespace

std::vector<std::string> commands_never_run(const Scenario& scenario) {
  std::vector<std::string> lines;
  for (const auto& [where, tick] : scenario.commands) {
    if (!scenario.inputs.empty()) {
      lines.push_back(where + " never runs: `inputs` gives every tick's input, and lacks it");
    } else if (tick >= scenario.ticks) {
      lines.push_back(fmt::format("{} never runs: it is at {:g} s, and the run ends at {:g} s",
                                  where, to_seconds(tick), to_seconds(scenario.ticks)));
    }
  }
  return lines;
}

ScenarioChecker::ScenarioChecker(const Scenario& scenario)
    : scenario_(scenario), expectations_(scenario.expectations) {
  const bool expects_refusals =
      std::ranges::any_of(scenario.expectations.events,
                          [](const auto& each) { return each.rule.type == refused_event; });
  if (!expects_refusals && scenario.inputs.empty()) {
    for (const auto& [where, tick] : scenario.commands) {
      watched_.emplace(tick + 1, where);
    }
  }
}

void ScenarioChecker::observe(Tick tick, const Observation& seen) {
  expectations_.observe(tick, seen);
  const auto [first, end] = watched_.equal_range(tick);
  for (const Event& event : seen.events) {
    if (first != end && event.type == refused_event) {
      refusals_.push_back(fmt::format(
          "{}{} was refused ({}); if that is meant, expect an event of the type '{}'",
          first->second, std::next(first) != end ? ", or another at the same time," : "",
          event.detail.view(), refused_event));
    }
  }
}

std::vector<std::string> ScenarioChecker::failures(const MetricSummary& summary) const {
  std::vector<std::string> lines = commands_never_run(scenario_);
  std::ranges::move(expectations_.failures(summary), std::back_inserter(lines));
  return lines;
}

Scenario scenario_from_recording(const std::filesystem::path& recording, const Game& game) {
  Reader reader(recording);
  Scenario scenario{.ticks = reader.read_to_end().last_tick, .inputs = recording};
  scenario.spec =
      with_path_context(recording, [&] { return recorded_spec(reader.header(), game); });
  return scenario;
}

InputSource recorded_inputs(const std::filesystem::path& recording) {
  if (recording.empty()) {
    return {};
  }
  const auto reader = std::make_shared<Reader>(recording);
  reader->next();  // no input leads to tick 0
  return [reader] {
    const TickRecord* record = reader->next();
    return record != nullptr ? record->input : Bytes{};
  };
}

std::unique_ptr<Script> script_of(const Game& game, const Scenario& scenario, const Run& run) {
  if (scenario.inputs.empty()) {
    return game.script(run.simulation());
  }
  return std::make_unique<RecordedScript>(scenario.inputs);
}

RecordResult record_scenario(const Game& game, const Scenario& scenario, Capture& capture,
                             const std::function<bool(Tick)>& keep_going) {
  const Run& run = capture.run();
  const std::unique_ptr<Script> script = script_of(game, scenario, run);
  Metrics metrics;
  ScenarioChecker checker(scenario);
  while (true) {
    metrics.observe(run.tick(), run.observation());
    checker.observe(run.tick(), run.observation());
    if (run.tick() == scenario.ticks || !keep_going(run.tick())) {
      break;
    }
    capture.step(script ? script->next_input(run.observation()) : Bytes{});
  }
  const MetricSummary summary = metrics.summary();
  capture.finish(to_document(summary));
  return {summary, checker.failures(summary), checker.refusals()};
}

}  // namespace lockstep
