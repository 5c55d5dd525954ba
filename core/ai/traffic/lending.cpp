// What the director of the actors may do with the drivers that it has put on errands.

#include <algorithm>

#include "core/ai/traffic/traffic.h"

namespace lockstep::traffic {

void TrafficDirector::set_errand(EntityId car, const Errand& errand) {
  Driver& driver = *find_by_id(state->drivers, car);
  driver.errand = errand;
  // The turns that it has planned, but not claimed, led to the old errand's places.
  driver.route.tracks.truncate(std::max(driver.route.cleared, driver.route.wished) + 1U);
}

Errand TrafficDirector::lend_driver(EntityId car) {
  Errand errand = *driver_of(car)->errand;
  std::erase_if(state->drivers, [&](const Driver& each) { return each.id == car; });
  return errand;
}

bool TrafficDirector::take_back(const Vehicle& car, const Errand& errand) {
  const Placement place{car.position, car.y, car.heading};
  const std::optional<TrackPosition> axle = lane_under(car.class_, place);
  if (!axle) {
    return false;
  }
  Driver& driver =
      add_driver({.id = car.id, .class_ = car.class_, .place = place, .driver = car.driver}, *axle,
                 ensure_state().random.keyed(index_of(car.id)));
  driver.ambient = false;
  driver.errand = errand;
  driver.schedule.reset();
  std::ranges::sort(state->drivers, {}, &Driver::id);
  return true;
}

}  // namespace lockstep::traffic
