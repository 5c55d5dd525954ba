#include "recorder/live/live_capture.h"

#include <cstdio>

#include "recorder/live/state_packer.h"

namespace lockstep::detail {

LiveSession::LiveSession(const Game& game, const RunSpec& spec, std::unique_ptr<Simulation> view,
                         Destination destination, const CaptureOptions& options)
    : view_(std::move(view)),
      hasher_(*view_),
      file_(std::move(destination)),
      writer_(file_, header_of(game, spec, *view_), hash_world(), FlushPolicy::live, options) {
  file_.publish();
}

LiveSession::~LiveSession() {
  try {
    finish();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "lockstep: %s\n", error.what());
  }
}

void LiveSession::record(ByteView input, std::optional<Tick> tick) {
  require_open();
  is_open_ = false;  // a tick that fails to be recorded leaves a gap
  const Tick next = writer_.tick() + 1;
  std::optional<HashedState> state;
  try {
    if (tick && (*tick == 0 || *tick > next)) {
      throw Error("`tick_of` must count the steps since tick 0, and the next is " +
                  std::to_string(next));
    }
    if (tick && *tick < next) {
      writer_.check_rollback(*tick - 1, std::nullopt);
      writer_.roll_back(*tick - 1);
    }
    state.emplace(hash_world());
  } catch (const Error& error) {
    writer_.flush_all();
    throw StepError(tick.value_or(next), error.what());
  }
  writer_.append(input, *state);
  is_open_ = true;
}

void LiveSession::roll_back(Tick tick) {
  require_open();
  writer_.check_rollback(tick, state_hash(hash_world().sections));
  writer_.roll_back(tick);
}

void LiveSession::finish() {
  if (!std::exchange(is_open_, false)) {
    return;
  }
  // The last keyframe is taken now, and must be the state that the last tick's hashes describe.
  std::optional<HashedState> state;
  try {
    state.emplace(hash_world());
  } catch (const Error&) {
    // The state could be hashed at the last tick, so it has changed.
  }
  if (!state || state_hash(state->sections) != writer_.last_state()) {
    writer_.flush_all();
    throw Error(file_.location().string() + ": the world changed after tick " +
                std::to_string(writer_.tick()) +
                " was recorded, so the file has no end; call `finish` before such a change");
  }
  writer_.finish(*state, std::nullopt, std::nullopt);
  file_.close();
}

HashedState LiveSession::hash_world() {
  return {*view_, hasher_.observation(), hasher_.sections(), hasher_.update()};
}

void LiveSession::require_open() const {
  if (!is_open_) {
    throw Error(file_.location().string() + ": the recording has ended, and takes no more ticks");
  }
}

}  // namespace lockstep::detail
