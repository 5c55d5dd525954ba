#pragma once

// Chooses cover points, and locks them so that each has one user.

#include "core/ai/alife/context.h"
#include "core/ai/alife/playbook.h"

namespace lockstep::alife {

std::vector<CoverEvaluator> standard_evaluators();

struct CoverChoice {
  std::uint32_t point = 0;  ///< index into the level's cover points
  Name evaluator;
};

/// Returns the best-scoring free point that protects from the fighter's threat.
std::optional<CoverChoice> find_cover(const FighterContext& context);

[[nodiscard]] bool protects_from(const CoverPoint& point, Vec2 threat);

/// Locks a free point, or renews the fighter's lock on its own.
void lock_cover(const FighterContext& context, std::uint32_t point);
[[nodiscard]] bool holds_lock(const FighterContext& context);
void unlock_cover(const FighterContext& context);
void expire_locks(const AlifeContext& shared);

/// Returns one to three places to fire from: the point itself, and a step to either side. Their
/// number depends only on the point's index.
InlineVector<Vec2, 3> firing_positions(const FighterContext& context, std::uint32_t point);

}  // namespace lockstep::alife
