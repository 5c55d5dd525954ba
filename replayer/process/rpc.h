#pragma once

// What both ends of the RPC between builds share.

#include <string_view>

#include "recorder/wire.h"
#include "replayer/process/runner.capnp.h"

namespace lockstep {

/// A server writes these words, its protocol version and a line feed before its first message.
/// The client skips what comes before them, such as the output of a login script.
inline constexpr std::string_view rpc_greeting = "lockstep-rpc ";

/// It rises only when an older build could misread a newer one.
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
