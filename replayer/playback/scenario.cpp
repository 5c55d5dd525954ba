#include "replayer/playback/scenario.h"

#include <fmt/format.h>

#include <algorithm>

#include "recorder/golden_capture.h"
#include "replayer/metrics/metrics.h"
#include "replayer/metrics/stored_summary.h"
#include "replayer/programs/program_run.h"
#include "replayer/traces/traced_game.h"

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

KeepGoing to_the_end(const std::function<void()>& each_tick) {
  return [&](Tick /*tick*/, const Observation& /*seen*/) {
    each_tick();
    return true;
  };
}

/// `step` advances `run`.
RecordResult play_run(const Game& game, const Scenario& scenario, const Run& run,
                      const std::function<void(ByteView)>& step, const KeepGoing& keep_going) {
  const std::unique_ptr<Script> script = script_of(game, scenario, run);
  Metrics metrics(game, scenario.metrics);
  ScenarioChecker checker(scenario);
  while (true) {
    metrics.observe(run.tick(), run.observation());
    checker.observe(run.tick(), run.observation());
    if (run.tick() == scenario.ticks || !keep_going(run.tick(), run.observation())) {
      break;
    }
    step(script ? script->next_input(run.observation()) : Bytes{});
  }
  const MetricSummary summary = metrics.summary();
  return {summary, checker.failures(summary), checker.refusals(), false, run.tick(), scenario.rate};
}

}  // namespace

const Game& game_of(const Scenario& scenario, const Game& linked) {
  static const TracedGame traced;
  return scenario.program ? traced : linked;
}

std::vector<std::string> commands_never_run(const Scenario& scenario) {
  std::vector<std::string> lines;
  for (const auto& [where, tick] : scenario.commands) {
    if (!scenario.inputs.empty()) {
      lines.push_back(where + " never runs: `inputs` gives every tick's input, and lacks it");
    } else if (tick >= scenario.ticks) {
      lines.push_back(fmt::format("{} never runs: it is at {:g} s, and the run ends at {:g} s",
                                  where, scenario.rate.to_seconds(tick),
                                  scenario.rate.to_seconds(scenario.ticks)));
    }
  }
  return lines;
}

ScenarioChecker::ScenarioChecker(const Scenario& scenario)
    : scenario_(scenario), expectations_(scenario.expectations, scenario.rate) {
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
  Scenario scenario{
      .ticks = reader.read_to_end().last_tick, .inputs = recording, .rate = game.tick_rate()};
  scenario.metrics = stored_summary(reader.read_to_end()).value_or(MetricSummary{}).declared;
  scenario.spec =
      with_path_context(recording, [&] { return recorded_spec(reader.header(), game); });
  return scenario;
}

InputSource recorded_inputs(const std::filesystem::path& recording) {
  if (recording.empty()) {
    return {};
  }
  const auto reader = std::make_shared<Reader>(recording);
  with_path_context(recording, [&] { require_whole_run(reader->header()); });
  reader->next();  // no input leads to tick 0
  return [reader] {
    const TickRecord* record = reader->next();
    return record != nullptr ? record->input : Bytes{};
  };
}

std::unique_ptr<Script> script_of(const Game& game, const Scenario& scenario, const Run& run) {
  if (scenario.random_players) {
    return random_players_of(game, run, scenario.spec.seed);
  }
  if (scenario.inputs.empty()) {
    return game.script(run.simulation());
  }
  return std::make_unique<RecordedScript>(scenario.inputs);
}

std::unique_ptr<Script> random_players_of(const Game& game, const Run& run, std::uint64_t seed) {
  std::unique_ptr<Script> players = game.random_players(run.simulation(), seed);
  if (!players) {
    throw Error(fmt::format("--random: the game '{}' has no random players", game.name()));
  }
  return players;
}

Scenario with_random_players(Scenario scenario, const Game& game) {
  if (scenario.program) {
    throw Error("--random needs a game that takes inputs from Lockstep, and a program does not");
  }
  scenario.random_players = true;
  scenario.spec.input_type = game.input_type();
  scenario.inputs.clear();
  scenario.expectations = {};
  scenario.commands.clear();
  return scenario;
}

RecordResult record_scenario(const Game& game, const Scenario& scenario, OutputFile& file,
                             const KeepGoing& keep_going, const std::function<void()>& on_wait) {
  if (scenario.program) {
    const ProgramRun run(scenario, on_wait);
    if (run.has_trace()) {
      run.record(file, run.failure());
      file.commit();
    }
    return run.succeeded().result();
  }
  Capture capture(game, scenario.spec, file, FlushPolicy::scripted, {.detect_rewinds = false});
  file.publish();
  RecordResult result = play_run(
      game, scenario, capture.run(), [&](ByteView input) { capture.step(input); }, keep_going);
  capture.finish(summary_document(result.summary));
  return result;
}

RecordResult record_golden(const Game& game, const Scenario& scenario, OutputFile& file,
                           const std::function<void()>& each_tick) {
  if (scenario.program) {
    const ProgramRun run(scenario, each_tick);
    run.succeeded().record(file, std::nullopt);
    file.close();
    return run.result();
  }
  GoldenCapture capture(game, scenario.spec);
  RecordResult result = play_run(
      game, scenario, capture.run(), [&](ByteView input) { capture.step(input); },
      to_the_end(each_tick));
  capture.finish(file, summary_document(brief_summary(result.summary)));
  return result;
}

RecordResult play_scenario(const Game& game, const Scenario& scenario,
                           const std::function<void()>& each_tick) {
  if (scenario.program) {
    return ProgramRun(scenario, each_tick).succeeded().result();
  }
  Run run(game, scenario.spec);
  try {
    return play_run(
        game, scenario, run, [&](ByteView input) { run.step(input); }, to_the_end(each_tick));
  } catch (const StepError& error) {
    return {{},           {std::string("the run fails ") + error.what()}, {}, true, run.tick(),
            scenario.rate};
  }
}

}  // namespace lockstep
