#pragma once

// The roster of players, through which their inputs reach the simulation.

#include <cstdint>
#include <optional>
#include <vector>

#include "core/ai/roster/commands.h"
#include "core/ai/toolkit/director.h"
#include "core/ai/toolkit/tick_context.h"
#include "core/sim/sim.h"

namespace lockstep::roster {

struct RosterTuning {
  Tunable<float> respawn{5.0F, 0.1F, 600.0F, "s", "Time that a player lies dead before respawning"};
  LOCKSTEP_FIELDS(respawn)
};

struct Player {
  std::uint8_t number = 0;
  EntityId body{};
  Placement start;
  Input input;  ///< held until the player sends another
  LOCKSTEP_FIELDS(number, body, start, input)
};

struct Tuning {
  RosterTuning players;
  LOCKSTEP_FIELDS(players)
};

/// The director of the players: who is in the game, in which body, and with what input.
class Roster final : public Director {
 public:
  static constexpr std::string_view system_name = "roster";
  using Setup = roster::Setup;
  using Tuning = roster::Tuning;
  using Commands = TypeList<Join, Leave, Teleport, MakeInvincible, SetMaxHealth, GiveWeapon>;

  static void for_each_section(auto& self, auto&& visit) { visit("ai.roster", self.players); }
  static void check_setup(const Setup& setup);
  static void add_names(ObservedNames& names, const Setup& setup);

  Roster(const DirectorServices& services, const Setup& setup, const Tuning& tuning);

  Name execute(const Join& command, const TickContext& tick);
  Name execute(const Leave& command, const TickContext& tick) const;
  Name execute(const Teleport& command, const TickContext& tick) const;
  Name execute(const MakeInvincible& command, const TickContext& tick) const;
  Name execute(const SetMaxHealth& command, const TickContext& tick) const;
  Name execute(const GiveWeapon& command, const TickContext& tick) const;

  void decide(const TickContext& tick) override;
  void post_step() override;
  void check_restored() override;
  [[nodiscard]] std::optional<EntityLabel> describe(EntityId body) const override;
  void add_counters(std::vector<HudCounter>& counters) const override;

  /// Returns the player with that number, or null.
  [[nodiscard]] const Player* find(std::uint8_t number) const;

  /// Returns what the camera follows: the vehicle that the player sits in, or else its body.
  [[nodiscard]] EntityId focus_of(const Player& player) const;

  void set_input(std::uint8_t number, const Input& input);

  /// Appends the body and the position of each player who is not indoors.
  void list_players(std::vector<PlayerBody>& bodies, std::vector<Vec2>& places) const;

  /// Puts every player back at its start, healed, with the vehicle that it drives.
  void reset_players(CommandQueue& commands) const;

  std::vector<Player> players;  ///< in the order that they joined

 private:
  /// Returns null until the player's body has been spawned.
  [[nodiscard]] const Character* body_of(std::uint8_t number) const;

  const Sim& sim_;
  const RosterTuning& tuning_;
};

}  // namespace lockstep::roster
