#pragma once

// Where the seats and the doors of a vehicle are, and who sits in them.

#include "core/sim/sim.h"

namespace lockstep {

/// Where a seat is. Even seats are on the driver's side, in rows of two from the front.
Vec2 seat_position(const Sim& sim, const Vehicle& car, std::uint8_t seat);

/// Where someone stands to get into that seat.
Vec2 door_position(const Sim& sim, const Vehicle& car, std::uint8_t seat);

/// Those who sit in `car`. It looks at every character, so it is not for every vehicle and tick.
InlineVector<EntityId, max_seats> occupants_of(const Sim& sim, const Vehicle& car);

/// The first empty seat from `first` on.
std::optional<std::uint8_t> free_seat(const Sim& sim, const Vehicle& car, std::uint8_t first);

/// The place nearest `wish` around a vehicle where a body can stand, never in its path.
std::optional<Point3> free_place_beside(const Sim& sim, const Vehicle& car, Species species,
                                        Vec2 wish);

void take_seat(Character& body, Vehicle& car, std::uint8_t seat);

/// Leaves the body nowhere. It does nothing to one that is not seated.
void leave_seat(Sim& sim, Character& body);

}  // namespace lockstep
