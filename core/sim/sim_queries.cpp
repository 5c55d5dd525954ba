// The simulation's read-only queries: poses, specs and placement checks.

#include <algorithm>
#include <bit>

#include "core/base/trig.h"
#include "core/sim/motion_limits.h"
#include "core/sim/sim.h"

namespace lockstep {
namespace {

bool is_in_extent(Point3 place) {
  return std::abs(place.at.x) <= level_extent && std::abs(place.at.z) <= level_extent &&
         std::abs(place.y) <= level_extent;
}

}  // namespace

VehicleSpec Sim::spec_of(const Vehicle& vehicle) const {
  const VehicleTune tune = vehicle.tune.value_or(VehicleTune{});
  const auto flats = static_cast<float>(std::popcount(vehicle.flat_tyres & 0xFU));
  VehicleSpec own = spec(vehicle.class_);
  own.launch.value *= tune.force;
  own.top_speed.value *= tune.top_speed * (1.0F - flats * tuning_.damage.flat_speed);
  own.grip.value *= tune.grip * (1.0F - flats * tuning_.damage.flat_grip);
  return own;
}

float Sim::max_speed_of(const Vehicle& vehicle) const {
  // Flat tyres lower the top speed, but do not at once take away the speed that the car had.
  const float top_speed = max(spec_of(vehicle).top_speed, spec(vehicle.class_).top_speed);
  return max(top_speed * physics().boost_speed, physics().reverse_speed);
}

bool Sim::has(EntityId id) const {
  return character(id) != nullptr || vehicle(id) != nullptr ||
         std::ranges::binary_search(state_.pieces, id, {}, &Prop::id) ||
         std::ranges::binary_search(state_.grenades, id, {}, &Grenade::id) ||
         std::ranges::binary_search(state_.strips, id, {}, &SpikeStrip::id);
}

std::optional<Pose> Sim::pose_of(EntityId id) const {
  const Character* body = character(id);
  if (body != nullptr && body->foot) {
    return Pose{body->foot->position, body->foot->y, body->foot->heading, body->foot->velocity};
  }
  if (const Vehicle* car = vehicle(body != nullptr ? body->vehicle : id)) {
    return Pose{car->position, car->y, car->heading, car->velocity};
  }
  return std::nullopt;
}

const Vehicle* Sim::vehicle_touching(const Box& body, float y, EntityId except) const {
  const Vehicle* touched = nullptr;
  vehicles_near(bounds_of(body), [&](const Vehicle& other) {
    if (other.id != except && std::abs(other.y - y) < tuning_.physics.height &&
        overlap(body, box_of(other))) {
      touched = &other;
    }
  });
  return touched;
}

Box Sim::box_of(VehicleClass type, const Placement& place) const {
  return box_of(
      {.class_ = type, .position = place.position, .forward = direction_of(place.heading)});
}

Refusal Sim::check(VehicleClass type, const Placement& place, EntityId except) const {
  if (!(is_in_extent({place.position, place.y}) && std::abs(place.heading) <= level_extent &&
        std::abs(place.speed) <= max_imparted_speed)) {
    return Refusal::out_of_range;
  }
  const Box body = box_of(type, place);
  if (world_.walls.touch(body, height_range_at(place.y)) ||
      world_.walls.enclose(place.position, height_range_at(place.y))) {
    return Refusal::inside_a_building;
  }
  if (world_.is_in_water({place.position, place.y})) {
    return Refusal::in_water;
  }
  return vehicle_touching(body, place.y, except) != nullptr ? Refusal::on_a_vehicle : Refusal::none;
}

Refusal Sim::check(Species species, Point3 feet) const {
  if (!is_in_extent(feet)) {
    return Refusal::out_of_range;
  }
  const Disc body{feet.at, spec(species).radius};
  const Interval heights = height_range_at(feet.y, species);
  bool walled = world_.walls.enclose(feet.at, heights);
  world_.walls.query(bounds_of(body), heights,
                     [&](const Box& wall) { walled = walled || touch(wall, body).has_value(); });
  bool covered = false;
  vehicles_near(bounds_of(body), [&](const Vehicle& car) {
    covered = covered || (std::abs(car.y - feet.y) < tuning_.damage.roof &&
                          touch(box_of(car), body).has_value());
  });
  if (walled) {
    return Refusal::inside_a_building;
  }
  if (world_.is_in_water(feet)) {
    return Refusal::in_water;
  }
  return covered ? Refusal::on_a_vehicle : Refusal::none;
}

}  // namespace lockstep
