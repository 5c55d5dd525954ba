#pragma once

#include <kj/compat/http.h>

#include <functional>
#include <list>
#include <string>

#include "tools/viewer/messages.h"

namespace lockstep::viewer {

/// The browser tabs that watch a run. Nothing here waits for one: a tab that is busy misses frames.
class Tabs {
 public:
  /// Each tab gets `greeting` first.
  Tabs(kj::Timer& timer, std::string greeting) : timer_(timer), greeting_(std::move(greeting)) {}

  /// Ends when the tab closes, or sends what our page would not.
  kj::Promise<void> talk_to(kj::WebSocket& socket);

  /// Those of the oldest tab in which anything is pressed.
  [[nodiscard]] Controls controls() const;

  /// Sends a frame to the tabs that are ready for one. It is made only if there is such a tab.
  void show(const std::function<std::string()>& make_frame);

 private:
  struct Tab {
    kj::WebSocket& socket;
    Controls controls;
    int unanswered = 0;   ///< frames; the page answers each with its controls
    std::string sending;  ///< empty when no message is on its way
    kj::Promise<void> sent = kj::READY_NOW;
  };

  static void send(Tab& tab, const std::string& message);
  kj::Promise<void> listen_to(Tab& tab);

  kj::Timer& timer_;
  std::string greeting_;
  std::list<Tab> tabs_;
};

}  // namespace lockstep::viewer
