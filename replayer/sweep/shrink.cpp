#include "replayer/sweep/shrink.h"

#include <algorithm>

#include "replayer/process/parallel.h"

namespace lockstep {
namespace {

/// Extra seconds to run, since removing an input may delay the failure.
constexpr double slack = 2;

/// The limit on the number of pieces that the run is split into in one round.
constexpr std::size_t max_pieces = 32;

class StepsScript final : public Script {
 public:
  StepsScript(const Steps& steps, std::size_t next) : steps_(steps), next_(next) {}

  Bytes next_input(const Observation& /*seen*/) override { return steps_.at(next_++); }

 private:
  const Steps& steps_;
  std::size_t next_;
};

Bytes run_checked_steps(CheckedRun& run, const Steps& steps) {
  StepsScript players(steps, run.run().tick());
  return run_checked(run, &players, static_cast<Tick>(steps.size()));
}

/// Returns the indices of the steps that have an input, or of those that have none.
std::vector<std::size_t> positions(const Steps& steps, bool with_input) {
  std::vector<std::size_t> found;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    if (steps[index].empty() != with_input) {
      found.push_back(index);
    }
  }
  return found;
}

/// Splits `all` into parts of `count` items, and returns part `number`.
std::span<const std::size_t> part_of(const std::vector<std::size_t>& all, std::size_t count,
                                     std::size_t number) {
  const std::size_t first = std::min(count * number, all.size());
  return std::span(all).subspan(first, std::min(count, all.size() - first));
}

/// Returns `all`, half of it, a quarter and so on, down to `min_count`.
std::vector<std::size_t> halvings(std::size_t all, std::size_t min_count) {
  std::vector<std::size_t> counts;
  for (std::size_t count = all; count >= std::max<std::size_t>(min_count, 1); count -= count / 2) {
    counts.push_back(count);
    if (count == 1) {
      break;
    }
  }
  return counts;
}

}  // namespace

std::size_t count_inputs(const Steps& steps) { return positions(steps, true).size(); }

Shrinker::Shrinker(const Game& game, RunSpec spec, Steps steps, const Expectations& expectations,
                   const PoolOptions& options)
    : game_(game), spec_(std::move(spec)), options_(options), best_(std::move(steps)) {
  ProcessPool pool(options_);
  pool.start(
      [&] {
        CheckedRun run(game_, spec_, expectations);
        return run_checked_steps(run, best_);
      },
      [&](const JobResult& result) { failure_ = failure_in(result); });
  pool.finish();
  if (failure_) {
    best_.resize(failure_->tick);
  }
}

bool Shrinker::shrink(std::size_t max_tries) {
  ensure(failure_.has_value(), "only a run that fails is shrunk");
  max_tries_ = max_tries;
  std::pair<std::size_t, std::size_t> before;
  do {
    cut_tail();
    before = {count_inputs(best_), longest_ = best_.size()};
    for (const std::size_t count : halvings(count_inputs(best_), 1)) {
      run_pass([&](std::size_t number) { return without_inputs(count, number); });
    }
    const std::size_t idle = failure_->by_omission ? 0 : best_.size() - count_inputs(best_);
    for (const std::size_t count : halvings(idle, idle / max_pieces)) {
      run_pass([&](std::size_t number) { return without_idle(count, number); });
    }
  } while (tries_ < max_tries_ && before != std::pair(count_inputs(best_), best_.size()));
  return tries_ < max_tries_;
}

/// Trims the end of the run. A broken invariant already ends it, but an expectation is checked
/// wherever it ends.
void Shrinker::cut_tail() {
  if (failure_->rule != rule::expectation || failure_->by_omission) {
    return;
  }
  for (std::size_t passes = 0; best_.size() > passes + 1 && tries_ < max_tries_;) {
    const std::size_t middle = (passes + best_.size()) / 2;
    const Steps steps(best_.begin(), best_.begin() + static_cast<std::ptrdiff_t>(middle));
    if (!take_first_that_fails({{passes, steps}})) {
      passes = middle;
    }
  }
}

std::optional<Shrinker::Cut> Shrinker::without_inputs(std::size_t count, std::size_t number) const {
  const std::vector<std::size_t> all = positions(best_, true);
  const std::span<const std::size_t> part = part_of(all, count, number);
  if (part.empty()) {
    return std::nullopt;
  }
  Cut cut{part.front(), best_};
  for (const std::size_t index : part) {
    cut.steps[index].clear();
  }
  cut.steps.resize(std::min(best_.size() + game_.tick_rate().period(slack), longest_));
  return cut;
}

std::optional<Shrinker::Cut> Shrinker::without_idle(std::size_t count, std::size_t number) const {
  const std::vector<std::size_t> all = positions(best_, false);
  const std::span<const std::size_t> part = part_of(all, count, number);
  if (part.empty()) {
    return std::nullopt;
  }
  Cut cut{part.front()};
  for (std::size_t index = 0; index < best_.size(); ++index) {
    if (index < part.front() || index > part.back() || !best_[index].empty()) {
      cut.steps.push_back(best_[index]);
    }
  }
  return cut;
}

void Shrinker::run_pass(const Pass& pass) {
  for (std::size_t number = 0; tries_ < max_tries_;) {
    std::vector<Cut> cuts;
    while (cuts.size() < std::min(threads_for(options_.jobs), max_tries_ - tries_)) {
      std::optional<Cut> cut = pass(number + cuts.size());
      if (!cut) {
        break;
      }
      cuts.push_back(std::move(*cut));
    }
    if (cuts.empty()) {
      return;
    }
    // After a successful cut, the same index refers to the next piece.
    const std::size_t count = cuts.size();
    number += take_first_that_fails(std::move(cuts)).value_or(count);
  }
}

std::optional<std::size_t> Shrinker::take_first_that_fails(std::vector<Cut> cuts) {
  advance_to(cuts.front().same);
  std::vector<std::optional<Failure>> failures(cuts.size());
  ProcessPool pool(options_);
  for (std::size_t index = 0; index < cuts.size(); ++index) {
    pool.start([&] { return run_checked_steps(*prefix_, cuts[index].steps); },
               [&failures, index](const JobResult& end) { failures[index] = failure_in(end); });
  }
  pool.finish();

  for (std::size_t index = 0; index < cuts.size(); ++index) {
    ++tries_;
    if (failures[index] && is_same_failure(*failures[index], *failure_)) {
      failure_ = std::move(failures[index]);
      best_ = std::move(cuts[index].steps);
      best_.resize(failure_->tick);
      return index;
    }
  }
  return std::nullopt;
}

/// A job has already run these steps without crashing, so they are safe to run in this process.
void Shrinker::advance_to(std::size_t tick) {
  if (!prefix_ || prefix_->run().tick() > tick) {
    prefix_.emplace(game_, spec_, failure_->expectation);
  }
  while (prefix_->run().tick() < tick) {
    options_.on_wait();
    prefix_->step(best_[prefix_->run().tick()]);
    if (prefix_->failure()) {
      throw Error(
          "the run fails at one tick and then at another, so the game is not deterministic");
    }
  }
}

void Shrinker::save(OutputFile& file, const PoolOptions& options) const {
  const ScriptFactory script_factory = [&](const Run& /*run*/) {
    return std::make_unique<StepsScript>(best_, 0);
  };
  ProcessPool pool(options);
  start_recording(pool, game_, spec_, script_factory, *failure_, file, [&](const JobResult& job) {
    if (!was_recorded(job)) {
      throw Error("the run cannot be recorded: " + reason_of(*failure_));
    }
    file.commit();
  });
  pool.finish();
}

}  // namespace lockstep
