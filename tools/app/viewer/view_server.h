#pragma once

#include <kj/async.h>

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

#include "tools/app/viewer/messages.h"
#include "tools/app/viewer/page_files.h"

namespace kj {
class WebSocket;
class Timer;
}  // namespace kj

namespace lockstep::viewer {

/// Serves the page of `lockstep view`, and passes its requests to the thread that created this. The
/// sockets have their own thread, because a runner in another build waits on an event loop.
class ViewServer {
 public:
  /// Each tab is sent `first_message` first. Throws `Error` if the port is unavailable.
  ViewServer(std::uint16_t port, PageFiles files, std::string first_message);
  ~ViewServer();

  [[nodiscard]] const std::string& address() const { return address_; }

  /// Answers the oldest request. It waits briefly for one, and returns if none arrives.
  void answer_next(const std::function<std::string(const ViewRequest&)>& answer);

 private:
  struct PendingRequest {
    ViewRequest request;
    kj::Own<kj::PromiseFulfiller<kj::String>> reply;
  };

  void serve(std::uint16_t port, std::promise<std::string>& listening);

  /// Sends `message`, and then the response to each request in turn.
  kj::Promise<void> talk(kj::WebSocket& socket, kj::Timer& timer, kj::String message);

  PageFiles files_;
  std::string first_message_;
  std::string address_;
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::deque<PendingRequest> pending_;  ///< at most one for each tab
  kj::Own<kj::PromiseFulfiller<void>> stop_;
  std::thread thread_;
};

}  // namespace lockstep::viewer
