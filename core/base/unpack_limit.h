#pragma once

// Limits against decompression bombs, shared by the readers of compressed XML: OpenStreetMap files
// and SUMO traces.

#include <cstdint>

namespace lockstep {

inline constexpr std::uint64_t max_xml_tag_bytes = 1U << 20U;  ///< bytes

/// Returns whether the bytes read so far have expanded implausibly. Real maps and traces unpack to
/// 10 or 20 times their size.
constexpr bool exceeds_unpack_limit(std::uint64_t packed, std::uint64_t unpacked) {
  constexpr std::uint64_t allowance = 8U << 20U;
  return unpacked > allowance && unpacked / 400 > packed;
}

inline constexpr const char* unpack_limit_message =
    "it unpacks to more than 400 times its size, which is the limit; if it is genuine, unpack it "
    "first";

}  // namespace lockstep
