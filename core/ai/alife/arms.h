#pragma once

// What a soldier carries, and how a fighter uses it.

#include "core/ai/alife/mind.h"

namespace lockstep {

std::vector<ItemStack> loadout_of(std::uint8_t rank, Item preferred, const CombatTuning& tuning);

/// The gun with rounds that suits that distance best, or the fists.
Item best_gun(const Mind& mind, float distance);

inline bool has_ammunition(const Mind& mind) { return best_gun(mind, 0.0F) != Item::fists; }

[[nodiscard]] bool is_comrade_in_line(const Mind& mind, const Input& aimed, float reach);

/// `input`, aimed at its enemy. It fires when it sees the enemy in reach, with nobody of its own
/// faction in the way.
Input attacking(const Mind& mind, Input input = {});

/// It stands still and uses a medkit on itself.
Input healing(const Mind& mind);

}  // namespace lockstep
