#pragma once

#include <capnp/rpc-twoparty.h>
#include <kj/async-io.h>

#include <memory>
#include <optional>
#include <string>

#include "replayer/process/child_process.h"
#include "replayer/process/rpc.h"

namespace lockstep {

/// A child that serves `wire::Runner`. Whatever goes wrong with it is an `Error` that names it.
class RpcConnection {
 public:
  /// Starts the child and waits for its greeting.
  explicit RpcConnection(const ChildCommand& child);

  [[nodiscard]] std::string name() const { return "`" + child_.command + "`"; }
  wire::Runner::Client& runner() { return runner_; }

  /// Sends a request, and returns what `take` makes of the answer. `doing` is for errors: "while
  /// starting a run".
  template <class Request, class Take>
  auto ask(Request request, const std::string& doing, Take take) {
    bool answered = false;
    try {
      auto response = in_time(request.send());
      answered = true;
      return take(kj::mv(response));
    } catch (const kj::Exception& exception) {
      fail(exception, doing, answered);
    }
  }

 private:
  template <class T>
  T in_time(kj::Promise<T> promise) {
    // The timer's own present is that of the last wait, which may be long ago.
    const kj::TimePoint deadline =
        kj::systemPreciseMonotonicClock().now() + child_.timeout.count() * kj::MILLISECONDS;
    return io_->provider->getTimer().timeoutAt(deadline, kj::mv(promise)).wait(io_->waitScope);
  }

  void await_handshake();
  [[nodiscard]] std::string silence() const;
  std::string describe_exit();
  std::string remote_message(const kj::Exception& exception);
  [[noreturn]] void fail(const kj::Exception& exception, const std::string& doing, bool answered);

  ChildCommand child_;
  std::shared_ptr<kj::AsyncIoContext> io_;
  ChildProcess process_;
  kj::Own<kj::AsyncIoStream> stream_;
  std::optional<capnp::TwoPartyVatNetwork> network_;
  std::optional<capnp::RpcSystem<capnp::rpc::twoparty::VatId>> rpc_;
  wire::Runner::Client runner_ = nullptr;
};

}  // namespace lockstep
