#pragma once

// Finds cover in the walls and the parked vehicles around a character. It depends on where the
// threat is, so it is derived on demand, and nothing is stored or built with the level.

#include <optional>
#include <vector>

#include "core/sim/sim.h"

namespace lockstep {

/// Answers questions about cover for one character on foot against one threat.
class CoverFinder {
 public:
  /// `threat` is where the enemy stands. `peek` is the longest sidestep to a firing position.
  CoverFinder(const Sim& sim, const Character& body, Point3 threat, float peek)
      : sim_(sim), body_(body), threat_(threat), peek_(peek) {}

  /// Returns the places within `radius` beside a wall or a parked vehicle, on the side away from
  /// the threat. They are cheap to list, and `is_usable` has yet to test them.
  [[nodiscard]] std::vector<CoverPoint> candidates(float radius) const;

  /// Returns whether the character fits there, is protected, can fire, and can get there.
  [[nodiscard]] bool is_usable(const CoverPoint& point) const;

  /// Returns whether no shot from the threat can hit a character that crouches there.
  [[nodiscard]] bool protects(const CoverPoint& point) const;

  /// Returns where to stand to fire at the threat: the point itself behind a low wall, or else a
  /// step along the wall and past its end.
  [[nodiscard]] std::optional<Vec2> firing_position(const CoverPoint& point) const;

  /// Returns whether the character can walk the straight line between two places on its floor.
  [[nodiscard]] bool is_walkable(Vec2 from, Vec2 to) const;

 private:
  void add_sides(const Box& solid, float radius, std::vector<CoverPoint>& points) const;
  [[nodiscard]] bool is_screened(Point3 from, Point3 to) const;
  [[nodiscard]] const BodySpec& spec() const { return sim_.spec(body_.species); }

  const Sim& sim_;
  const Character& body_;
  Point3 threat_;
  float peek_;
};

}  // namespace lockstep
