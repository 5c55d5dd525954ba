#pragma once

// The rules of tag: the players gather the lanterns before the bots take their lives.

#include "core/ai/bots/bot.h"
#include "core/ai/bots/commands.h"
#include "core/ai/toolkit/tick_context.h"

namespace lockstep::bots {

struct TagRound {
  Tick begins = 0;
  std::uint8_t lives = 0;
  std::vector<EntityId> lanterns;  ///< the props that are still to be collected
  Tick safe_until = 0;
  std::optional<Tick> best;  ///< the duration of the fastest round won
  LOCKSTEP_FIELDS(begins, lives, lanterns, safe_until, best)

  [[nodiscard]] bool is_over() const { return lives == 0 || lanterns.empty(); }
};

/// Spawns the lanterns, and starts the countdown.
void begin_round(TagRound& round, const TagSetup& setup, const TagTuning& tuning, const Sim& sim,
                 const TickContext& tick);

/// Puts the players on the level's spawn points, in turn.
void move_players_to_start(const Sim& sim, const TickContext& tick);

/// Runs one tick of a round after its countdown: collects lanterns, applies tags, and reports the
/// end.
void update_round(TagRound& round, std::span<Bot> bots, const TagTuning& tuning, const Sim& sim,
                  const TickContext& tick);

void add_round_counters(const TagRound& round, Tick now, std::vector<HudCounter>& counters);

}  // namespace lockstep::bots
