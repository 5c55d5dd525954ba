#pragma once

// Chooses cover points, and locks them so that each has one user.

#include "core/ai/alife/context.h"
#include "core/ai/alife/playbook.h"
#include "core/ai/toolkit/combat/derived_cover.h"

namespace lockstep::alife {

std::vector<CoverEvaluator> standard_evaluators();

struct CoverChoice {
  CoverUse use;
  Name evaluator;
};

/// Returns the best-scoring free point that protects from the fighter's threat: one of the level's
/// own, or else one derived from the walls and the parked vehicles.
std::optional<CoverChoice> find_cover(const FighterContext& context);

/// Returns a finder of derived cover from the fighter's threat.
CoverFinder cover_finder(const FighterContext& context);

/// Returns whether cover still protects from the fighter's threat. An authored point is trusted
/// for as long as it faces the threat.
[[nodiscard]] bool is_protected(const FighterContext& context, const CoverUse& use);

/// Returns the value of an event about a point: its number in the level from 1, or 0 if derived.
inline float cover_number(std::optional<std::uint32_t> point) {
  return point ? static_cast<float>(*point + 1) : 0.0F;
}

/// Locks a free point, or renews the fighter's lock on its own.
void lock_cover(const FighterContext& context, const CoverUse& use);
[[nodiscard]] bool holds_lock(const FighterContext& context);
void unlock_cover(const FighterContext& context);
void expire_locks(const AlifeContext& shared);

/// Returns one to three places to fire from at an authored point: the point itself, and a step to
/// either side. Their number depends only on the point's index.
InlineVector<Vec2, 3> firing_positions(const FighterContext& context, std::uint32_t point);

}  // namespace lockstep::alife
