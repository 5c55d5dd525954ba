#pragma once

// Choosing a cover point, and keeping it to oneself.

#include "core/ai/alife/context.h"
#include "core/ai/alife/playbook.h"

namespace lockstep::alife {

std::vector<CoverEvaluator> standard_evaluators();

struct CoverChoice {
  std::uint32_t point = 0;  ///< of the level's
  Name evaluator;
};

/// The free point that scores best, of those that shelter from its threat.
std::optional<CoverChoice> find_cover(const FighterContext& context);

[[nodiscard]] bool protects_from(const CoverPoint& point, Vec2 threat);

/// Takes a free point, or renews the lock on its own.
void lock_cover(const FighterContext& context, std::uint32_t point);
[[nodiscard]] bool holds_lock(const FighterContext& context);
void unlock_cover(const FighterContext& context);
void expire_locks(const AlifeContext& shared);

/// One to three places to fire from: over the point itself, and a step to either side. How many
/// there are goes by the point's number alone.
InlineVector<Vec2, 3> firing_positions(const FighterContext& context, std::uint32_t point);

}  // namespace lockstep::alife
