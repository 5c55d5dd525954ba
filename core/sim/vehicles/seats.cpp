#include "core/sim/vehicles/seats.h"

#include <algorithm>

namespace lockstep {
namespace {

constexpr float door_gap = 0.2F;  // m between a vehicle's side and a character at its door

}  // namespace

Vec2 seat_position(const Sim& sim, const Vehicle& car, std::uint8_t seat) {
  const Box box = sim.box_of(car);
  const float drivers_side = -kerb_side(sim.world().level.drive_on);
  const int row = seat / 2;
  return from_local(box, {(seat % 2 == 0 ? 0.45F : -0.45F) * drivers_side * box.half_width,
                          (0.2F - 0.35F * static_cast<float>(row)) * box.half_length});
}

Vec2 door_position(const Sim& sim, const Vehicle& car, std::uint8_t seat) {
  const Box box = sim.box_of(car);
  const Vec2 local = to_local(box, seat_position(sim, car, seat));
  const float out = box.half_width + sim.spec(Species::person).radius + door_gap;
  return from_local(box, {sign(local.x) * out, local.z});
}

InlineVector<EntityId, max_seats> occupants_of(const Sim& sim, const Vehicle& car) {
  InlineVector<EntityId, max_seats> occupants;
  for (const Character& each : sim.state().characters) {
    if (each.vehicle == car.id && occupants.size() < max_seats) {
      occupants.push_back(each.id);
    }
  }
  return occupants;
}

std::optional<std::uint8_t> free_seat(const Sim& sim, const Vehicle& car, std::uint8_t first) {
  const auto occupants = occupants_of(sim, car);
  const auto seats = static_cast<std::uint8_t>(sim.spec(car.class_).seats.value);
  for (std::uint8_t seat = first; seat < seats; ++seat) {
    if (std::none_of(occupants.begin(), occupants.end(),
                     [&](EntityId each) { return sim.character(each)->seat == seat; })) {
      return seat;
    }
  }
  return std::nullopt;
}

std::optional<Point3> free_place_beside(const Sim& sim, const Vehicle& car, Species species,
                                        Vec2 wish) {
  const Box room = sim.box_of(car).grown(sim.spec(species).radius + door_gap);
  const float step = sim.tuning().foot.step;
  const float along = clamp(to_local(room, wish).z, -room.half_length, room.half_length);
  const float behind = -sign(car.speed()) * room.half_length;
  std::optional<Point3> best;
  const auto consider = [&](Vec2 local) {
    const Vec2 place = from_local(room, local);
    const Point3 feet{place, sim.world().surface_at(place, car.y, step)};
    const Point3 middle{car.position, car.y + step};
    if ((!best || distance(place, wish) < distance(best->at, wish)) &&
        std::abs(feet.y - car.y) <= step && sim.check(species, feet) == Refusal::none &&
        sim.world().walls.trace_movement(middle, feet.raised(step)) >= 1.0F) {
      best = feet;
    }
  };
  for (const float ahead : {along, 0.0F, 0.6F * behind, -0.6F * behind}) {
    consider({-room.half_width, ahead});
    consider({room.half_width, ahead});
  }
  consider({0.0F, behind});
  if (car.velocity == Vec2{}) {
    consider({0.0F, -behind});
  }
  return best;
}

void take_seat(Character& body, Vehicle& car, std::uint8_t seat) {
  body.foot.reset();
  body.vehicle = car.id;
  body.seat = seat;
  car.driver = seat == 0 ? body.id : car.driver;
}

void leave_seat(Sim& sim, Character& body) {
  if (body.is_driving()) {
    sim.vehicle(body.vehicle)->driver = EntityId::none;
  }
  body.vehicle = EntityId::none;
  body.seat = 0;
}

}  // namespace lockstep
