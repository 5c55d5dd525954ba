#include "core/ai/traffic/junctions/passage.h"

namespace lockstep::traffic {
namespace {

/// Returns whether a car has no right of way out of its lane yet. However fast it is now, it may
/// stop there.
bool may_stay(const Occupant& car) { return car.presence == Presence::driving && !car.leaving; }

/// Returns whether a driver who waits for room reserves `lane`. After a long wait it also reserves
/// the lanes on its way, since one that is too short for it could be refilled by smaller cars for
/// ever. It reserves none beyond such a car, which has to drive on first.
bool keeps_lane(const Driver& driver, TrackId lane, const TrafficContext& context) {
  const Route& route = driver.route;
  bool taken = false;
  for (std::size_t leg = route.cleared + 2U; leg <= route.wished && !taken; leg += 2) {
    if (route.tracks[leg] == lane) {
      return leg == route.wished || has_priority_by_waiting(driver, context);
    }
    context.occupancy.others_on(route.tracks[leg], driver.id,
                                [&](const Occupant& other) { taken = taken || may_stay(other); });
  }
  return false;
}

}  // namespace

bool has_priority_by_waiting(const Driver& driver, const TrafficContext& context) {
  return context.now - driver.arrived.value_or(context.now) >=
         to_ticks(context.tuning.junction.keep_place);
}

bool is_let_in(const Driver& driver, const TrafficContext& context) {
  return context.now - driver.arrived.value_or(context.now) >=
         to_ticks(context.tuning.gaps.longest_yield);
}

Passage::Passage(Driver& self, const Car& car, const TrafficContext& context, std::size_t first)
    : self_(self), car_(car), around_(context), first_(first), last_(first + 2) {
  const float room = waiting_length(car.spec->length, context.tuning.drive);
  while (last_ + 2 < self.route.tracks.size() && !can_wait_on(track(last_), room)) {
    last_ += 2;
  }
  front_ = car.nose - distance_to_leg(self.route, context.tracks, first);
}

template <class Holds>
bool Passage::any_on(TrackId id, Holds&& holds) {
  bool found = false;
  around_.occupancy.others_on(id, self_.id, [&](const Occupant& other) {
    if (holds(other)) {
      note_held_by(self_, other, around_);
      found = true;
    }
  });
  return found;
}

SignalColour Passage::colour() const {
  for (std::size_t leg = first_; leg < last_; leg += 2) {
    if (const std::optional<std::uint32_t>& light = track(leg).light) {
      return around_.lights.colour(*light, around_.now);
    }
  }
  return SignalColour::flashing;
}

bool Passage::is_behind_another() {
  if (car_.to_person < distance() && car_.speed < around_.tuning.drive.crawl) {
    return true;
  }
  return any_on(self_.route.tracks[first_], [&](const Occupant& other) {
    return other.along.to > front_ && (stands_in_the_way(other) || may_stay(other));
  });
}

bool Passage::is_full() {
  if (car_.to_person <
      distance_to_leg(self_.route, around_.tracks, last_) + track(last_).stretch.from + car_.tail) {
    return true;
  }
  for (std::size_t leg = first_ + 1; leg < last_; ++leg) {
    if (any_on(self_.route.tracks[leg], [&](const Occupant& other) {
          return stands_in_the_way(other) || may_stay(other);
        })) {
      return true;
    }
  }
  const Interval stretch = track(last_).stretch;
  return room_beyond() <
         min(car_.spec->length + around_.tuning.drive.stop_short,
             stretch.to - stretch.from - around_.tuning.drive.stop_short - rounding_margin);
}

bool Passage::has_stop_sign() const {
  for (std::size_t leg = first_; leg < last_; leg += 2) {
    if (track(leg).stop_sign) {
      return true;
    }
  }
  return false;
}

bool Passage::is_behind(const Occupant& other) const {
  bool behind = false;
  around_.occupancy.others_on(self_.route.tracks[first_], self_.id, [&](const Occupant& each) {
    behind = behind || (each.id == other.id && each.presence == Presence::driving &&
                        each.along.to < front_ && other.along.to <= each.along.to);
  });
  return behind;
}

bool Passage::is_reserved_by(const Driver& other) const {
  return keeps_lane(other, self_.route.tracks[last_], around_);
}

/// Returns the metres left at the start of the last lane once all cars on it, or on their way, have
/// queued.
float Passage::room_beyond() {
  const TrackId lane = self_.route.tracks[last_];
  const float gap = around_.tuning.drive.min_gap;
  const auto stands = [&](const Occupant& other) {
    return other.along.from >= 0.0F &&
           (other.presence == Presence::driving ? is_slow(other) : stands_in_the_way(other));
  };
  float queue_end = track(last_).stretch.to - around_.tuning.drive.stop_short;
  const Occupant* last_in_queue = nullptr;
  around_.occupancy.others_on(lane, self_.id, [&](const Occupant& other) {
    if (stands(other) && other.along.from - gap < queue_end) {
      queue_end = other.along.from - gap;
      last_in_queue = &other;
    }
    const KerbStop* stop = other.driver != nullptr ? other.driver->next_stop() : nullptr;
    if (stop != nullptr && stop->lane == lane) {
      queue_end = min(queue_end, stop->along);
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
    note_held_by(self_, *hindmost, around_);
  }
  return room;
}

}  // namespace lockstep::traffic
