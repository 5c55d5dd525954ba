#include "replayer/process/rpc_connection.h"

#include <capnp/message.h>
#include <fmt/format.h>

#include <mutex>

namespace lockstep {
namespace {

constexpr std::size_t max_bytes_before_handshake = 1U << 16U;
constexpr auto time_to_exit = std::chrono::seconds(1);

/// A thread has at most one event loop, which its connections share.
std::shared_ptr<kj::AsyncIoContext> event_loop() {
  thread_local std::weak_ptr<kj::AsyncIoContext> present;
  std::shared_ptr<kj::AsyncIoContext> loop = present.lock();
  if (!loop) {
    // The first call fills static tables inside KJ, under a guard that ThreadSanitizer cannot see.
    static std::mutex setup;
    const std::lock_guard lock(setup);
    present = loop = std::make_shared<kj::AsyncIoContext>(kj::setupAsyncIo());
  }
  return loop;
}

}  // namespace

RpcConnection::RpcConnection(const ChildCommand& child)
    : child_(child),
      io_(event_loop()),
      process_(child, "serve"),
      stream_(io_->lowLevelProvider->wrapSocketFd(process_.socket())) {
  await_handshake();
  network_.emplace(*stream_, capnp::rpc::twoparty::Side::CLIENT, rpc_limits);
  rpc_.emplace(capnp::makeRpcClient(*network_));
  capnp::MallocMessageBuilder message;
  auto server = message.initRoot<capnp::rpc::twoparty::VatId>();
  server.setSide(capnp::rpc::twoparty::Side::SERVER);
  runner_ = rpc_->bootstrap(server).castAs<wire::Runner>();
}

/// Reads one byte at a time, so that it consumes none of the first message.
void RpcConnection::await_handshake() {
  const auto refusal = [&](const std::string& what) {
    return Error(fmt::format(
        "{} {} without sending the RPC handshake, so it is not a working Lockstep program. With "
        "`serve` appended, the command must start a build of this program",
        name(), what));
  };
  const auto give_up = std::chrono::steady_clock::now() + child_.timeout;
  std::string line;
  for (std::size_t count = 0; count < max_bytes_before_handshake; ++count) {
    char letter = 0;
    try {
      if (in_time(stream_->tryRead(&letter, 1, 1)) == 0) {
        throw refusal(describe_exit());
      }
    } catch (const kj::Exception& exception) {
      throw refusal(exception.getType() == kj::Exception::Type::OVERLOADED ? silence()
                                                                           : describe_exit());
    }
    if (letter != '\n') {
      line += letter;
    } else if (const std::size_t at = line.rfind(rpc_handshake); at != std::string::npos) {
      const std::string version = line.substr(at + rpc_handshake.size());
      if (version != rpc_version) {
        throw Error(fmt::format(
            "{} speaks version {:.20} of the protocol between builds, and this build version {}; "
            "record with each build, and diff the two recordings",
            name(), version, rpc_version));
      }
      return;
    } else {
      line.clear();
    }
    if (std::chrono::steady_clock::now() > give_up) {
      break;
    }
  }
  throw refusal("kept printing");
}

std::string RpcConnection::silence() const {
  return fmt::format("was silent for {} s (see --timeout)",
                     std::chrono::duration<double>(child_.timeout).count());
}

std::string RpcConnection::describe_exit() {
  const std::optional<int> status = process_.wait(time_to_exit);
  return status ? describe_exit_status(*status) : "closed its output or sent a malformed answer";
}

std::string RpcConnection::remote_message(const kj::Exception& exception) {
  try {
    return read(in_time(runner_.lastErrorRequest().send()).getMessage());
  } catch (const kj::Exception&) {
    return exception.getDescription().cStr();  // release 0.2.0 has no `lastError`
  }
}

void RpcConnection::fail(const kj::Exception& exception, const std::string& doing, bool answered) {
  if (exception.getType() == kj::Exception::Type::OVERLOADED) {
    throw Error(fmt::format("{} {} {}", name(), silence(), doing));
  }
  if (exception.getType() == kj::Exception::Type::DISCONNECTED) {
    throw Error(fmt::format("{} {} {}", name(), describe_exit(), doing));
  }
  if (answered) {
    throw Error(fmt::format("{} sent a malformed answer {}: {}", name(), doing,
                            exception.getDescription().cStr()));
  }
  throw Error(fmt::format("{} failed {}: {}", name(), doing, remote_message(exception)));
}

}  // namespace lockstep
