#pragma once

#include <optional>

#include "core/ai/traffic/route.h"
#include "core/base/tick.h"

namespace lockstep {

/// `follow` is behind a moving car, and `queue` behind one that has nearly stopped.
LOCKSTEP_ENUM(DriverMode, drive, follow, queue, red, giveway)

/// A driver's account of what is going wrong. The durations are in ticks.
struct Trouble {
  Tick held = 0;     ///< behind an obstacle, or at a line by the others
  Tick blocked = 0;  ///< with something at its bumper, since it last backed off
  Tick stalled = 0;  ///< asking for speed and getting none
  Tick off_route = 0;
  Tick backing = 0;               ///< left of backing off
  InlineVector<Tick, 10> stalls;  ///< when it lately backed off
  bool creeping = false;          ///< through a jam in a box
  bool stuck = false;             ///< it is taken off the road once nobody sees it
  LOCKSTEP_FIELDS(held, blocked, stalled, off_route, backing, stalls, creeping, stuck)
};

/// The mind of one traffic car.
struct Driver {
  EntityId id{};        ///< of its car
  EntityId body{};      ///< the character at the wheel
  bool ambient = true;  ///< false for a car that a scenario placed: distance never takes it away
  DriverMode mode = DriverMode::drive;
  float cruise_share = 1.0F;   ///< of a road's limit
  float accel_command = 0.0F;  ///< m/s²
  Route route;
  std::optional<Tick> arrived;  ///< when it came up to the line that it has no right to pass yet
  EntityId held_by{};           ///< whoever it is behind or gives way to
  Tick red_ahead = 0;           ///< when its queue last ended at a red light
  Trouble trouble;
  LOCKSTEP_FIELDS(id, body, ambient, mode, cruise_share, accel_command, route, arrived, held_by,
                  red_ahead, trouble)
};

}  // namespace lockstep
