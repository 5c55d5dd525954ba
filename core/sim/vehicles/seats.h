#pragma once

// The positions of a vehicle's seats and doors, and who occupies them.

#include "core/sim/sim.h"

namespace lockstep {

/// Returns the position of a seat. Seats are in rows of two from the front, with even ones on the
/// driver's side.
Vec2 seat_position(const Sim& sim, const Vehicle& car, std::uint8_t seat);

/// Returns where a character stands to get into that seat.
Vec2 door_position(const Sim& sim, const Vehicle& car, std::uint8_t seat);

/// Returns the characters seated in `car`. It scans all characters, so do not call it for every
/// vehicle every tick.
InlineVector<EntityId, max_seats> occupants_of(const Sim& sim, const Vehicle& car);

/// Returns the first empty seat from `first` on.
std::optional<std::uint8_t> free_seat(const Sim& sim, const Vehicle& car, std::uint8_t first);

/// Returns the standing point around a vehicle that is nearest to `wish`, and never in the
/// vehicle's path.
std::optional<Point3> free_place_beside(const Sim& sim, const Vehicle& car, Species species,
                                        Vec2 wish);

void take_seat(Character& body, Vehicle& car, std::uint8_t seat);

/// Unseats a character, if it is seated. The caller must then place it, or it counts as indoors.
void leave_seat(Sim& sim, Character& body);

}  // namespace lockstep
