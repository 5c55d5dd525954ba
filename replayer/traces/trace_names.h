#pragma once

// A trace's names and ids may be any text, and an observation's are short. These stand in for them.

#include <fmt/format.h>

#include <map>
#include <string>

#include "core/contract/hasher.h"

namespace lockstep {

/// Ids from here on are hashes, of a trace's ids that are text, large, or shared by two lists.
inline constexpr std::uint32_t first_hashed_id = 1U << 30U;

inline std::uint64_t hash_text(std::string_view text) {
  return hash_bytes({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
}

inline EntityId hashed_id(std::string_view text) {
  return EntityId{first_hashed_id + static_cast<std::uint32_t>(hash_text(text) % first_hashed_id)};
}

/// Returns `text` if it fits a `Name`, and otherwise its start and a hash of it.
inline Name short_name(std::string_view text) {
  if (text.size() <= Name::capacity) {
    return text;
  }
  std::size_t kept = Name::capacity - 7;
  while (kept > 0 && (static_cast<std::uint8_t>(text[kept]) & 0xC0U) == 0x80U) {  // in a character
    --kept;
  }
  return {fmt::format("{}~{:06x}", text.substr(0, kept), hash_text(text) >> 40U)};
}

/// The text of each name that was shortened.
using LongNames = std::map<std::string, std::string, std::less<>>;

}  // namespace lockstep
