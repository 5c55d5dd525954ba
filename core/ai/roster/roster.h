#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/ai/roster/orders.h"
#include "core/ai/toolkit/tick_context.h"
#include "core/sim/sim.h"

namespace lockstep {

struct RosterTuning {
  Tunable<float> respawn{5.0F, 0.1F, 600.0F};  ///< s that a player lies dead
  LOCKSTEP_FIELDS(respawn)
};

struct Player {
  std::uint8_t number = 0;
  EntityId body{};
  Placement start;
  Input input;  ///< held until the player sends another
  LOCKSTEP_FIELDS(number, body, start, input)
};

/// The director of the players: who is in the game, in which body, pressing what.
class Roster {
 public:
  Roster(const Sim& sim, const RosterTuning& tuning) : sim_(sim), tuning_(tuning) {}

  /// Null for a number that nobody has.
  [[nodiscard]] const Player* find(std::uint8_t number) const;

  /// What the camera follows: the vehicle that a player sits in, or else its body.
  [[nodiscard]] EntityId focus_of(const Player& player) const;

  // Each returns why it refuses, or no name at all.
  Name execute(const Join& order, const TickContext& context);
  Name execute(const Leave& order, const TickContext& context) const;
  Name execute(const Teleport& order, const TickContext& context) const;
  Name execute(const MakeInvincible& order, const TickContext& context) const;
  Name execute(const SetMaxHealth& order, const TickContext& context) const;
  Name execute(const GiveWeapon& order, const TickContext& context) const;

  void press(std::uint8_t number, const Input& input);

  /// Appends each player's body, and where each is.
  void list(std::vector<PlayerBody>& bodies, std::vector<Vec2>& places) const;

  /// Passes the inputs on, and brings the dead back.
  void decide(const TickContext& context) const;

  /// Puts every player back at its start, healed, in the vehicle that it drives.
  void send_to_start(CommandQueue& commands) const;

  /// After the step: forgets the players whose bodies are gone.
  void settle();

  /// Throws `Error` unless restored state fits the simulation's.
  void check_restored() const;

  [[nodiscard]] std::optional<EntityLabel> describe(EntityId body) const;
  void read_out(std::vector<HudCounter>& hud_counters) const;

  std::vector<Player> players;

 private:
  /// Null until the player's body is there.
  [[nodiscard]] const Character* body_of(std::uint8_t number) const;

  const Sim& sim_;
  const RosterTuning& tuning_;
};

}  // namespace lockstep
