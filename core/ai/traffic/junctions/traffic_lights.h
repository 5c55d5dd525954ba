#pragma once

// The traffic lights, with the overrides that commands set.

#include <optional>
#include <vector>

#include "core/world/roads/signals.h"

namespace lockstep::traffic {

/// What a junction can be switched to: green for one of its two axes, red for both, flashing amber,
/// or back to its plan.
LOCKSTEP_ENUM(SignalSetting, north_south, east_west, red, flashing, auto_)

struct SignalOverride {
  std::uint32_t signal = 0;
  SignalSetting setting = SignalSetting::red;
  std::optional<Tick> until;
  LOCKSTEP_FIELDS(signal, setting, until)
};

/// The colours that the lights show: the level's plan, except at overridden junctions.
class TrafficLights {
 public:
  explicit TrafficLights(const Signals& plan) : plan_(plan) {}

  void switch_to(const SignalOverride& change);
  void drop_expired(Tick now);

  [[nodiscard]] SignalColour colour(std::uint32_t light, Tick now) const {
    return overrides.empty() ? plan_.planned(light, now) : switched_colour(light, now);
  }

  /// Fills `lights` with the colour of every light. `Light` converts from `SignalColour`.
  template <class Light>
  void fill_colours(Tick now, std::vector<Light>& lights) const {
    lights.resize(std::size_t{lights_per_signal} * plan_.count());
    plan_.plan_all(now, lights.data());
    for (const SignalOverride& each : overrides) {
      for (std::uint32_t way = 0; each.signal < plan_.count() && way < lights_per_signal; ++way) {
        const std::uint32_t light = each.signal * lights_per_signal + way;
        lights[light] = static_cast<Light>(switched_colour(light, now));
      }
    }
  }

  std::vector<SignalOverride> overrides;  ///< the only state that the lights have

 private:
  [[nodiscard]] SignalColour switched_colour(std::uint32_t light, Tick now) const;

  const Signals& plan_;
};

}  // namespace lockstep::traffic
