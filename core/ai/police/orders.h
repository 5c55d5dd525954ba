#pragma once

#include <cstdint>
#include <string_view>

#include "core/base/fields.h"

namespace lockstep {

/// Sets a player's stars, and its Heat to their floor. 0 calls the police off.
struct SetWanted {
  static constexpr std::string_view tag = "set_wanted";
  std::uint8_t player = 1;
  std::uint8_t stars = 0;
  LOCKSTEP_FIELDS(player, stars)
  LOCKSTEP_REQUIRED(stars)
};

}  // namespace lockstep
