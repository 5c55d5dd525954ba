#include "replayer/sweep/isolated_run.h"

#include "core/contract/from_value.h"
#include "recorder/capture.h"
#include "replayer/metrics/stored_summary.h"

namespace lockstep {
namespace {

Bytes input_from(Script* players, const Run& run) {
  return players != nullptr ? players->next_input(run.observation()) : Bytes{};
}

void record_failure(const Game& game, const RunSpec& spec, const ScriptFactory& script_factory,
                    const Failure& failure, OutputFile& file) {
  Capture capture(game, spec, file, FlushPolicy::scripted);
  const Run& run = capture.run();
  const std::unique_ptr<Script> players = script_factory(run);
  Metrics metrics(game, failure.expectation.declared_metrics());
  metrics.observe(0, run.observation());
  while (run.tick() < failure.tick - (failure.fatal ? 1 : 0)) {
    capture.step(input_from(players.get(), run));
    metrics.observe(run.tick(), run.observation());
  }
  if (failure.fatal) {
    capture.note_fatal_step(input_from(players.get(), run));
  }
  capture.finish(summary_document(metrics.summary()), to_document(failure));
}

}  // namespace

Bytes run_checked(CheckedRun& run, Script* players, Tick last_tick) {
  while (!run.failure() && run.run().tick() < last_tick) {
    run.step(input_from(players, run.run()));
  }
  return pack(run.final_failure());
}

std::optional<Failure> failure_in(const JobResult& result) {
  using Answer = std::optional<Failure>;
  if (result.answer) {
    return from_value<Answer>(decode(type_of<Answer>(), *result.answer));
  }
  return fatal_failure(result);
}

Failure fatal_failure(const JobResult& result) {
  const char* broken = result.hung ? rule::hang : result.threw ? rule::error : rule::crash;
  return Failure{.rule = broken, .tick = result.tick, .what = result.what, .fatal = true};
}

void start_recording(ProcessPool& pool, const Game& game, const RunSpec& spec,
                     const ScriptFactory& script_factory, const Failure& failure, OutputFile& file,
                     ProcessPool::Done done) {
  if (failure.fatal && failure.tick == 0) {
    done({});
    return;
  }
  const auto work = [&] {
    record_failure(game, spec, script_factory, failure, file);
    return Bytes{};
  };
  pool.start(work, std::move(done));
}

bool was_recorded(const JobResult& result) {
  if (result.threw) {
    throw Error(result.what);
  }
  return result.answer.has_value();
}

}  // namespace lockstep
