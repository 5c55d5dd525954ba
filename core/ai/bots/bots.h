#pragma once

#include <optional>
#include <vector>

#include "core/ai/bots/tag.h"

namespace lockstep {

struct BotsState {
  Random random;
  std::vector<Bot> bots;  ///< in the order of their ids
  NoiseHistory noises;
  Tick still_until = 0;
  std::optional<TagRound> round;
  LOCKSTEP_FIELDS(random, bots, noises, still_until, round)
};

struct BotTunings {
  const BotTuning& bots;
  const AvoidTuning& avoidance;
  const NoiseTuning& noises;
  const TagTuning& tag;
};

/// The director of the bots, of the seats that they fill, and of a game of tag against them.
class Bots {
 public:
  /// Throws `FieldError` for a seat whose bot has nowhere to start.
  Bots(const NavContext& nav, const std::optional<SeatsSetup>& seats,
       const std::optional<TagSetup>& tag, const BotTunings& tuning, std::uint64_t seed);

  // Each returns why it refuses, or no name at all.
  Name execute(const SpawnBot& order, const TickContext& context);
  Name execute(const SetBot& order, const TickContext& context);
  Name execute(const BackOff& order, const TickContext& context);
  Name execute(const HoldBots& order, const TickContext& context);
  Name execute(const PostNoise& order, const TickContext& context);

  void decide(const TickContext& context);

  /// After the step: forgets what is gone.
  void settle();

  /// Throws `Error` for restored state that cannot be.
  void check_restored() const;

  [[nodiscard]] std::optional<EntityLabel> describe(EntityId body) const;
  void read_out(std::vector<HudCounter>& hud_counters) const;

  std::optional<BotsState> state;  ///< empty in a run without bots

 private:
  BotsState& ensure_state();
  [[nodiscard]] BotProfile profile_of(const Bot& bot) const;
  void play_tag(const TickContext& context);
  void take_stock(const TickContext& context);
  void run(Bot& bot, const TickContext& context);

  // muster.cpp
  /// `rank` picks among the guards' spawn points.
  [[nodiscard]] std::optional<Placement> start_of(const SpawnBot& order, std::size_t rank) const;
  [[nodiscard]] SpawnBot order_for_seat(std::size_t seat) const;
  void check_seats() const;
  Bot& enlist(const SpawnBot& order, const Placement& place, const TickContext& context);
  void fill_seats(const TickContext& context);
  /// Puts it at its start with a fresh mind, and healed, as soon as there is room.
  void send_home(Bot& bot, const TickContext& context) const;

  const NavContext& nav_;
  const std::optional<SeatsSetup>& seats_;
  const std::optional<TagSetup>& tag_;
  BotTunings tuning_;
  std::uint64_t seed_;
  std::vector<BotQuarry> quarry_;  ///< scratch of one tick
};

}  // namespace lockstep
