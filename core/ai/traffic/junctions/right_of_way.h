#pragma once

#include "core/ai/traffic/context.h"

namespace lockstep::traffic {

/// Why a driver may not pass the line ahead of it.
enum class HoldReason : std::uint8_t {
  none,
  red,
  behind_another,
  full,
  others_first,
  end_of_route
};

/// Gives back what the driver can no longer use, then asks for the next passage if it has come up
/// to the line and has no stop to make first. Unless that is granted, it must stop at the line of
/// `route.cleared`.
HoldReason update_right_of_way(Driver& self, const Car& car, const TrafficContext& context);

}  // namespace lockstep::traffic
