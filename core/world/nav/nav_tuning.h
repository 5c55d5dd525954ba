#pragma once

#include <cstdint>

#include "core/base/fields.h"
#include "core/base/tunable.h"

namespace lockstep {

/// Tuning for the nav grids, and for path searches over them and over the roads.
struct NavTuning {
  Tunable<float> person_clearance{0.5F, 0.1F, 2.0F, "m",
                                  "Clearance from solids that a person needs on the nav grid"};
  Tunable<float> squeeze{0.38F, 0.1F, 2.0F, "m",
                         "Clearance at which a person squeezes through a gap"};
  Tunable<float> car_clearance{1.6F, 0.5F, 4.0F, "m",
                               "Clearance from solids that a car needs on the nav grid"};
  Tunable<float> step{0.5F, 0.1F, 1.0F, "m",
                      "Largest height difference between connected nav floors"};
  Tunable<float> head_height{1.8F, 1.0F, 4.0F, "m",
                             "Headroom that a person needs above a nav floor"};
  Tunable<float> slope_cost{1.5F, 1.0F, 10.0F, "ratio",
                            "Path cost of a slope, relative to flat ground"};
  Tunable<float> squeeze_cost{3.0F, 1.0F, 10.0F, "ratio",
                              "Path cost of a tight cell, relative to open ground"};
  Tunable<float> off_road_cost{3.0F, 1.0F, 10.0F, "ratio",
                               "A car's path cost off the road, relative to on it"};
  Tunable<float> road_reach{8.0F, 1.0F, 30.0F, "m",
                            "Distance from a road within which a route may join or leave it"};
  Tunable<float> u_turn{30.0F, 0.0F, 500.0F, "m",
                        "Path cost added to a road route that starts by turning round"};
  Tunable<float> detour{2.0F, 1.0F, 10.0F, "ratio",
                        "Length of a road route over the direct line at which the grid is tried"};
  Tunable<std::int32_t> expansions{2000, 10, 10000, "count",
                                   "Most nodes that one path search expands in a tick"};
  Tunable<std::int32_t> plans_per_tick{4, 1, 64, "count", "Most path searches granted in a tick"};
  Tunable<std::int32_t> longest_search{50000, 10, 200000, "count",
                                       "Most nodes that a walker's search expands over all ticks"};
  Tunable<float> gap_cost{1.5F, 1.0F, 10.0F, "ratio",
                          "Path cost of a gap too narrow for nav cells, relative to open ground"};
  Tunable<float> climb_cost{3.0F, 1.0F, 20.0F, "ratio",
                            "Path cost of a ladder or a lift, relative to open ground"};
  Tunable<float> car_grade{0.4F, 0.0F, 1.0F, "ratio", "Steepest ramp that a car's path may take"};
  LOCKSTEP_FIELDS(person_clearance, squeeze, car_clearance, step, head_height, slope_cost,
                  squeeze_cost, off_road_cost, road_reach, u_turn, detour, expansions,
                  plans_per_tick, longest_search, gap_cost, climb_cost, car_grade)
};

}  // namespace lockstep
