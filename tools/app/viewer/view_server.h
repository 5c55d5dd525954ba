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

/// Serves the page of `lockstep view`, and hands its questions to the thread that made this. The
/// sockets have a thread of their own, because a runner in another build waits on an event loop.
class ViewServer {
 public:
  /// Each tab gets `greeting` first. Throws `Error` when the port is not to be had.
  ViewServer(std::uint16_t port, PageFiles files, std::string greeting);
  ~ViewServer();

  [[nodiscard]] const std::string& address() const { return address_; }

  /// Answers the oldest question. It waits a moment for one, and returns if none comes.
  void answer_next(const std::function<std::string(const ViewRequest&)>& answer);

 private:
  struct PendingRequest {
    ViewRequest request;
    kj::Own<kj::PromiseFulfiller<kj::String>> reply;
  };

  void serve(std::uint16_t port, std::promise<std::string>& listening);

  /// Sends `message`, and then the answer to each question in turn.
  kj::Promise<void> talk(kj::WebSocket& socket, kj::Timer& timer, kj::String message);

  PageFiles files_;
  std::string greeting_;
  std::string address_;
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::deque<PendingRequest> pending_;  ///< at most one for each tab
  kj::Own<kj::PromiseFulfiller<void>> stop_;
  std::thread thread_;
};

}  // namespace lockstep::viewer
