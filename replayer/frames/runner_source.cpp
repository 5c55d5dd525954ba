#include "replayer/frames/runner_source.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace lockstep {
namespace {

constexpr Tick batch_ticks = 240;
constexpr Tick batch_ticks_with_states = 32;  ///< the runner holds a state for each

}  // namespace

RunFailure::RunFailure(const Runner& runner, std::string why)
    : Error(fmt::format("{} failed on seed {} {}", runner.name(), runner.header().spec.seed, why)),
      cause(std::move(why)) {}

bool RunnerSource::advance() {
  if (!std::exchange(started_, true)) {
    reload();
    return true;
  }
  if (frame().tick >= options_.last_tick) {
    return false;
  }
  if (next_ == result_.hashes.size() && result_.failure.empty()) {
    request_batch();
  }
  if (next_ == result_.hashes.size()) {
    throw RunFailure(runner_, result_.failure);
  }
  const ByteView input = batch_.inputs.empty() ? ByteView{} : batch_.inputs[next_];
  set_frame({frame().tick + 1, input, result_.hashes[next_++]});
  return true;
}

bool RunnerSource::advance_to(Tick tick) {
  end_batch_at(tick);
  while (!started_ || frame().tick < tick) {
    if (!advance()) {
      return false;
    }
  }
  return true;
}

std::optional<Keyframe> RunnerSource::state() {
  const bool kept = batch_.keep_states && next_ > 0;
  const bool current = frame().tick == runner_.tick() && result_.failure.empty();
  return kept || current ? std::optional(runner_.state_at(frame().tick)) : std::nullopt;
}

void RunnerSource::request_batch() {
  const Tick from = frame().tick;
  const Tick end =
      batch_end_ > from ? std::min(batch_end_, options_.last_tick) : options_.last_tick;
  const Tick ticks =
      std::min(end - from, options_.keep_states ? batch_ticks_with_states : batch_ticks);
  batch_ = {.ticks = ticks,
            .keep_states = options_.keep_states,
            .watcher = options_.watcher,
            .random_players = options_.random_players,
            .timed = options_.timed};
  while (options_.inputs && batch_.inputs.size() < ticks) {
    batch_.inputs.push_back(options_.inputs());
  }
  result_ = runner_.step(batch_);
  next_ = 0;
}

}  // namespace lockstep
