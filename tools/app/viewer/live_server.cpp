#include "tools/app/viewer/live_server.h"

#include <fmt/format.h>
#include <kj/async-unix.h>

#include <array>
#include <csignal>

#include "tools/app/viewer/json_writer.h"
#include "tools/app/viewer/tabs.h"

namespace lockstep::viewer {
namespace {

constexpr std::array<int, 3> stop_signals = {SIGINT, SIGTERM, SIGHUP};
constexpr kj::Duration tick_duration = 1 * kj::SECONDS / ticks_per_second;
/// After a longer hold-up, such as Ctrl-Z, the run goes on from where it was instead of catching
/// up.
constexpr kj::Duration max_catch_up = 250 * kj::MILLISECONDS;
constexpr kj::Duration max_closing = 2 * kj::SECONDS;

kj::AsyncIoContext start_event_loop() {
  for (const int signal : stop_signals) {
    kj::UnixEventPort::captureSignal(signal);
  }
  return kj::setupAsyncIo();
}

}  // namespace

LiveServer::LiveServer(std::uint16_t port, PageFiles files)
    : io_(start_event_loop()), pages_(io_, port, files, "play.html") {}

LiveServer::~LiveServer() = default;

void LiveServer::play(LiveRun& run, std::string_view session) {
  kj::Timer& timer = io_.provider->getTimer();
  tabs_ = std::make_unique<Tabs>(
      timer, fmt::format(R"({{"scenery":{},"session":{}}})", json_of(run.scenery()), session));
  // If the listener fails, the tabs go but the recording carries on.
  serving_ = pages_.serve([this](kj::WebSocket& socket) { return tabs_->talk_to(socket); })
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
    const Tick before = run.tick();
    run.step(tabs_->take_seats());
    if (run.tick() != before) {
      tabs_->show(run);
    }
  }
}

void LiveServer::end(std::string_view ending) {
  if (!tabs_) {
    return;
  }
  kj::Timer& timer = io_.provider->getTimer();
  const std::string message = fmt::format(R"({{"ending":{}}})", ending);
  io_.waitScope.poll();  // brings the timer up to date
  const kj::TimePoint deadline = timer.now() + max_closing;
  while (tabs_->close_with(message) && timer.now() < deadline) {
    timer.afterDelay(tick_duration).wait(io_.waitScope);
  }
}

}  // namespace lockstep::viewer
