#pragma once

#include <capnp/rpc-twoparty.h>
#include <kj/async-io.h>

#include <memory>
#include <optional>
#include <string>

#include "replayer/process/child_process.h"
#include "replayer/process/rpc.h"

namespace lockstep {

/// An RPC connection to a child process that serves `wire::Runner`. Every failure is an `Error`
/// that names the child.
class RpcConnection {
 public:
  /// Starts the child and waits for its handshake.
  explicit RpcConnection(const ChildCommand& child);

  [[nodiscard]] std::string name() const { return "`" + child_.command + "`"; }
  wire::Runner::Client& runner() { return runner_; }

  /// Sends a request, and returns the result of calling `read_response` on the response. `doing` is
  /// context for error messages, such as "while starting a run".
  template <class Request, class ReadResponse>
  auto ask(Request request, const std::string& doing, ReadResponse read_response) {
    bool answered = false;
    try {
      auto response = in_time(request.send());
      answered = true;
      return read_response(kj::mv(response));
    } catch (const kj::Exception& exception) {
      fail(exception, doing, answered);
    }
  }

  /// Sends a request, and returns whether the child has its method.
  template <class Request>
  bool implements(Request request, const std::string& doing) {
    try {
      in_time(request.send());
      return true;
    } catch (const kj::Exception& exception) {
      if (exception.getType() != kj::Exception::Type::UNIMPLEMENTED) {
        fail(exception, doing, false);
      }
      return false;
    }
  }

 private:
  template <class T>
  T in_time(kj::Promise<T> promise) {
    // The timer's own `now` is the time of the last wait, which may be long ago.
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
