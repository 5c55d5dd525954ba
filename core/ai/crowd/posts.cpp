#include "core/ai/crowd/posts.h"

#include "core/ai/toolkit/combat/aiming.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep {
namespace {

constexpr float at_a_door = 0.9F;  // m, which allows for somebody standing in it

Input go_inside_at(Vec2 door, Pedestrian& self, const Character& body, float pace,
                   const Street& street) {
  const bool there = within(body.foot->position, door, at_a_door);
  if (there || !self.mode.is(PedestrianMode::duck)) {
    self.mode.enter(there ? PedestrianMode::inside : PedestrianMode::walk, street.now());
  }
  return step_to(self.walk, body, door, pace, street).value_or(Input{});
}

/// The front door of a bus that stands at the stop.
std::optional<Vec2> bus_door_at(const Spot& stop, const Street& street) {
  const Sim& sim = street.sim();
  std::optional<Vec2> door;
  sim.vehicles_near(
      bounds_around(stop.place.at, street.stroll.bus_within), [&](const Vehicle& car) {
        if (car.class_ != VehicleClass::bus || car.driver == EntityId::none ||
            car.velocity != Vec2{}) {
          return;
        }
        const Box body = sim.box_of(car);
        const float door_side = to_local(body, door_position(sim, car, 1)).x;
        const Vec2 front = from_local(body, {door_side, body.half_length - street.stroll.aside});
        if (within(front, stop.place.at, street.stroll.bus_within) &&
            to_local(body, stop.place.at).x * door_side > 0.0F) {
          door = front;
        }
      });
  return door;
}

/// Gives its spot up, and strolls on from the pavement beside it.
Input stroll_on(Pedestrian& self, const Street& street) {
  const std::uint32_t node = street.pavements.spots[*self.spot].node;
  self.course = {node, node};
  self.spot.reset();
  self.stops.clear();
  self.at_post = false;
  self.mode.enter(PedestrianMode::return_, street.now());
  return {};
}

/// Goes to its post and stays there, for a time that starts as it arrives.
Input hold(Pedestrian& self, const Character& body, const Placement& post, const Street& street,
           Random& random) {
  const StrollTuning& tuning = street.stroll;
  // Once there, it does not step back for every nudge.
  const bool settled =
      self.until != 0 && within(body.foot->position, post.position, 0.5F * tuning.aside);
  if (const std::optional<Input> input =
          settled ? std::nullopt : step_to(self.walk, body, post.position, tuning.stroll, street)) {
    self.mode.enter(PedestrianMode::walk, street.now());
    return *input;
  }
  const bool sits = self.role == PedestrianRole::sitter;
  if (self.until == 0) {
    const Range& stay = self.role == PedestrianRole::smoker ? tuning.smoke : tuning.shop;
    self.until = (sits ? tuning.sit : stay).end(street.now(), random);
  }
  const PedestrianMode standing =
      self.role == PedestrianRole::queuer ? PedestrianMode::wait : PedestrianMode::stand;
  self.mode.enter(sits ? PedestrianMode::sit : standing, street.now());
  return stand_toward(direction_of(post.heading));
}

/// To the pavement's next node and back.
Input step_out(Pedestrian& self, const Character& body, const Street& street) {
  const PavementNode& own = street.node(street.pavements.doors[*self.door].node);
  const auto* next = std::find_if(own.links.begin(), own.links.end(),
                                  [](const PavementLink& each) { return !each.crossing; });
  const Vec2 place = next != own.links.end() ? street.node(next->to).place.at : own.place.at;
  self.stepping_out = !within(body.foot->position, place, at_a_door);
  self.until = 0;
  self.mode.enter(PedestrianMode::walk, street.now());
  return step_to(self.walk, body, place, street.stroll.stroll, street).value_or(Input{});
}

}  // namespace

Placement post_of(const Pedestrian& self, int ahead_in_queue, const Street& street) {
  const auto beside = [&](Point3 place, Vec2 facing, float steps) {
    return Placement{place.at + right_of(facing) * (steps * street.stroll.aside), place.y,
                     heading_of(facing)};
  };
  if (self.door) {
    const Door& door = street.pavements.doors[*self.door];
    return beside(door.place, door.outward, self.role == PedestrianRole::smoker ? 1.0F : 0.0F);
  }
  const Spot& spot = street.pavements.spots[*self.spot];
  if (self.role == PedestrianRole::queuer) {
    // The line runs back along the bus.
    const float back = -kerb_side(street.sim().world().level.drive_on);
    return beside(spot.place, spot.facing, back * static_cast<float>(ahead_in_queue));
  }
  return beside(spot.place, spot.facing, self.role == PedestrianRole::vendor ? 1.0F : 0.0F);
}

Input go_in(Pedestrian& self, const Character& body, float pace, const Street& street) {
  return go_inside_at(street.pavements.doors[*self.door].place.at, self, body, pace, street);
}

Input keep_post(Pedestrian& self, const Character& body, const Company& company,
                const Street& street, Random& random) {
  const DayTuning& hours = street.crowd.hours;
  const bool time_is_up = self.until != 0 && street.now() >= self.until;
  switch (self.role) {
    case PedestrianRole::shopkeeper:
      if (!hours.shops.hold(street.hour)) {
        return go_in(self, body, street.stroll.stroll, street);
      }
      if (time_is_up || self.stepping_out) {
        return step_out(self, body, street);
      }
      break;
    case PedestrianRole::smoker:
      if (time_is_up) {
        return go_in(self, body, street.stroll.stroll, street);
      }
      break;
    case PedestrianRole::queuer:
      if (const std::optional<Vec2> door =
              bus_door_at(street.pavements.spots[*self.spot], street)) {
        return go_inside_at(*door, self, body, street.stroll.brisk, street);
      }
      if (!hours.buses.hold(street.hour)) {
        return stroll_on(self, street);
      }
      break;
    case PedestrianRole::vendor:
    case PedestrianRole::sitter:
      if (self.role == PedestrianRole::sitter ? time_is_up : !hours.shops.hold(street.hour)) {
        return stroll_on(self, street);
      }
      break;
    default: return go_in(self, body, street.stroll.brisk, street);  // a commuter, at work
  }
  return hold(self, body, post_of(self, company.ahead_in_queue, street), street, random);
}

}  // namespace lockstep
