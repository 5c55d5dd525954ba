#pragma once

// The constants shared by the client and the server of the RPC between builds.

#include <string_view>

#include "recorder/wire.h"
#include "replayer/process/runner.capnp.h"

namespace lockstep {

/// The handshake: a server writes this text, its protocol version and a line feed before its first
/// message. The client skips any earlier output, such as that of a login script.
inline constexpr std::string_view rpc_handshake = "lockstep-rpc ";

/// Incremented only when an older build could misread a newer one.
inline constexpr std::string_view rpc_version = "1";

/// A message may hold a large level or a large state: up to 1 GiB, in words.
inline constexpr capnp::ReaderOptions rpc_limits{std::uint64_t{1} << 27U, 100};

inline void fill(wire::Hashes::Builder out, const TickHashes& hashes) {
  out.setSim(hashes.sim);
  out.setAi(hashes.ai);
  out.setObservation(hashes.observation);
}

inline TickHashes read(wire::Hashes::Reader in) {
  return {in.getSim(), in.getAi(), in.getObservation()};
}

}  // namespace lockstep
