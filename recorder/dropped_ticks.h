#pragma once

#include <string>

#include "core/base/tick.h"
#include "core/contract/pack.h"

namespace lockstep {

/// The recent ticks that a ring could not keep. Peers may have parted in them unseen.
struct DroppedTicks {
  std::uint32_t ticks = 0;  ///< how many; some between `first` and `last` may have been kept
  Tick first = 0;
  Tick last = 0;
  LOCKSTEP_FIELDS(ticks, first, last)

  [[nodiscard]] bool is_valid() const { return ticks > 0 && first <= last; }
  [[nodiscard]] bool spans(Tick tick) const { return first <= tick && tick <= last; }

  /// Returns words that follow "FILE is ".
  [[nodiscard]] std::string text() const {
    const std::string which = first == last
                                  ? "tick " + std::to_string(first)
                                  : std::to_string(ticks) + " ticks from " + std::to_string(first) +
                                        " to " + std::to_string(last);
    return "from a ring that dropped " + which + "; if for their size, give the ring more bytes";
  }
};

}  // namespace lockstep
