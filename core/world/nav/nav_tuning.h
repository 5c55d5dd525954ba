#pragma once

#include <cstdint>

#include "core/base/fields.h"
#include "core/base/tunable.h"

namespace lockstep {

/// The grids, and the searches over them and over the roads. A cost is so many times a length.
struct NavTuning {
  Tunable<float> person_clearance{0.5F, 0.1F, 2.0F};  ///< m from anything solid
  Tunable<float> squeeze{0.38F, 0.1F, 2.0F};          ///< m that will do, on cells of 1 m or less
  Tunable<float> car_clearance{1.6F, 0.5F, 4.0F};     ///< m
  Tunable<float> step{0.5F, 0.1F, 1.0F};              ///< m between floors that are joined
  Tunable<float> head_height{1.8F, 1.0F, 4.0F};       ///< m that a person needs over a floor
  Tunable<float> slope_cost{1.5F, 1.0F, 10.0F};
  Tunable<float> squeeze_cost{3.0F, 1.0F, 10.0F};
  Tunable<float> off_road_cost{3.0F, 1.0F, 10.0F};    ///< for a car
  Tunable<float> road_reach{8.0F, 1.0F, 30.0F};       ///< m from a road's edge that count as on it
  Tunable<float> u_turn{30.0F, 0.0F, 500.0F};         ///< m that turning round is worth
  Tunable<float> detour{2.0F, 1.0F, 10.0F};           ///< times the crow's way that roads may take
  Tunable<std::int32_t> expansions{2000, 10, 10000};  ///< in one search
  Tunable<std::int32_t> plans_per_tick{4, 1, 64};
  LOCKSTEP_FIELDS(person_clearance, squeeze, car_clearance, step, head_height, slope_cost,
                  squeeze_cost, off_road_cost, road_reach, u_turn, detour, expansions,
                  plans_per_tick)
};

}  // namespace lockstep
