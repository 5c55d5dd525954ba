#pragma once

// The command and the scenario keys of the police.

#include <cstdint>
#include <string_view>

#include "core/ai/police/tuning.h"
#include "core/base/fields.h"
#include "core/base/text.h"

namespace lockstep::police {

/// Sets a player's stars, and its Heat to the least for those stars. 0 calls the police off.
struct SetWanted {
  static constexpr std::string_view tag = "set_wanted";
  std::uint8_t player = 1;
  std::uint8_t stars = 0;
  LOCKSTEP_FIELDS(player, stars)
  LOCKSTEP_REQUIRED(stars)

  void check(const std::string& path) const {
    check_range(stars, 0.0, highest_stars, path + ".stars");
  }
};

struct Setup {
  bool police = false;
  std::uint8_t max_stars = usual_stars;
  LOCKSTEP_FIELDS(police, max_stars)
};

}  // namespace lockstep::police
