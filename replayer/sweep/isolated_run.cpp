#include "replayer/sweep/isolated_run.h"

#include "core/contract/from_value.h"
#include "recorder/capture.h"

namespace lockstep {
namespace {

Bytes input_from(Script* players, const Run& run) {
  return players != nullptr ? players->next_input(run.observation()) : Bytes{};
}

void record_failure(const Game& game, const RunSpec& spec, const Performers& performers,
                    const Failure& failure, OutputFile& file, Pulse& pulse) {
  Capture capture(game, spec, file, Pace::scripted);
  const Run& run = capture.run();
  const std::unique_ptr<Script> players = performers(run);
  Metrics metrics;
  metrics.observe(0, run.observation());
  while (run.tick() < failure.tick - (failure.fatal ? 1 : 0)) {
    pulse = run.tick() + 1;
    capture.step(input_from(players.get(), run));
    metrics.observe(run.tick(), run.observation());
  }
  if (failure.fatal) {
    capture.note_fatal_step(input_from(players.get(), run));
  }
  capture.finish(to_document(metrics.summary()), to_document(failure));
}

}  // namespace

Bytes undergo(CheckedRun& run, Script* players, Tick last_tick, Pulse& pulse) {
  while (!run.failure() && run.run().tick() < last_tick) {
    const Bytes input = input_from(players, run.run());
    pulse = run.run().tick() + 1;
    run.step(input);
  }
  return pack(run.conclusion());
}

std::optional<Failure> failure_in(const ForkResult& result) {
  using Answer = std::optional<Failure>;
  if (result.answer) {
    return from_value<Answer>(decode(type_of<Answer>(), *result.answer));
  }
  const char* broken = result.hung ? rule::hang : result.threw ? rule::error : rule::crash;
  return Failure{.rule = broken, .tick = result.tick, .what = result.what, .fatal = true};
}

void start_recording(Forks& forks, const Game& game, const RunSpec& spec,
                     const Performers& performers, const Failure& failure, OutputFile& file,
                     std::function<void(bool)> done) {
  if (failure.fatal && failure.tick == 0) {
    done(false);
    return;
  }
  const auto work = [&](Pulse& pulse) {
    record_failure(game, spec, performers, failure, file, pulse);
    return Bytes{};
  };
  forks.start(work, [done = std::move(done)](const ForkResult& result) {
    if (result.threw) {
      throw Error(result.what);
    }
    done(result.answer.has_value());
  });
}

}  // namespace lockstep
