#pragma once

#include "core/base/fields.h"
#include "core/base/tick.h"

namespace lockstep {

/// The state of a brain's small state machine, and when it was entered.
template <NamedEnum T>
struct Mode {
  T current{};
  Tick since = 0;
  LOCKSTEP_FIELDS(current, since)

  /// Returns whether that is a change.
  bool enter(T next, Tick now) {
    since = next != current ? now : since;
    return std::exchange(current, next) != next;
  }

  [[nodiscard]] bool is(T mode) const { return current == mode; }
  [[nodiscard]] bool has_lasted(float seconds, Tick now) const {
    return now - since >= to_ticks(seconds);
  }
};

}  // namespace lockstep
