#pragma once

// The bots: opponents on foot, with a player's body and inputs.

#include <optional>
#include <vector>

#include "core/ai/bots/tag.h"
#include "core/ai/toolkit/director.h"

namespace lockstep::bots {

struct BotsState {
  Random random;
  std::vector<Bot> bots;  ///< in the order of their ids
  NoiseHistory noises;
  Tick still_until = 0;
  std::optional<TagRound> round;
  LOCKSTEP_FIELDS(random, bots, noises, still_until, round)
};

/// The director of the bots. It also fills empty player seats with bots, and runs the game of tag.
class BotDirector final : public Director {
 public:
  static constexpr std::string_view system_name = "bots";
  using Setup = bots::Setup;
  using Tuning = bots::Tuning;
  using Commands = TypeList<SpawnBot, SetBot, BackOff, HoldBots, PostNoise>;

  static void for_each_section(auto& self, auto&& visit) { visit("ai.bots", self.state); }
  static void check_setup(const Setup& setup);
  static void add_names(ObservedNames& names, const Setup& setup);

  BotDirector(const DirectorServices& services, const Setup& setup, const Tuning& tuning);

  Name execute(const SpawnBot& command, const TickContext& tick);
  Name execute(const SetBot& command, const TickContext& tick);
  Name execute(const BackOff& command, const TickContext& tick);
  Name execute(const HoldBots& command, const TickContext& tick);
  Name execute(const PostNoise& command, const TickContext& tick);

  void decide(const TickContext& tick) override;
  void check_restored() override;
  [[nodiscard]] std::optional<EntityLabel> describe(EntityId body) const override;
  void add_counters(std::vector<HudCounter>& counters) const override;
  [[nodiscard]] bool shows_clock() const override {
    return state && std::ranges::any_of(state->bots, &Bot::is_on_schedule);
  }

  std::optional<BotsState> state;  ///< empty in a run without bots

 private:
  BotsState& ensure_state();
  [[nodiscard]] BotProfile profile_of(const Bot& bot) const;
  void play_tag(const TickContext& tick);
  void gather_stimuli(const TickContext& tick);
  void run(Bot& bot, const TickContext& tick);

  // spawning.cpp
  /// Returns where a bot starts. `rank` picks among the guard spawn points.
  [[nodiscard]] std::optional<Placement> start_of(const SpawnBot& command, std::size_t rank) const;
  [[nodiscard]] SpawnBot command_for_seat(std::size_t seat) const;
  void check_seats() const;
  Bot& spawn_bot(const SpawnBot& command, const Placement& place, const TickContext& tick);
  void fill_seats(const TickContext& tick);
  /// Puts a bot back at its start, healed and with a fresh brain, if there is room there.
  void respawn(Bot& bot, const TickContext& tick) const;

  const NavContext& nav_;
  const GameClock& clock_;
  const std::optional<SeatsSetup>& seats_;
  const std::optional<TagSetup>& tag_;
  const Tuning& tuning_;
  const SharedTuning& shared_tuning_;
  std::uint64_t seed_;
  std::vector<BotTarget> targets_;  ///< rebuilt every tick
};

}  // namespace lockstep::bots
