#include "core/ai/traffic/right_of_way.h"

#include <algorithm>

#include "core/ai/toolkit/following.h"

namespace lockstep {
namespace {

/// One driver at the line that begins one passage.
class Passage {
 public:
  Passage(Driver& self, const Car& car, const Surroundings& around, std::size_t first)
      : self_(self), car_(car), around_(around), first_(first), last_(first + 2) {
    const float room = room_for(car, around.tuning.drive);
    while (last_ + 2 < self.route.tracks.size() && !can_wait_on(track(last_), room)) {
      last_ += 2;
    }
    front_ = car.nose - distance_to_leg(self.route, around.tracks, first);
  }

  [[nodiscard]] std::size_t last() const { return last_; }

  /// m from the front to the line.
  [[nodiscard]] float distance() const { return track(first_).stretch.to - front_; }

  /// The first light on the way rules the whole passage. No light counts as a flashing one.
  [[nodiscard]] Colour colour() const {
    for (std::size_t leg = first_; leg < last_; leg += 2) {
      if (const std::optional<std::uint32_t>& light = track(leg).light) {
        return around_.lights.colour(*light, around_.now);
      }
    }
    return Colour::flashing;
  }

  /// Whether somebody between the car and the line will stop there, or stands in the way.
  bool behind_another() {
    return any_on(self_.route.tracks[first_], [&](const Occupant& other) {
      return other.along.to > front_ &&
             (other.presence == Presence::obstacle ? is_slow(other) : !other.leaving);
    });
  }

  /// Whether the boxes or the lane beyond them could not take the car.
  bool full() {
    for (std::size_t leg = first_ + 1; leg < last_; ++leg) {
      if (any_on(self_.route.tracks[leg], [&](const Occupant& other) {
            return is_slow(other) && (other.presence == Presence::obstacle ||
                                      (other.presence == Presence::driving && !other.leaving));
          })) {
        return true;
      }
    }
    const Interval stretch = track(last_).stretch;
    return room_beyond() < min(car_.spec->length + around_.tuning.drive.stop_short,
                               stretch.to - stretch.from - around_.tuning.drive.stop_short);
  }

  /// Whether another has claimed ground that the passage needs, or came first and waits for it.
  bool others_first(bool out_of_patience) {
    for (std::size_t leg = first_ + 1; leg < last_; leg += 2) {
      for (const Conflict& conflict : track(leg).conflicts[car_.size]) {
        const auto has_the_way = [&](const Occupant& other) {
          if (other.size != conflict.size || other.presence == Presence::obstacle) {
            return false;
          }
          if (other.presence == Presence::driving) {
            return other.along.from < conflict.clear_at && !is_behind(other);
          }
          return is_ahead_in_turn(*other.driver, out_of_patience);
        };
        if (any_on(conflict.other, has_the_way)) {
          return true;
        }
      }
    }
    return false;
  }

 private:
  [[nodiscard]] const Track& track(std::size_t leg) const {
    return around_.tracks[self_.route.tracks[leg]];
  }

  [[nodiscard]] bool is_slow(const Occupant& other) const {
    return other.speed < around_.tuning.drive.crawl;
  }

  /// Whether `other` is behind this car on the same approach, and so cannot get there first.
  [[nodiscard]] bool is_behind(const Occupant& other) const {
    bool behind = false;
    around_.occupancy.others_on(self_.route.tracks[first_], self_.id, [&](const Occupant& each) {
      behind = behind ||
               (each.id == other.id && each.along.to < front_ && other.along.to < each.along.to);
    });
    return behind;
  }

  /// First come, first served, but out of patience a driver goes before those held less long. One
  /// who only waits for room holds up nobody but its rivals for that lane.
  [[nodiscard]] bool is_ahead_in_turn(const Driver& other, bool out_of_patience) const {
    const Route& theirs = other.route;
    const bool rival = theirs.wished > 0 && (!theirs.wishes_room || theirs.tracks[theirs.wished] ==
                                                                        self_.route.tracks[last_]);
    return rival && std::pair(other.arrived, other.id) < std::pair(self_.arrived, self_.id) &&
           !(out_of_patience && other.trouble.held < self_.trouble.held);
  }

  void note_held_by(const Occupant& other) {
    self_.held_by = other.id;
    self_.red_ahead =
        std::max(self_.red_ahead, other.driver != nullptr ? other.driver->red_ahead : 0);
  }

  template <class Holds>
  bool any_on(TrackId id, Holds&& holds) {
    bool found = false;
    around_.occupancy.others_on(id, self_.id, [&](const Occupant& other) {
      if (holds(other)) {
        note_held_by(other);
        found = true;
      }
    });
    return found;
  }

  /// m left at the start of the last lane once all who are on it, or on their way, have queued up.
  float room_beyond() {
    const TrackId lane = self_.route.tracks[last_];
    const float gap = around_.tuning.drive.min_gap;
    const auto stands = [&](const Occupant& other) {
      return is_slow(other) && other.along.from >= 0.0F;
    };
    float queue_end = track(last_).stretch.to - around_.tuning.drive.stop_short;
    const Occupant* last_in_queue = nullptr;
    around_.occupancy.others_on(lane, self_.id, [&](const Occupant& other) {
      if (stands(other) && other.along.from - gap < queue_end) {
        queue_end = other.along.from - gap;
        last_in_queue = &other;
      }
    });
    float room = queue_end - track(last_).stretch.from;
    const Occupant* hindmost = last_in_queue;
    around_.occupancy.others_on(lane, self_.id, [&](const Occupant& other) {
      const bool drives_on = other.leaving && last_in_queue == nullptr;
      if (other.presence == Presence::driving && !stands(other) && !drives_on &&
          other.along.from < queue_end + gap) {
        room -= other.along.to - other.along.from + gap;
        hindmost = &other;
      }
    });
    if (hindmost != nullptr && room < car_.spec->length + gap) {
      note_held_by(*hindmost);
    }
    return room;
  }

  Driver& self_;
  const Car& car_;
  const Surroundings& around_;
  std::size_t first_;
  std::size_t last_;
  float front_ = 0.0F;  ///< m along the first lane
};

/// The decision at amber is made once: to stop gives the passage back, and to go on commits to it.
/// At red, only a car that could not stop even in an emergency goes on.
bool stops_for_light(Route& route, std::size_t leg, const Passage& passage, const Car& car,
                     const TrafficTuning& tuning) {
  const Colour colour = passage.colour();
  if (colour == Colour::green || colour == Colour::flashing) {
    return false;
  }
  const bool committed = leg < route.committed;
  const float room =
      passage.distance() - tuning.drive.stop_short - car.speed * tuning.drive.foot_lag;
  const float needed = braking_needed(car.speed, 0.0F, room);
  if (colour == Colour::red) {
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
        (stops_for_light(route, leg, passage, car, around.tuning) || passage.behind_another())) {
      route.cleared = static_cast<std::uint8_t>(leg);
      route.committed = std::min(route.committed, route.cleared);
    }
  }
}

Hold ask_for(Passage& passage, Driver& self, const Surroundings& around) {
  if (passage.behind_another()) {
    return Hold::behind_another;
  }
  self.arrived = self.arrived.value_or(around.now);
  const Colour colour = passage.colour();
  if (colour == Colour::amber || colour == Colour::red) {
    self.red_ahead = around.now;
    return Hold::red;
  }
  if (passage.full()) {
    return Hold::full;
  }
  const bool out_of_patience =
      colour == Colour::flashing && self.trouble.held >= to_ticks(around.tuning.junction.patience);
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
Hold try_another_way(Driver& self, const Car& car, Hold hold, const Surroundings& around) {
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
  if (distance_to_line(route, around.tracks, route.cleared) - car.nose >
      arrival_distance(car, around.tuning)) {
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
  const bool passed_over = hold == Hold::red && around.now - self.arrived.value_or(around.now) >=
                                                    to_ticks(around.tuning.junction.keep_place);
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
