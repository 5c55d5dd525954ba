#pragma once

#include "core/base/fields.h"
#include "core/base/tick.h"

namespace lockstep {

/// The current state of a brain's state machine, and the tick at which it was entered.
template <NamedEnum T>
struct Mode {
  T current{};
  Tick since = 0;
  LOCKSTEP_FIELDS(current, since)

  /// Switches to `next`, and returns whether that changed the state.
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
