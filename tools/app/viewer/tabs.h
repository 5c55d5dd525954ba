#pragma once

#include <kj/compat/http.h>

#include <deque>
#include <list>
#include <string>
#include <vector>

#include "tools/app/viewer/live_server.h"

namespace lockstep::viewer {

/// The browser tabs connected to a live run. Sending never blocks: a busy tab misses frames,
/// and gets their events with its next one.
class Tabs {
 public:
  /// Each tab gets `first_message` first.
  Tabs(kj::Timer& timer, std::string first_message)
      : timer_(timer), first_message_(std::move(first_message)) {}

  /// Ends when the tab closes, or sends what our page would not.
  kj::Promise<void> talk_to(kj::WebSocket& socket);

  /// Returns a seat for each tab, oldest first. Each command and mark is returned only once.
  std::vector<Seat> take_seats();

  /// Sends the run's frame to the tabs that are ready for one. Call it once for each tick.
  void show(LiveRun& run);

  /// Sends a last message to the tabs that are ready for it, and asks them to close. Returns
  /// whether any tab is still open; call it again until none is.
  bool close_with(const std::string& message);

 private:
  struct Tab {
    kj::WebSocket& socket;
    Seat seat;
    int unanswered = 0;   ///< frames; the page answers each with its controls
    std::string sending;  ///< empty when no message is on its way
    kj::Promise<void> sent = kj::READY_NOW;
    std::deque<Event> missed{};  ///< the events of the frames that it was not sent
    bool is_closing = false;
  };

  static void send(Tab& tab, const std::string& message);
  kj::Promise<void> listen_to(Tab& tab);

  kj::Timer& timer_;
  std::string first_message_;
  std::list<Tab> tabs_;
  std::uint32_t seats_given_ = 0;
};

}  // namespace lockstep::viewer
