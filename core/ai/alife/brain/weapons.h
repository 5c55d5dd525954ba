#pragma once

// What a soldier carries, and how a fighter uses it.

#include "core/ai/alife/context.h"

namespace lockstep::alife {

std::vector<ItemStack> loadout_of(std::uint8_t rank, Item preferred, const CombatTuning& tuning);

/// The gun with rounds that suits that distance best, or the fists.
Item best_gun(const FighterContext& context, float distance);

inline bool has_ammunition(const FighterContext& context) {
  return best_gun(context, 0.0F) != Item::fists;
}

[[nodiscard]] bool is_ally_in_line(const FighterContext& context, const Input& aimed, float reach);

/// `input`, aimed at its enemy. It fires when it sees the enemy in reach, with nobody of its own
/// faction in the way.
Input attack_input(const FighterContext& context, Input input = {});

/// It stands still and uses a medkit on itself.
Input heal_input(const FighterContext& context);

}  // namespace lockstep::alife
