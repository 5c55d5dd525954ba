#include "core/ai/traffic/junctions/traffic_lights.h"

namespace lockstep::traffic {

void TrafficLights::switch_to(const SignalOverride& change) {
  std::erase_if(overrides,
                [&](const SignalOverride& each) { return each.signal == change.signal; });
  if (change.setting != SignalSetting::auto_) {
    overrides.push_back(change);
  }
}

void TrafficLights::drop_expired(Tick now) {
  std::erase_if(overrides,
                [&](const SignalOverride& each) { return each.until && *each.until <= now; });
}

SignalColour TrafficLights::switched_colour(std::uint32_t light, Tick now) const {
  const SignalSetting own_way =
      light % lights_per_signal == 0 ? SignalSetting::north_south : SignalSetting::east_west;
  for (const SignalOverride& each : overrides) {
    if (each.signal == light / lights_per_signal) {
      if (each.setting == SignalSetting::flashing) {
        return SignalColour::flashing;
      }
      return each.setting == own_way ? SignalColour::green : SignalColour::red;
    }
  }
  return plan_.planned(light, now);
}

}  // namespace lockstep::traffic
