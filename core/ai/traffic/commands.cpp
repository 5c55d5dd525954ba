// Executes the commands of the traffic.

#include "core/ai/traffic/traffic.h"
#include "core/base/trig.h"

namespace lockstep::traffic {

Name TrafficDirector::execute(const SpawnCar& command, const TickContext& tick) {
  const Placement place{command.at, command.y, from_degrees(command.heading), command.speed};
  if (command.driver == DrivenBy::nobody) {
    tick.commands.spawn(command.class_, place, false, command.locked);
    return {};
  }
  return place_car(command.class_, place, command.toward, tick.commands) ? Name{}
                                                                         : "no_open_lane_that_way";
}

Name TrafficDirector::execute(const SetTraffic& command, const TickContext& /*tick*/) {
  set_cars(command.cars);
  return {};
}

Name TrafficDirector::execute(const SwitchSignal& command, const TickContext& /*tick*/) {
  const std::optional<std::uint32_t> signal = sim_.world().signals.nearest(command.near);
  if (!signal) {
    return "no_signals";
  }
  SignalOverride change{*signal, command.to};
  if (command.seconds) {
    change.until = sim_.tick() + to_ticks(clamp(*command.seconds, 0.0F, max_seconds));
  }
  lights_.switch_to(change);
  return {};
}

}  // namespace lockstep::traffic
