#pragma once

// The rules of tag: the players gather the lanterns before the bots take their lives.

#include "core/ai/bots/bot.h"
#include "core/ai/bots/orders.h"
#include "core/ai/toolkit/tick_context.h"

namespace lockstep {

struct TagRound {
  Tick begins = 0;
  std::uint8_t lives = 0;
  std::vector<EntityId> lanterns;  ///< that are left, each a piece
  Tick safe_until = 0;
  std::optional<Tick> best;  ///< the quickest round that was won
  LOCKSTEP_FIELDS(begins, lives, lanterns, safe_until, best)

  [[nodiscard]] bool is_over() const { return lives == 0 || lanterns.empty(); }
};

/// Puts out the lanterns, and starts the countdown.
void begin_round(TagRound& round, const TagSetup& setup, const TagTuning& tuning, const Sim& sim,
                 const TickContext& context);

/// Puts the players on the level's spawn points, in turn.
void line_up_players(const Sim& sim, const TickContext& context);

/// One tick of a round that has begun: lanterns, tags, and how it ends.
void referee(TagRound& round, std::span<Bot> bots, const TagTuning& tuning, const Sim& sim,
             const TickContext& context);

void read_out_round(const TagRound& round, Tick now, std::vector<HudCounter>& hud_counters);

}  // namespace lockstep
