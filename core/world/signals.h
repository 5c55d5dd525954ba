#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/base/tick.h"
#include "core/world/road_plan.h"
#include "core/world/track.h"

namespace lockstep {

LOCKSTEP_ENUM(Colour, green, amber, red, flashing)

/// A signalled junction has two lights, one for each group of its approaches. Light `2 * signal`
/// rules those that run nearer north and south, and the next those nearer east and west.
inline constexpr std::uint32_t lights_per_signal = 2;

/// The traffic lights of a level and their fixed plan, which depends on the tick alone.
class Signals {
 public:
  Signals() = default;

  /// Finds the junctions that `lights` rule, and gives their incoming lanes a light.
  Signals(std::span<const Vec2> lights, const RoadPlan& plan, Tracks& tracks,
          const SignalTuning& tuning, float shortest_vehicle);

  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(signals_.size()); }

  [[nodiscard]] Colour planned(std::uint32_t light, Tick tick) const {
    const Tick shift =
        signals_[light / lights_per_signal].offset + (light % lights_per_signal) * half_cycle_;
    const Tick phase = (tick + shift) % (lights_per_signal * half_cycle_);
    if (phase < green_) {
      return Colour::green;
    }
    return phase < green_ + amber_ ? Colour::amber : Colour::red;
  }

  [[nodiscard]] std::optional<std::uint32_t> nearest(Vec2 place) const;

 private:
  struct Signal {
    Vec2 centre;
    Tick offset;
  };

  std::vector<Signal> signals_;
  Tick green_ = 0;
  Tick amber_ = 0;
  Tick half_cycle_ = 1;
};

}  // namespace lockstep
