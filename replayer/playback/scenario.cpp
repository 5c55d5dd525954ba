#include "replayer/playback/scenario.h"

#include "replayer/gate/expectation_checker.h"
#include "replayer/metrics/metrics.h"

namespace lockstep {
namespace {

class RecordedScript : public Script {
 public:
  explicit RecordedScript(const std::filesystem::path& path) : inputs_(recorded_inputs(path)) {}

  Bytes next_input(const Observation& /*seen*/) override { return inputs_(); }

 private:
  InputSource inputs_;
};

}  // namespace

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
  ExpectationChecker checker(scenario.expectations);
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
  return {summary, checker.failures(summary)};
}

}  // namespace lockstep
