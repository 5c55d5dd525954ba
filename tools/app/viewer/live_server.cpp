#include "tools/app/viewer/live_server.h"

#include <kj/async-unix.h>

#include <array>
#include <csignal>

#include "tools/app/viewer/tabs.h"

namespace lockstep::viewer {
namespace {

constexpr std::array<int, 3> stop_signals = {SIGINT, SIGTERM, SIGHUP};
constexpr kj::Duration tick_duration = 1 * kj::SECONDS / ticks_per_second;
/// After a longer hold-up, such as Ctrl-Z, the run goes on from where it was instead of catching
/// up.
constexpr kj::Duration max_catch_up = 250 * kj::MILLISECONDS;

kj::AsyncIoContext start_event_loop() {
  for (const int signal : stop_signals) {
    kj::UnixEventPort::captureSignal(signal);
  }
  return kj::setupAsyncIo();
}

}  // namespace

LiveServer::LiveServer(std::uint16_t port, PageFiles files)
    : io_(start_event_loop()), pages_(io_, port, files, "play.html") {}

void LiveServer::play(LiveRun& run) {
  kj::Timer& timer = io_.provider->getTimer();
  Tabs tabs(timer, scenery_message(run.scenery()));
  // If the listener fails, the tabs go but the recording carries on.
  const kj::Promise<void> serving =
      pages_.serve([&](kj::WebSocket& socket) { return tabs.talk_to(socket); })
          .eagerlyEvaluate(nullptr);

  bool stopped = false;
  kj::Vector<kj::Promise<void>> watches;
  for (const int signal : stop_signals) {
    watches.add(io_.unixEventPort.onSignal(signal)
                    .then([&](const siginfo_t& /*info*/) { stopped = true; })
                    .eagerlyEvaluate(nullptr));
  }

  // The step stays outside the event loop, which would turn its exceptions into kj's own.
  kj::TimePoint due = timer.now();
  while (!stopped) {
    due = kj::max(due + tick_duration, timer.now() - max_catch_up);
    timer.atTime(due).wait(io_.waitScope);
    run.step(tabs.take_seats());
    tabs.show(run);
  }
}

}  // namespace lockstep::viewer
