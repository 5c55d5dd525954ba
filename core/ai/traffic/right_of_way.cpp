#include "core/ai/traffic/right_of_way.h"

#include <algorithm>

#include "core/ai/toolkit/driving/car_following.h"
#include "core/ai/traffic/passage.h"
#include "core/ai/traffic/schedule.h"

namespace lockstep {
namespace {

/// The decision at amber is made once: to stop gives the passage back, and to go on commits to it.
/// At red, only a car that could not stop even in an emergency goes on.
bool stops_for_light(Route& route, std::size_t leg, const Passage& passage, const Car& car,
                     const TrafficTunings& tuning) {
  const SignalColour colour = passage.colour();
  if (colour == SignalColour::green || colour == SignalColour::flashing) {
    return false;
  }
  const bool committed = leg < route.committed;
  const float room =
      passage.distance() - tuning.drive.stop_short - car.speed * tuning.drive.foot_lag;
  const float needed = braking_needed(car.speed, 0.0F, room);
  if (colour == SignalColour::red) {
    return needed <= (committed ? tuning.junction.amber_brake : tuning.drive.emergency_brake);
  }
  if (!committed && needed <= tuning.junction.amber_brake) {
    return true;
  }
  route.committed = std::max(route.committed, static_cast<std::uint8_t>(leg + 1));
  return false;
}

void give_back_unusable(Driver& self, const Car& car, const Surroundings& around) {
  Route& route = self.route;
  const float room = room_for(car, around.tuning.drive);
  for (std::size_t leg = route.current; leg < route.cleared; ++leg) {
    const Track& lane = around.tracks[route.tracks[leg]];
    if (lane.is_turn || (leg > 0 && !can_wait_on(lane, room))) {
      continue;
    }
    Passage passage(self, car, around, leg);
    if (passage.distance() > 0.0F &&
        ((!self.fright && stops_for_light(route, leg, passage, car, around.tuning)) ||
         passage.behind_another())) {
      route.cleared = static_cast<std::uint8_t>(leg);
      route.committed = std::min(route.committed, route.cleared);
    }
  }
}

Hold ask_for(Passage& passage, Driver& self, const Surroundings& around) {
  if (passage.behind_another()) {
    return Hold::behind_another;
  }
  if (self.fright) {
    return Hold::none;
  }
  self.arrived = self.arrived.value_or(around.now);
  const SignalColour colour = passage.colour();
  if (colour == SignalColour::amber || colour == SignalColour::red) {
    self.excused = around.now;
    return Hold::red;
  }
  if (passage.full()) {
    return Hold::full;
  }
  const bool out_of_patience = colour == SignalColour::flashing &&
                               self.trouble.held >= to_ticks(around.tuning.junction.patience);
  return passage.others_first(out_of_patience) ? Hold::others_first : Hold::none;
}

/// Once a second, after a while at a way out that it cannot get to.
bool tries_another_way(const Driver& self, Hold hold, const Surroundings& around) {
  const JunctionTuning& tuning = around.tuning.junction;
  const Tick waited = around.now - self.arrived.value_or(around.now);
  return waited % ticks_per_second == 0 &&
         ((hold == Hold::full && waited >= to_ticks(tuning.other_way)) ||
          (hold == Hold::others_first && self.trouble.held >= to_ticks(tuning.patience)));
}

/// Draws another way out, and keeps it only if it is nearer to being free: the others have been
/// making room for the old one.
[[gnu::noinline]] Hold try_another_way(Driver& self, const Car& car, Hold hold,
                                       const Surroundings& around) {
  const Route before = self.route;
  const TrackId way_out = before.tracks[Passage(self, car, around, before.cleared).last() - 1];
  self.route.tracks.truncate(before.cleared + 1U);
  plan_ahead(self, car, around, way_out);
  Passage other(self, car, around, before.cleared);
  const Hold other_hold = ask_for(other, self, around);
  if (other_hold == Hold::none || (hold == Hold::full && other_hold == Hold::others_first)) {
    return other_hold;
  }
  self.route = before;
  return hold;
}

}  // namespace

Hold negotiate(Driver& self, const Car& car, const Surroundings& around) {
  Route& route = self.route;
  give_back_unusable(self, car, around);
  route.wished = 0;
  if (distance_to_stop(self, car, around.tracks) ||
      distance_to_line(route, around.tracks, route.cleared) - car.nose > car.arrival) {
    return Hold::none;
  }
  if (route.cleared + 1U == route.tracks.size()) {
    return Hold::end_of_route;
  }
  Passage first_choice(self, car, around, route.cleared);
  Hold hold = ask_for(first_choice, self, around);
  if (std::abs(car.speed) < standing && tries_another_way(self, hold, around)) {
    hold = try_another_way(self, car, hold, around);
  }
  const Passage passage(self, car, around, route.cleared);
  // Else those with the other green could take each place that comes free, turn after turn.
  const bool passed_over = hold == Hold::red && keeps_its_place(self, around);
  route.wishes_room = hold == Hold::full || passed_over;
  if (hold == Hold::others_first || route.wishes_room) {
    route.wished = static_cast<std::uint8_t>(passage.last());
  } else if (hold == Hold::none) {
    const std::size_t first = route.cleared + 1U;
    route.cleared = static_cast<std::uint8_t>(passage.last());
    around.occupancy.add_legs(self, car, first, route.cleared, Presence::driving);
    self.arrived.reset();
    self.trouble.held = 0;
  }
  return hold;
}

}  // namespace lockstep
