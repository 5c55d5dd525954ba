#pragma once

// The vehicle classes, and the dimensions and performance of each.

#include <array>

#include "core/base/fields.h"
#include "core/base/ids.h"
#include "core/base/tunable.h"

namespace lockstep {

LOCKSTEP_ENUM(VehicleClass, compact, sedan, taxi, suv, pickup, van, ice_cream_van, muscle, sports,
              police, limo, box_truck, garbage_truck, bus, scooter, tractor)

/// The dimensions and performance of one class. Its centre of mass is midway between its axles.
struct VehicleSpec {
  Tunable<float> length;
  Tunable<float> width;
  Tunable<float> wheelbase;
  Tunable<float> mass;
  Tunable<float> top_speed;
  Tunable<float> launch;
  Tunable<float> brake;
  Tunable<float> grip;
  Tunable<float> lock;
  Tunable<std::int32_t> seats;
  LOCKSTEP_FIELDS(length, width, wheelbase, mass, top_speed, launch, brake, grip, lock, seats)
};

inline constexpr std::uint8_t max_seats = 8;

/// Builds a spec from its defaults, given in field order.
constexpr VehicleSpec vehicle_spec(const std::array<float, 9>& numbers, std::int32_t seats) {
  return {
      {numbers[0], 1.0F, 25.0F, "m", "Length of the vehicle"},
      {numbers[1], 0.4F, 5.0F, "m", "Width of the vehicle"},
      {numbers[2], 0.6F, 12.0F, "m", "Distance between the axles"},
      {numbers[3], 50.0F, 6e4F, "kg", "Mass of the vehicle"},
      {numbers[4], 2.0F, 110.0F, "m/s", "Top speed without boost"},
      {numbers[5], 0.5F, 50.0F, "m/s²", "Acceleration from rest at full throttle"},
      {numbers[6], 2.0F, 30.0F, "m/s²", "Deceleration at full brake"},
      {numbers[7], 2.0F, 30.0F, "m/s²", "Sideways acceleration at which the tyres slide"},
      {numbers[8], 0.1F, 1.2F, "rad", "Largest angle of the front wheels, at rest"},
      {seats, 1, max_seats, "count", "Number of seats, including the driver's"},
  };
}

struct VehicleSpecs {
  // clang-format off
  //                                  length width wheelbase  mass  top launch brake grip  lock seats
  VehicleSpec compact       = vehicle_spec({ 3.8F, 1.70F, 2.4F,  1050, 38, 10,   10, 11, 0.70F}, 4);
  VehicleSpec sedan         = vehicle_spec({ 4.6F, 1.80F, 2.8F,  1450, 42, 11,   10, 11, 0.72F}, 4);
  VehicleSpec taxi          = vehicle_spec({ 4.6F, 1.80F, 2.8F,  1450, 42, 11,   10, 11, 0.72F}, 4);
  VehicleSpec suv           = vehicle_spec({ 5.0F, 1.95F, 3.0F,  2000, 40,  9,   10, 10, 0.75F}, 4);
  VehicleSpec pickup        = vehicle_spec({ 5.0F, 1.95F, 3.0F,  2000, 40,  9,   10, 10, 0.75F}, 4);
  VehicleSpec van           = vehicle_spec({ 5.4F, 2.00F, 3.3F,  2400, 33,  7,    9,  9, 0.78F}, 2);
  VehicleSpec ice_cream_van = vehicle_spec({ 5.4F, 2.00F, 3.3F,  2400, 33,  7,    9,  9, 0.78F}, 2);
  VehicleSpec muscle        = vehicle_spec({ 4.8F, 1.90F, 2.8F,  1650, 50, 18,   11, 11, 0.72F}, 2);
  VehicleSpec sports        = vehicle_spec({ 4.4F, 1.90F, 2.6F,  1300, 54, 25,   13, 15, 0.70F}, 2);
  VehicleSpec police        = vehicle_spec({ 4.9F, 1.90F, 2.9F,  1750, 45, 15,   12, 13, 0.74F}, 4);
  VehicleSpec limo          = vehicle_spec({ 6.8F, 1.95F, 4.4F,  2800, 38,  7,    9,  9, 0.78F}, 6);
  VehicleSpec box_truck     = vehicle_spec({ 8.0F, 2.40F, 4.6F,  9000, 26,  4,    9,  7, 0.80F}, 2);
  VehicleSpec garbage_truck = vehicle_spec({ 8.0F, 2.40F, 4.6F,  9000, 26,  4,    9,  7, 0.80F}, 2);
  VehicleSpec bus           = vehicle_spec({11.5F, 2.50F, 6.0F, 12000, 24,  3.5F, 9,  7, 0.88F}, 8);
  VehicleSpec scooter       = vehicle_spec({ 1.8F, 0.70F, 1.3F,   180, 18,  6,    9,  9, 0.60F}, 1);
  VehicleSpec tractor       = vehicle_spec({ 4.0F, 2.00F, 2.3F,  4000, 11,  4,    9,  8, 0.75F}, 1);
  // clang-format on
  LOCKSTEP_FIELDS(compact, sedan, taxi, suv, pickup, van, ice_cream_van, muscle, sports, police,
                  limo, box_truck, garbage_truck, bus, scooter, tractor)
};

}  // namespace lockstep
