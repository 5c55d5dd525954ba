#include "core/ai/traffic/junctions/gap_acceptance.h"

#include <algorithm>
#include <utility>

#include "core/ai/traffic/junctions/yielding.h"

namespace lockstep::traffic {
namespace {

constexpr float usable_accel = 0.7F;  // of a driver's highest: what it averages up to speed
constexpr float zone_depth = 4.0F;    // m from where two paths cross to where a car's rear is clear

float critical_gap_of(Movement movement, const GapTuning& gaps) {
  switch (movement) {
    case Movement::major_turn: return gaps.major_turn;
    case Movement::kerb_turn: return gaps.kerb_turn;
    case Movement::across: return gaps.across;
    case Movement::far_turn: return gaps.far_turn;
    case Movement::roundabout: return gaps.roundabout;
    case Movement::ramp: break;
  }
  return gaps.ramp;
}

/// Weighs the rivals of one turn of a passage.
class TurnRequest {
 public:
  TurnRequest(Driver& self, const Car& car, const Passage& passage, std::size_t leg,
              const TrafficContext& context)
      : self_(self),
        car_(car),
        passage_(passage),
        leg_(leg),
        around_(context),
        tuning_(context.tuning),
        turn_(context.tracks[self.route.tracks[leg]]),
        accel_(usable_accel * follower_of(car, 1.0F, tuning_.drive).max_accel),
        under_lights_(passage.colour() != SignalColour::flashing) {
    const Track& lane = context.tracks[turn_.from];
    const float to_line = distance_to_line(self.route, context.tracks, leg - 1) - car.nose;
    const float speed = max(car.speed, 0.0F);
    const float in_the_bend = bend_speed_of(turn_, tuning_.drive);
    const float reachable = std::sqrt(square(speed) + 2.0F * accel_ * max(to_line, 0.0F));
    const float at_line = min(min(reachable, in_the_bend), cruise_speed(self, car, lane, tuning_));
    // A car that stands at the line starts from there, wherever exactly it stopped.
    to_line_ =
        2.0F * max(to_line - 2.0F * tuning_.drive.stop_short, 0.0F) / max(speed + at_line, 0.01F);
    const float through = turn_.length() - turn_.stretch.from;
    const float top = min(in_the_bend, cruise_speed(self, car, turn_, tuning_));
    to_end_ = to_line_ + time_to_cover(through, at_line, accel_, top);
    end_speed_ = min(std::sqrt(square(at_line) + 2.0F * accel_ * through), top);
  }

  void weigh(Precedents& result) {
    if (turn_.movement == Movement::ramp) {
      fall_in_behind();
    } else if (turn_.yields && !under_lights_ && leg_ == passage_.first() + 1 &&
               to_line_ > tuning_.gaps.decide_within && car_.speed >= tuning_.drive.crawl) {
      result.hold = HoldReason::no_gap;  // it cannot tell yet
      return;
    }
    for_each_rival(self_, car_, leg_, around_, [&](const Rival& rival) {
      const HoldReason hold = hold_for(rival, result.after);
      if (hold != HoldReason::none && result.hold != HoldReason::no_gap) {
        result.hold = hold;
        note_held_by(self_, rival.car, around_);
      }
    });
  }

 private:
  [[nodiscard]] Precedence precedence_over(const Rival& rival) const {
    const Precedence given = rival.conflict.precedence;
    const Driver& minor = given == Precedence::yields ? self_ : *rival.car.driver;
    return under_lights_ || is_let_in(minor, around_) ? Precedence::equal : given;
  }

  [[nodiscard]] HoldReason hold_for(const Rival& rival, Predecessors& after) const {
    const Occupant& other = rival.car;
    const Precedence precedence = precedence_over(rival);
    if (passage_.is_behind(other)) {
      return HoldReason::none;
    }
    if (other.presence == Presence::wishing) {
      // One that has to get through another junction first may be waiting for this car there.
      const Route& theirs = other.driver->route;
      const bool is_at_this_line =
          theirs.wished > 0 && theirs.tracks[theirs.cleared + 1U] == rival.conflict.other;
      if (precedence == Precedence::yields && !theirs.wishes_room && is_at_this_line) {
        return HoldReason::no_gap;
      }
      return came_first(*other.driver, precedence) ? HoldReason::others_first : HoldReason::none;
    }
    const bool has_claim = other.presence == Presence::driving;
    if (turn_.movement == Movement::ramp && rival.conflict.merges &&
        (has_claim || precedence == Precedence::yields) && goes_ahead_of(rival)) {
      return HoldReason::none;
    }
    const HoldReason refusal =
        precedence == Precedence::yields ? HoldReason::no_gap : HoldReason::others_first;
    if (precedence == Precedence::yields && closes_the_gap(rival)) {
      return refusal;
    }
    if (!has_claim) {
      return HoldReason::none;
    }
    // One that has just given up a claim must not be ahead of a car that still waits for it.
    if (!is_soon_through(rival) || after.size() == after.max_size() || waits_for_me(rival)) {
      return refusal;
    }
    after.push_back({other.id, rival.conflict.other, self_.route.tracks[leg_]});
    return HoldReason::none;
  }

  [[nodiscard]] bool waits_for_me(const Rival& rival) const {
    const Predecessors& theirs = rival.car.driver->after;
    const Predecessor me{self_.id, self_.route.tracks[leg_], rival.conflict.other};
    return std::count(theirs.begin(), theirs.end(), me) > 0;
  }

  /// Returns the seconds until a rival's front gets to where the two paths meet.
  [[nodiscard]] static float time_to_meet(const Rival& rival) {
    return (rival.conflict.clear_at - zone_depth - rival.car.along.to) /
           max(rival.car.speed, 0.01F);
  }

  /// Returns whether a rival with priority comes too soon after this car could start across.
  [[nodiscard]] bool closes_the_gap(const Rival& rival) const {
    const bool has_claim = rival.car.presence == Presence::driving;
    if (rival.car.speed < tuning_.drive.crawl) {
      return false;  // it is in a queue, or else its claim decides
    }
    if (turn_.movement == Movement::ramp && rival.conflict.merges) {
      return !has_claim;  // it has been found too close to go ahead of
    }
    const float lag = time_to_meet(rival) - to_line_;
    return lag < critical_gap_of(turn_.movement, tuning_.gaps) && (lag > 0.0F || !has_claim);
  }

  [[nodiscard]] bool is_soon_through(const Rival& rival) const {
    const float needed = turn_.movement == Movement::ramp ? to_end_ : to_line_;
    return (rival.conflict.merges && rival.gap > 0.0F && rival.car.speed >= tuning_.drive.crawl) ||
           time_to_clear(rival, around_) <= needed + tuning_.junction.anticipation;
  }

  /// Returns whether this car, merging ahead of a rival, gets up to speed without holding it up.
  [[nodiscard]] bool leaves_room_for(const Rival& rival) const {
    const float speed = max(rival.car.speed, tuning_.drive.crawl);
    const float shortfall = max(
        tuning_.gaps.kept_speed * speed - end_speed_ * to_end_ / (to_end_ + delay_ + 0.01F), 0.0F);
    const float lag = (rival.conflict.clear_at - rival.car.along.to) / speed - to_end_ - delay_;
    const float needed =
        tuning_.gaps.ramp + (car_.spec->length + 0.5F * square(shortfall) / accel_) / speed;
    const float behind =
        -rival.gap - (rival.car.along.to - rival.car.along.from) - car_.spec->length;
    return lag >= needed && behind >= tuning_.drive.min_gap + tuning_.drive.time_gap * speed;
  }

  [[nodiscard]] static float distance_to_merge(const Rival& rival) {
    return rival.conflict.clear_at - rival.car.along.from;
  }

  /// The order must be the same for all, or cars would wait for each other in a ring. So it goes
  /// ahead only of those behind the last that it, or the car before it, lets pass.
  [[nodiscard]] bool goes_ahead_of(const Rival& rival) const {
    bool passes_the_car_before = false;
    around_.occupancy.others_on(self_.route.tracks[leg_], self_.id, [&](const Occupant& other) {
      passes_the_car_before = passes_the_car_before || (other.presence == Presence::driving &&
                                                        other.driver->lets_through(rival.car.id));
    });
    return distance_to_merge(rival) > last_let_pass_ && !passes_the_car_before &&
           leaves_room_for(rival);
  }

  /// Finds how much later a car on a ramp gets to its end if it lets pass all whom it cannot merge
  /// ahead of. Each of those can bring the next too close.
  void fall_in_behind() {
    for (float before = -float_max; before < last_let_pass_;) {
      before = last_let_pass_;
      for_each_rival(self_, car_, leg_, around_, [&](const Rival& rival) {
        if (rival.car.presence == Presence::driving && !goes_ahead_of(rival)) {
          delay_ = max(delay_, time_to_clear(rival, around_) + tuning_.drive.time_gap - to_end_);
          last_let_pass_ = max(last_let_pass_, distance_to_merge(rival));
        }
      });
    }
  }

  /// Returns whether a driver who waits goes first. It is first come, first served, but a driver
  /// out of patience goes before those held less long. One who waits for room holds up only its
  /// rivals for that room, and one who waits for a gap holds up nobody until it is let in.
  [[nodiscard]] bool came_first(const Driver& other, Precedence precedence) const {
    const Route& theirs = other.route;
    const bool circulates = turn_.movement == Movement::roundabout;
    const bool is_rival =
        theirs.wishes_room
            ? passage_.is_reserved_by(other) && !(circulates && precedence == Precedence::prevails)
            : precedence == Precedence::equal && (!theirs.wishes_gap || is_let_in(other, around_));
    // A ring that filled up would lock, so it gets the room before its entries.
    if (is_rival && theirs.wishes_room && circulates && precedence == Precedence::yields) {
      return theirs.wished > 0;
    }
    const bool out_of_patience =
        !under_lights_ && self_.trouble.held >= to_ticks(tuning_.junction.patience);
    return theirs.wished > 0 && is_rival &&
           std::pair(other.arrived, other.id) < std::pair(self_.arrived, self_.id) &&
           !(out_of_patience && other.trouble.held < self_.trouble.held);
  }

  Driver& self_;
  const Car& car_;
  const Passage& passage_;
  std::size_t leg_;
  const TrafficContext& around_;
  const Tuning& tuning_;
  const Track& turn_;
  float accel_;  ///< m/s²
  bool under_lights_;
  float to_line_ = 0.0F;        ///< s, if nothing holds it up
  float to_end_ = 0.0F;         ///< s to the end of the turn, likewise
  float end_speed_ = 0.0F;      ///< m/s there
  float delay_ = 0.0F;          ///< s that it gets there later, on a ramp
  float last_let_pass_ = 0.0F;  ///< m before the merge, of the last car that it lets pass there
};

}  // namespace

Precedents weigh_rivals(Driver& self, const Car& car, const Passage& passage,
                        const TrafficContext& context) {
  Precedents result{.after = self.after};
  bool yields = false;
  for (std::size_t leg = passage.first() + 1; leg < passage.last(); leg += 2) {
    TurnRequest(self, car, passage, leg, context).weigh(result);
    yields = yields || context.tracks[self.route.tracks[leg]].yields;
  }
  // On a minor road a wait is no sign of a jam, until the driver has been let in.
  if (result.hold != HoldReason::none && yields && !is_let_in(self, context) &&
      passage.colour() == SignalColour::flashing) {
    self.excused = context.now;
  }
  return result;
}

}  // namespace lockstep::traffic
