#pragma once

#include "core/base/fields.h"
#include "core/base/tunable.h"

namespace lockstep {

/// The vehicle that roads are laid out for: the envelope of all the classes of one size.
struct DesignVehicle {
  Tunable<float> length;     ///< m
  Tunable<float> width;      ///< m
  Tunable<float> wheelbase;  ///< m
  Tunable<float> tightest;   ///< m, the radius that its rear axle turns on at full lock
  Tunable<float> lookahead;  ///< m from its rear axle to the point that it steers at
  LOCKSTEP_FIELDS(length, width, wheelbase, tightest, lookahead)
};

/// How a level's roads become lanes, junction boxes and stop lines.
struct RoadTuning {
  Tunable<float> box_margin{1.5F, 0.0F, 10.0F};      ///< m past the widest road's half-width
  Tunable<float> bend_radius{7.0F, 2.0F, 30.0F};     ///< m, of the inner kerb where two roads meet
  Tunable<float> sharp_bend{45.0F, 20.0F, 120.0F};   ///< degrees within 12 m: it gets a box
  Tunable<float> turning_circle{5.5F, 4.0F, 15.0F};  ///< m, radius of the way round a dead end
  Tunable<float> shortest_dead_end{25.0F, 0.0F, 200.0F};  ///< m of lane: traffic keeps out of less
  Tunable<float> shortest_link{5.0F, 1.0F, 20.0F};  ///< m between two boxes, or they become one
  Tunable<float> largest_box{35.0F, 0.0F, 80.0F};   ///< m across the nodes that share a box
  Tunable<float> straight_on{35.0F, 5.0F, 80.0F};   ///< degrees within which a way out lines up
  Tunable<float> clearance{0.2F, 0.0F, 1.0F};       ///< m kept around a passing vehicle
  Tunable<float> most_setback{15.0F, 2.0F, 40.0F};  ///< m that a stop line gives way to a turn
  Tunable<float> setback_margin{1.0F, 0.0F, 5.0F};  ///< m that it gives beyond the need
  DesignVehicle car{
      {5.4F, 3.0F, 12.0F}, {2.05F, 1.0F, 3.0F}, {3.3F, 1.5F, 8.0F},
      {3.9F, 1.5F, 12.0F}, {4.0F, 2.0F, 16.0F},
  };
  DesignVehicle bus{
      {11.5F, 5.0F, 25.0F}, {2.5F, 1.0F, 3.0F},  {6.0F, 2.0F, 12.0F},
      {5.9F, 2.0F, 16.0F},  {7.2F, 2.0F, 16.0F},
  };
  LOCKSTEP_FIELDS(box_margin, bend_radius, sharp_bend, turning_circle, shortest_dead_end,
                  shortest_link, largest_box, straight_on, clearance, most_setback, setback_margin,
                  car, bus)
};

/// The fixed plan of every signalled junction.
struct SignalTuning {
  Tunable<float> green{12.0F, 1.0F, 120.0F};  ///< s
  Tunable<float> amber{3.0F, 0.5F, 10.0F};    ///< s
  Tunable<float> all_red{2.0F, 0.0F, 10.0F};  ///< s, while the box clears
  Tunable<float> reach{20.0F, 1.0F, 60.0F};   ///< m from a light to the junction that it rules
  Tunable<float> in_step{30.0F, 0.0F,
                         200.0F};  ///< m: junctions with less room between share a phase
  LOCKSTEP_FIELDS(green, amber, all_red, reach, in_step)
};

}  // namespace lockstep
