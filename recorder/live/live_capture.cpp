#include "recorder/live/live_capture.h"

#include <cstdio>

namespace lockstep::detail {

LiveSession::LiveSession(const Game& game, const RunSpec& spec, std::unique_ptr<Simulation> view,
                         Destination destination)
    : file_(std::move(destination)),
      capture_(game, spec, std::move(view), file_, FlushPolicy::live) {
  file_.publish();
}

LiveSession::~LiveSession() {
  try {
    finish();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "lockstep: %s\n", error.what());
  }
}

void LiveSession::record(ByteView input) {
  if (!is_open_) {
    throw Error(file_.location().string() + ": the recording has ended, and takes no more ticks");
  }
  is_open_ = false;  // a tick that fails to be recorded leaves a gap
  capture_.step(input);
  is_open_ = true;
}

void LiveSession::finish() {
  if (!std::exchange(is_open_, false)) {
    return;
  }
  // The last keyframe is taken now, and must be the state that the last tick's hashes describe.
  bool is_unchanged = false;
  try {
    is_unchanged = Hasher(capture_.run().simulation()).update() == capture_.run().hashes();
  } catch (const Error&) {
    // The state could be hashed at the last tick, so it has changed.
  }
  if (!is_unchanged) {
    capture_.flush();
    throw Error(file_.location().string() + ": the world changed after tick " +
                std::to_string(capture_.run().tick()) +
                " was recorded, so the file has no end; call `finish` before such a change");
  }
  capture_.finish();
}

TuningOverrides overrides_between(const std::vector<TuningEntry>& defaults,
                                  const std::vector<TuningEntry>& used) {
  TuningOverrides overrides;
  for (std::size_t index = 0; index < used.size(); ++index) {
    if (used[index].value != defaults[index].value) {
      overrides[used[index].key] = used[index].value;
    }
  }
  check_overrides(defaults, overrides);
  return overrides;
}

}  // namespace lockstep::detail
