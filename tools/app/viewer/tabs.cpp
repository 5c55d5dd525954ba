#include "tools/app/viewer/tabs.h"

#include <fmt/format.h>

#include "tools/app/viewer/json_writer.h"

namespace lockstep::viewer {
namespace {

/// More frames in flight would only queue up, and make a slow tab lag.
constexpr int max_frames_in_flight = 4;
/// A tab that has stopped reading loses its oldest events beyond these.
constexpr std::size_t max_missed_events = 20'000;
constexpr std::uint16_t normal_closure = 1000;

}  // namespace

kj::Promise<void> Tabs::talk_to(kj::WebSocket& socket) {
  const auto tab = tabs_.insert(tabs_.end(), Tab{socket, {SeatId{++seats_given_}}});
  send(*tab, first_message_);
  return listen_to(*tab).attach(kj::defer([this, tab] { tabs_.erase(tab); }));
}

std::vector<Seat> Tabs::take_seats() {
  std::vector<Seat> seats;
  for (Tab& tab : tabs_) {
    seats.push_back(tab.seat);
    tab.seat.commands.clear();
    tab.seat.has_marked = false;
  }
  return seats;
}

void Tabs::show(LiveRun& run) {
  std::string observation;
  for (Tab& tab : tabs_) {
    if (tab.sending.empty() && tab.unanswered < max_frames_in_flight) {
      if (observation.empty()) {
        observation = json_of(run.observation());
      }
      ++tab.unanswered;
      send(tab, fmt::format(R"({{"tick":{},"focus":{},"observation":{},"missed":{},"status":{}}})",
                            run.tick(), index_of(run.focus(tab.seat.id)), observation,
                            json_of(std::vector(tab.missed.begin(), tab.missed.end())),
                            run.take_status(tab.seat.id)));
      tab.missed.clear();
    } else {
      const std::vector<Event>& events = run.observation().events;
      tab.missed.insert(tab.missed.end(), events.begin(), events.end());
      while (tab.missed.size() > max_missed_events) {
        tab.missed.pop_front();
      }
    }
  }
}

bool Tabs::close_with(const std::string& message) {
  for (Tab& tab : tabs_) {
    if (tab.sending.empty() && !std::exchange(tab.is_closing, true)) {
      send(tab, message);
      tab.sent = tab.sent.then([&tab] { return tab.socket.close(normal_closure, ""); })
                     .eagerlyEvaluate([](kj::Exception&& /*failure*/) {});
    }
  }
  return !tabs_.empty();
}

void Tabs::send(Tab& tab, const std::string& message) {
  tab.sending = message;
  // After a failure the tab stays busy, until `listen_to` hears that it has gone.
  tab.sent =
      kj::evalNow([&tab] {
        return tab.socket.send(kj::ArrayPtr<const char>(tab.sending.data(), tab.sending.size()));
      }).then([&tab] {
          tab.sending.clear();
        }).eagerlyEvaluate([](kj::Exception&& /*failure*/) {});
}

kj::Promise<void> Tabs::listen_to(Tab& tab) {
  return next_message(tab.socket, timer_)
      .then([this, &tab](const std::string& message) -> kj::Promise<void> {
        const std::optional<Controls> controls = read_controls(message);
        if (!controls) {
          return kj::READY_NOW;
        }
        tab.seat.controls = *controls;
        tab.seat.has_marked = tab.seat.has_marked || controls->mark;
        if (controls->command) {
          tab.seat.commands.push_back(*controls->command);
        }
        tab.unanswered = std::max(tab.unanswered - 1, 0);
        return listen_to(tab);
      });
}

}  // namespace lockstep::viewer
