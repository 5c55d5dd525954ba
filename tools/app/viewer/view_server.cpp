// g++ 12 falsely warns that an empty kj::Maybe is read, inside kj's cross-thread promise.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include "tools/app/viewer/view_server.h"

#include "core/base/error.h"
#include "tools/app/viewer/page_server.h"

namespace lockstep::viewer {

ViewServer::ViewServer(std::uint16_t port, PageFiles files, std::string first_message)
    : files_(files), first_message_(std::move(first_message)) {
  std::promise<std::string> listening;
  std::future<std::string> address = listening.get_future();
  thread_ = std::thread(
      [this, port, listening = std::move(listening)]() mutable { serve(port, listening); });
  try {
    address_ = address.get();
  } catch (...) {
    thread_.join();
    throw;
  }
}

ViewServer::~ViewServer() {
  stop_->fulfill();
  thread_.join();
}

void ViewServer::answer_next(const std::function<std::string(const ViewRequest&)>& answer) {
  std::unique_lock lock(mutex_);
  if (arrived_.wait_for(lock, std::chrono::milliseconds(50), [&] { return !pending_.empty(); })) {
    PendingRequest asked = std::move(pending_.front());
    pending_.pop_front();
    lock.unlock();
    asked.reply->fulfill(kj::heapString(answer(asked.request).c_str()));
  }
}

void ViewServer::serve(std::uint16_t port, std::promise<std::string>& listening) {
  kj::AsyncIoContext io = kj::setupAsyncIo();
  std::optional<PageServer> pages;
  try {
    pages.emplace(io, port, files_, "view.html");
  } catch (const Error&) {
    listening.set_exception(std::current_exception());
    return;
  }
  auto stop = kj::newPromiseAndCrossThreadFulfiller<void>();
  stop_ = std::move(stop.fulfiller);
  const kj::Promise<void> serving =
      pages
          ->serve([&](kj::WebSocket& socket) {
            return talk(socket, io.provider->getTimer(), kj::heapString(first_message_.c_str()));
          })
          .eagerlyEvaluate(nullptr);
  listening.set_value(pages->address());
  stop.promise.wait(io.waitScope);
}

kj::Promise<void> ViewServer::talk(kj::WebSocket& socket, kj::Timer& timer, kj::String message) {
  kj::Promise<void> sent = socket.send(message.asArray().asConst());
  return sent.attach(std::move(message))
      .then([&] { return next_message(socket, timer); })
      .then([&, this](const std::string& received) -> kj::Promise<void> {
        const std::optional<ViewRequest> request = read_request(received);
        if (!request) {
          return kj::READY_NOW;
        }
        auto reply = kj::newPromiseAndCrossThreadFulfiller<kj::String>();
        const std::lock_guard lock(mutex_);
        pending_.push_back({*request, std::move(reply.fulfiller)});
        arrived_.notify_one();
        return reply.promise.then(
            [&, this](kj::String&& answer) { return talk(socket, timer, std::move(answer)); });
      });
}

}  // namespace lockstep::viewer
