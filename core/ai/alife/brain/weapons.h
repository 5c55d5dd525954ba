#pragma once

// A soldier's loadout, and how a fighter attacks and heals.

#include "core/ai/alife/context.h"

namespace lockstep::alife {

std::vector<ItemStack> loadout_of(std::uint8_t rank, Item preferred, const CombatTuning& tuning);

/// Returns the loaded gun that best suits the distance, or the fists.
Item best_gun(const FighterContext& context, float distance);

inline bool has_ammunition(const FighterContext& context) {
  return best_gun(context, 0.0F) != Item::fists;
}

/// Returns whether its enemy is in sight, and in reach of its best weapon.
[[nodiscard]] bool can_hit_enemy(const FighterContext& context);

[[nodiscard]] bool is_ally_in_line(const FighterContext& context, const Input& aimed, float reach);

/// Returns `input`, aimed at the enemy. It fires if the enemy is seen and in reach, and nobody of
/// the fighter's faction is in the line.
Input attack_input(const FighterContext& context, Input input = {});

/// Returns the input to stand still and use a medkit on itself.
Input heal_input(const FighterContext& context);

}  // namespace lockstep::alife
