#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/sim/sim.h"

namespace lockstep {

struct Player {
  std::uint8_t number = 0;
  EntityId body{};
  EntityId vehicle{};
  Input input;  ///< held until the player sends another
  LOCKSTEP_FIELDS(number, body, vehicle, input)
};

/// The director of the players: who is in the game, in which body, pressing what.
class Roster {
 public:
  explicit Roster(const Sim& sim) : sim_(sim) {}

  /// Null for a number that nobody has.
  [[nodiscard]] Player* find(std::uint8_t number);
  [[nodiscard]] bool drives(EntityId vehicle) const;

  /// The free place on a lane nearest the middle of the level; the origin when it has no roads.
  [[nodiscard]] Placement starting_place(VehicleClass type, const CommandQueue& queued) const;

  void join(std::uint8_t number, VehicleClass type, const Placement& place, CommandQueue& commands);

  /// Appends each player's input, and where each is.
  void report(std::vector<BodyInput>& inputs, std::vector<Vec2>& places) const;

  /// After the step: forgets the players whose vehicles are gone.
  void settle();

  std::vector<Player> players;

 private:
  const Sim& sim_;
};

}  // namespace lockstep
