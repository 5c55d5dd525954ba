#pragma once

#include "core/ai/traffic/context.h"

namespace lockstep::traffic {

/// The way from one stop line to the next lane on which a vehicle has room to wait: a single turn,
/// or several where junctions lie close together. A driver claims a whole passage or none of it,
/// and only when the lane beyond can take it. So nobody waits in a box, and no ring of cars can
/// each hold what the next one needs.
///
/// A question that finds somebody in the way notes them on the driver.
class Passage {
 public:
  /// The one that begins at the line of the leg `first`.
  Passage(Driver& self, const Car& car, const TrafficContext& context, std::size_t first);

  /// The leg that it ends on.
  [[nodiscard]] std::size_t last() const { return last_; }

  /// m from the front to the line.
  [[nodiscard]] float distance() const { return track(first_).stretch.to - front_; }

  /// The first light on the way rules the whole passage. No light counts as a flashing one.
  [[nodiscard]] SignalColour colour() const;

  /// Whether somebody between the car and the line will stop there, or stands in the way.
  bool is_behind_another();

  /// Whether the boxes or the lane beyond them could not take the car.
  bool is_full();

  /// Whether another has claimed ground that the passage needs, or came first and waits for it.
  bool must_give_way(bool out_of_patience);

 private:
  [[nodiscard]] const Track& track(std::size_t leg) const {
    return around_.tracks[self_.route.tracks[leg]];
  }

  [[nodiscard]] bool is_slow(const Occupant& other) const {
    return other.speed < around_.tuning.drive.crawl;
  }

  [[nodiscard]] bool is_behind(const Occupant& other) const;
  [[nodiscard]] bool has_priority(const Driver& other, bool out_of_patience) const;
  float room_beyond();

  template <class Holds>
  bool any_on(TrackId id, Holds&& holds);

  Driver& self_;
  const Car& car_;
  const TrafficContext& around_;
  std::size_t first_;
  std::size_t last_;
  float front_ = 0.0F;  ///< m along the first lane
};

/// Whether a driver has waited at its line for so long that the others must leave it room.
bool has_priority_by_waiting(const Driver& driver, const TrafficContext& context);

}  // namespace lockstep::traffic
