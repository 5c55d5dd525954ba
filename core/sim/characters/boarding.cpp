#include "core/sim/characters/boarding.h"

#include "core/sim/combat/damage.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep {
namespace {

constexpr float door_arrival_radius = 0.5F;  // m
constexpr float corner_clearance = 0.8F;     // m of clearance while going round a vehicle

bool is_slow_enough_to_board(const Sim& sim, const Vehicle& car) {
  return within(car.velocity, {}, sim.tuning().seats.crawl);
}

/// Places a seated character on foot beside its vehicle. Returns false if there is no room.
bool eject_beside_vehicle(Sim& sim, Character& body, Vec2 wish) {
  const Vehicle& car = *sim.vehicle(body.vehicle);
  const std::optional<Point3> feet = free_place_beside(sim, car, body.species, wish);
  if (feet) {
    leave_seat(sim, body);
    body.foot = CharacterMotion{feet->at, feet->y, car.heading};
  }
  return feet.has_value();
}

void get_out(Sim& sim, Character& body) {
  const SeatTuning& seats = sim.tuning().seats;
  const Vehicle& car = *sim.vehicle(body.vehicle);
  if (!within(car.velocity, {}, from_kmh(seats.bail_out)) ||
      !eject_beside_vehicle(sim, body, door_position(sim, car, body.seat))) {
    return;
  }
  sim.emit({is_slow_enough_to_board(sim, car) ? SimEventType::got_out : SimEventType::bailed_out,
            body.id, body.foot->position, car.id, length(car.velocity)});
  if (!is_slow_enough_to_board(sim, car)) {
    body.foot->velocity = car.velocity * sim.tuning().harm.carried;
    knock_down(sim, body, {.cause = Cause::fall}, to_ticks(seats.roll));
  }
  sim.index_on_foot();
}

/// Returns the next waypoint from `from` round a vehicle to one of its doors.
Vec2 waypoint_to_door(const Box& car, Vec2 from, Vec2 door) {
  const Vec2 here = to_local(car, from);
  const Vec2 there = to_local(car, door);
  if (here.x * sign(there.x) > car.half_width) {
    return door;
  }
  const float end = sign(here.z + there.z) * (car.half_length + corner_clearance);
  const bool past_the_end = std::abs(here.z) > car.half_length + 0.5F * corner_clearance;
  return from_local(car, past_the_end ? Vec2{sign(there.x) * (car.half_width + corner_clearance),
                                             sign(here.z) * std::abs(end)}
                                      : Vec2{here.x, end});
}

/// Throws the driver out of its door, and puts the passengers out on the far side.
void carjack(Sim& sim, const Character& thief, const Vehicle& car) {
  const EntityId driver = car.driver;
  const Vec2 behind_the_door = door_position(sim, car, 0) - car.forward;
  if (!eject_beside_vehicle(sim, *sim.character(driver), behind_the_door)) {
    return;
  }
  sim.emit({SimEventType::carjack, thief.id, car.position, car.id});
  sim.emit({SimEventType::put_out, driver, car.position, thief.id});
  knock_down(sim, *sim.character(driver), {0.0F, Cause::carjack, thief.id});
  for (const EntityId id : occupants_of(sim, car)) {
    Character& rider = *sim.character(id);
    if (eject_beside_vehicle(sim, rider, door_position(sim, car, rider.seat | 1U))) {
      sim.emit({SimEventType::put_out, id, car.position, thief.id});
    }
  }
}

void step_door(Sim& sim, Character& body, Vehicle& car) {
  const SeatTuning& seats = sim.tuning().seats;
  Boarding& boarding = *body.foot->boarding;
  if (++boarding.at_door < to_ticks(car.locked ? seats.pick : seats.door)) {
    return;
  }
  boarding.at_door = 0;
  if (std::exchange(car.locked, false)) {
    sim.emit({SimEventType::lock_picked, body.id, car.position, car.id});
  } else if (boarding.seat == 0 && car.driver != EntityId::none) {
    carjack(sim, body, car);
  } else if (free_seat(sim, car, boarding.seat) == boarding.seat) {
    const std::uint8_t seat = boarding.seat;
    take_seat(body, car, seat);
    sim.emit({SimEventType::got_in, body.id, car.position, car.id, static_cast<float>(seat)});
  } else {
    body.foot->boarding.reset();
  }
}

void board(Sim& sim, Character& body, Input& input) {
  CharacterMotion& foot = *body.foot;
  Vehicle* car = sim.vehicle(foot.boarding->vehicle);
  const bool still_asks = input.action == Action::get_in || input.action == Action::ride;
  if (car == nullptr || !is_slow_enough_to_board(sim, *car) ||
      (!still_asks && stick_of(input) != Vec2{})) {
    foot.boarding.reset();
    return;
  }
  const Vec2 door = door_position(sim, *car, foot.boarding->seat);
  // If the door is blocked, the character gets in from whichever side it stands at.
  const bool gives_up = foot.boarding->walked > to_ticks(sim.tuning().seats.patience);
  if (gives_up && !within(closest_point(sim.box_of(*car), foot.position), foot.position,
                          2.0F * corner_clearance)) {
    foot.boarding.reset();
    return;
  }
  if (gives_up || within(foot.position, door, door_arrival_radius)) {
    input = {};
    step_door(sim, body, *car);
    return;
  }
  ++foot.boarding->walked;
  const Vec2 way =
      normalized(waypoint_to_door(sim.box_of(*car), foot.position, door) - foot.position);
  // Half running speed, from which it can still stop at the door.
  input = {.throttle = to_axis(0.5F * way.z), .steer = to_axis(0.5F * way.x), .run = true};
}

}  // namespace

std::optional<Boarding> find_seat_to_board(const Sim& sim, const CharacterMotion& foot,
                                           bool as_passenger) {
  std::optional<Boarding> nearest;
  float best_distance = sim.tuning().seats.reach;
  sim.vehicles_near(bounds_around(foot.position, best_distance), [&](const Vehicle& car) {
    // Of two vehicles at about the same distance, prefer the one that the character faces.
    const Vec2 to_car = closest_point(sim.box_of(car), foot.position) - foot.position;
    const bool is_behind = dot(to_car, direction_of(foot.heading)) < 0.0F;
    const float away = length(to_car) < corner_clearance && is_behind
                           ? corner_clearance + length(to_car)
                           : length(to_car);
    if (away > best_distance || !is_slow_enough_to_board(sim, car) || car.flipped > 0 ||
        std::abs(car.y - foot.y) >= sim.tuning().damage.roof) {
      return;
    }
    const std::optional<std::uint8_t> seat =
        as_passenger ? free_seat(sim, car, 1) : std::optional<std::uint8_t>(0);
    if (seat) {
      best_distance = away;
      nearest = Boarding{car.id, *seat};
    }
  });
  return nearest;
}

void handle_seat_action(Sim& sim, Character& body, Action action) {
  if (action == Action::get_out && body.is_seated()) {
    get_out(sim, body);
  } else if ((action == Action::get_in || action == Action::ride) && body.foot &&
             !body.foot->boarding && !body.foot->transit && body.species == Species::person) {
    body.foot->boarding = find_seat_to_board(sim, *body.foot, action == Action::ride);
  }
}

void step_boarding(Sim& sim, std::span<Input> inputs) {
  bool any = false;
  for (const std::uint32_t index : sim.on_foot_indices()) {
    Character& body = sim.state().characters[index];
    if (body.foot->boarding) {
      any = true;
      board(sim, body, inputs[index]);
    }
  }
  if (any) {
    sim.index_on_foot();
  }
}

}  // namespace lockstep
