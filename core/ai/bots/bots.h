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
  Bots(const Ways& ways, const std::optional<SeatsSetup>& seats, const std::optional<TagSetup>& tag,
       const BotTunings& tuning, std::uint64_t seed);

  // Each returns why it refuses, or no name at all.
  Name carry_out(const SpawnBot& order, const Turn& turn);
  Name carry_out(const SetBot& order, const Turn& turn);
  Name carry_out(const BackOff& order, const Turn& turn);
  Name carry_out(const HoldBots& order, const Turn& turn);
  Name carry_out(const PostNoise& order, const Turn& turn);

  void decide(const Turn& turn);

  /// After the step: forgets what is gone.
  void settle();

  /// Throws `Error` for restored state that cannot be.
  void check_restored() const;

  [[nodiscard]] std::optional<Label> describe(EntityId body) const;
  void read_out(std::vector<Readout>& readouts) const;

  std::optional<BotsState> state;  ///< empty in a run without bots

 private:
  BotsState& ensure_state();
  [[nodiscard]] BotProfile profile_of(const Bot& bot) const;
  void play_tag(const Turn& turn);
  void take_stock(const Turn& turn);
  void run(Bot& bot, const Turn& turn);

  // muster.cpp
  /// `rank` picks among the guards' spawn points.
  [[nodiscard]] std::optional<Placement> start_of(const SpawnBot& order, std::size_t rank) const;
  [[nodiscard]] SpawnBot order_for_seat(std::size_t seat) const;
  void check_seats() const;
  Bot& enlist(const SpawnBot& order, const Placement& place, const Turn& turn);
  void fill_seats(const Turn& turn);
  /// Puts it at its start with a fresh mind, and healed, as soon as there is room.
  void send_home(Bot& bot, const Turn& turn) const;

  const Ways& ways_;
  const std::optional<SeatsSetup>& seats_;
  const std::optional<TagSetup>& tag_;
  BotTunings tuning_;
  std::uint64_t seed_;
  std::vector<BotQuarry> quarry_;  ///< scratch of one tick
};

}  // namespace lockstep
