// The traffic director's running of the bus lines.

#include "core/ai/traffic/perception/leader.h"
#include "core/ai/traffic/stops/kerb_stops.h"
#include "core/ai/traffic/traffic.h"
#include "core/base/place_key.h"

namespace lockstep::traffic {
namespace {

/// Returns a bus that stands at a stop, or behind whatever is parked there.
std::optional<CarSpawn> bus_at(TrackPosition stop, const Spawner& spawner,
                               const TrafficContext& context) {
  const float length = context.sim.spec(VehicleClass::bus).length;
  const Interval stretch = context.tracks[stop.track].stretch;
  float front = clamp(front_at_stop(stop, length, context.tracks, context.tuning),
                      stretch.from + length + rounding_margin,
                      stretch.to - context.tuning.drive.stop_short - rounding_margin);
  const Interval bay{front - length, front + context.tuning.drive.min_gap};
  context.occupancy.others_on(stop.track, {}, [&](const Occupant& other) {
    if (Leader{other}.is_parked() && other.along.to > bay.from && other.along.from < bay.to) {
      front = min(front, other.along.from - context.tuning.drive.min_gap - length);
    }
  });
  return spawner.fit_at(
      VehicleClass::bus,
      {stop.track, max(front - 0.5F * length, stretch.from + 0.5F * length + rounding_margin)},
      context);
}

}  // namespace

bool TrafficDirector::start_trip(const TrafficContext& context, CommandQueue& commands) {
  TrafficState& traffic = ensure_state();
  for (std::uint32_t line = 0; line < bus_lines_.size(); ++line) {
    const std::optional<Tick> after = bus_lines_[line].departure(traffic.trips[line]);
    // The bus must be there for the first decision after its time.
    if (!after || traffic.timetable_start + *after > context.now + context.elapsed) {
      continue;
    }
    if (const std::optional<CarSpawn> bus =
            bus_at(bus_stops_[bus_lines_[line].calls[0].stop], spawner_, context)) {
      const Random dice =
          traffic.random.keyed(key_of(bus->place.position)).keyed(traffic.trips[line]++);
      Driver& driver = add_driver(commands.spawn(bus->class_, bus->place, true), bus->axle, dice);
      driver.ambient = false;
      driver.trip = {line, traffic.timetable_start + *after};
      return true;
    }
  }
  return false;
}

void TrafficDirector::on_restart() {
  if (bus_lines_.size() > 0) {
    ensure_state().trips.assign(bus_lines_.size(), 0);
    ensure_state().timetable_start = sim_.tick();
  }
}

}  // namespace lockstep::traffic
