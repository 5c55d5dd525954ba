#include "replayer/compare/runner_pair.h"

#include <array>

#include "replayer/frames/runner_source.h"
#include "replayer/metrics/metrics.h"

namespace lockstep {
namespace {

/// Timed builds take turns of this many ticks, so that both meet the same load on the machine.
constexpr Tick ticks_per_turn = 60;

enum class Measuring { hashes, metrics, metrics_and_cost };

/// One run, with the metrics and the expectations that follow it. It throws `BuildFailure`.
class MeasuredRun {
 public:
  MeasuredRun(const Game& game, const Scenario& scenario, const ClipSource& run, bool is_base,
              Measuring measuring)
      : runner_(run.runner),
        is_base_(is_base),
        is_timed_(measuring == Measuring::metrics_and_cost),
        metrics_(game, scenario.metrics),
        checker_(scenario.expectations, game.tick_rate()) {
    const Watcher watcher = [this](Tick tick, const Observation& seen) {
      metrics_.observe(tick, seen);
      checker_.observe(tick, seen);
    };
    attributed(is_base_, [&] {
      runner_.start(run.spec);
      frames_.emplace(runner_, RunnerSourceOptions{
                                   run.last_tick, run.make_inputs(), false, run.random_players,
                                   measuring == Measuring::hashes ? nullptr : watcher, is_timed_});
      frames_->advance();
      digest_.add(frames_->frame().hashes);
      watcher(0, frames_->observation());
    });
  }

  void run_to(Tick tick) {
    frames_->end_batch_at(tick);
    attributed(is_base_, [&] {
      while (frames_->frame().tick < tick && frames_->advance()) {
        digest_.add(frames_->frame().hashes);
      }
    });
  }

  RunDigest finish() {
    run_to(~Tick{0});
    const MetricSummary summary = metrics_.summary();
    digest_.conclude(summary, checker_.verdicts(summary));
    if (is_timed_) {
      std::ranges::move(attributed(is_base_, [&] { return runner_.cost(); }),
                        std::back_inserter(digest_.summary.values));
    }
    return digest_;
  }

 private:
  Runner& runner_;
  bool is_base_;
  bool is_timed_;
  Metrics metrics_;
  ExpectationChecker checker_;
  std::optional<RunnerSource> frames_;
  RunDigest digest_;
};

/// Returns what this build's random players press in a run of their own.
InputSource random_inputs(const Game& game, const RunSpec& spec) {
  const auto run = std::make_shared<Run>(game, spec);
  return [run, players = std::shared_ptr<Script>(random_players_of(game, *run, spec.seed))] {
    Bytes input = players->next_input(run->observation());
    run->step(input);
    return input;
  };
}

}  // namespace

RunnerPair::RunnerPair(const Builds& builds)
    : builds_(builds), base_(builds.base()), head_(builds.head()) {
  for (const Runner* runner : {base_.get(), head_.get()}) {
    if (builds.timed && runner->is_legacy()) {
      throw Error("--cost: " + runner->name() +
                  " is too old to time its ticks, as release 0.2.0 is");
    }
  }
}

ClipSource RunnerPair::base_run(const Scenario& scenario, std::uint64_t seed) const {
  ClipSource run{*base_, scenario.spec, scenario.ticks,
                 [file = scenario.inputs] { return recorded_inputs(file); },
                 scenario.random_players};
  run.spec.seed = seed;
  if (scenario.random_players && (base_->is_legacy() || head_->is_legacy())) {
    run.random_players = false;
    run.make_inputs = [&game = builds_.game, spec = run.spec] { return random_inputs(game, spec); };
  }
  return run;
}

ClipSource RunnerPair::head_run(const Scenario& scenario, std::uint64_t seed) const {
  const ClipSource base = base_run(scenario, builds_.head_seed(seed));
  return {*head_, overridden(base.spec, builds_.head_overrides), base.last_tick, base.make_inputs,
          base.random_players};
}

RunPair RunnerPair::measure(const Scenario& scenario, std::uint64_t seed) {
  const auto start_base = [&](Measuring measuring) {
    return MeasuredRun(builds_.game, scenario, base_run(scenario, seed), true, measuring);
  };
  const Measuring all = builds_.timed ? Measuring::metrics_and_cost : Measuring::metrics;
  MeasuredRun head(builds_.game, scenario, head_run(scenario, seed), false, all);
  if (base_->is_legacy()) {
    RunPair pair{seed, {}, head.finish()};
    const RunDigest hashes = start_base(Measuring::hashes).finish();
    pair.base =
        hashes.observations == pair.head.observations ? pair.head : start_base(all).finish();
    pair.base.state = hashes.state;
    return pair;
  }
  MeasuredRun base = start_base(all);
  std::array order{&base, &head};
  for (Tick tick = ticks_per_turn; builds_.timed && tick < scenario.ticks; tick += ticks_per_turn) {
    order[0]->run_to(tick);
    order[1]->run_to(tick);
    std::swap(order[0], order[1]);
  }
  RunDigest head_digest = head.finish();
  return {seed, base.finish(), std::move(head_digest)};
}

void RunnerPair::start(const Scenario& scenario, std::uint64_t seed) {
  attributed(false, [&] { head_->start(head_run(scenario, seed).spec); });
  attributed(true, [&] { base_->start(base_run(scenario, seed).spec); });
}

LockstepResult RunnerPair::find_divergence(const Scenario& scenario, std::uint64_t seed) {
  return lockstep::find_divergence(base_run(scenario, seed), head_run(scenario, seed));
}

}  // namespace lockstep
