// The traffic director's upkeep of the number of ambient cars.

#include <algorithm>

#include "core/ai/traffic/traffic.h"

namespace lockstep::traffic {
namespace {

/// Returns whether a car has reached the end of a lane that leads nowhere, as on a level with no
/// circuit.
bool has_run_out_of_road(const Route& route, const Car& car, const TrafficContext& context) {
  if (route.cleared + 1U < route.tracks.size()) {
    return false;
  }
  // At the level's edge it drives off without slowing down.
  const bool at_the_edge = context.tracks[route.tracks.back()].outbound;
  const float margin = at_the_edge
                           ? car.arrival
                           : context.tuning.drive.last_metres + context.tuning.drive.stop_short;
  return (at_the_edge || route.current == route.cleared) &&
         distance_to_line(route, context.tracks, route.cleared) < car.nose + margin;
}

bool may_despawn(const Driver& driver) { return driver.ambient && driver.mode != DriverMode::stop; }

}  // namespace

bool TrafficDirector::is_too_far(const Driver& driver, const TickContext& tick) const {
  return !everywhere_ && may_despawn(driver) &&
         nearest_distance(tick.watchers, sim_.vehicle(driver.id)->position) >
             tuning_.traffic.despawn;
}

void TrafficDirector::despawn_far_cars(std::span<const Driver> seated, const TickContext& tick) {
  if (everywhere_) {
    return;
  }
  for (const Driver& driver : seated) {
    if (is_too_far(driver, tick)) {
      tick.commands.push(Despawn{driver.id});
    }
  }
}

void TrafficDirector::update_population(const TickContext& tick, const TrafficContext& context) {
  CommandQueue& commands = tick.commands;
  TrafficState& traffic = ensure_state();
  std::size_t ambient = 0;
  for (std::size_t index = 0; index < cars_.size(); ++index) {
    const Driver& driver = traffic.drivers[index];
    const Vehicle& car = *cars_[index].vehicle;
    const auto is_unseen = [&] {
      return nearest_distance(tick.watchers, car.position) > tuning_.traffic.sight &&
             !is_in_plain_view(sim_, tick, {car.position, car.y}, sim_.box_of(car).half_length);
    };
    const bool is_spare =
        ambient >= traffic.wanted || has_run_out_of_road(driver.route, cars_[index], context);
    if (driver.trouble.stuck && !driver.errand && is_unseen()) {
      stuck_removals_.push_back(driver.id);
      commands.push(Despawn{driver.id});
    } else if (is_too_far(driver, tick) || (is_spare && may_despawn(driver) && is_unseen())) {
      commands.push(Despawn{driver.id});
    } else if (driver.ambient) {
      ++ambient;
    }
  }
  traffic.due.clear();
  // The bus of a new trip is not in the occupancy yet, so no car is drawn along with it.
  if (!start_trip(context, commands) && ambient < traffic.wanted) {
    traffic.due = spawner_.draw(std::min<std::size_t>(traffic.wanted - ambient, context.elapsed),
                                tick, context);
  }
}

void TrafficDirector::spawn_due_car(TrafficState& traffic, const TickContext& tick) {
  if (traffic.due.empty()) {
    return;
  }
  const CarSpawn car = traffic.due.front();
  traffic.due.erase(traffic.due.begin());
  if (spawner_.may_appear(car, tick, sim_)) {
    Driver& driver =
        add_driver(tick.commands.spawn(car.class_, car.place, true), car.axle, car.random);
    // It has room ahead, so from rest it can pull away before its first decision.
    driver.plan.ceiling = car.place.speed == 0.0F ? MotionPlan::unlimited : 0.0F;
  }
}

}  // namespace lockstep::traffic
