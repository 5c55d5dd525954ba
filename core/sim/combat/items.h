#pragma once

// Weapons and other items: their kinds, the inventory, and their specs.

#include <algorithm>
#include <optional>

#include "core/base/fields.h"
#include "core/base/inline_vector.h"
#include "core/base/tunable.h"

namespace lockstep {

/// What an inventory slot holds. An empty slot means `fists`.
LOCKSTEP_ENUM(Item, fists, pistol, rifle, shotgun, sniper, dart_gun, grenade, medkit)

constexpr bool is_firearm(Item item) { return item > Item::fists && item < Item::dart_gun; }

/// A weapon and its ammunition.
struct ItemStack {
  Item item = Item::fists;
  std::uint16_t rounds = 0;
  LOCKSTEP_FIELDS(item, rounds)
};

using Inventory = InlineVector<ItemStack, 6>;

/// Returns the slot that holds `item` with at least one round.
inline std::optional<std::uint8_t> slot_with(const Inventory& pockets, Item item) {
  const ItemStack* found = std::find_if(pockets.begin(), pockets.end(), [&](const ItemStack& each) {
    return each.item == item && each.rounds > 0;
  });
  return found != pockets.end() ? std::optional(static_cast<std::uint8_t>(found - pockets.begin()))
                                : std::nullopt;
}

/// A slot index that never holds anything. Selecting it selects the fists.
inline constexpr auto unarmed_slot = static_cast<std::uint8_t>(Inventory::max_size());

struct WeaponSpec {
  Tunable<float> damage;
  Tunable<float> rate;
  Tunable<float> reach;
  Tunable<std::int32_t> stack;
  LOCKSTEP_FIELDS(damage, rate, reach, stack)
};

constexpr WeaponSpec weapon_spec(float damage, float rate, float reach, std::int32_t stack) {
  return {
      {damage, 0.0F, 1000.0F, "hp", "Damage of one hit"},
      {rate, 0.05F, 60.0F, "1/s", "Rate of fire"},
      {reach, 0.5F, 500.0F, "m", "Range of the weapon, or blast radius of a grenade"},
      {stack, 0, 999, "count", "Rounds that one inventory slot holds"},
  };
}

/// A weapon without ammunition, and so without a `stack` to tune.
struct MeleeSpec {
  Tunable<float> damage;
  Tunable<float> rate;
  Tunable<float> reach;
  LOCKSTEP_FIELDS(damage, rate, reach)

  constexpr operator WeaponSpec() const { return {damage, rate, reach, {0}}; }
};

constexpr MeleeSpec without_stack(const WeaponSpec& spec) {
  return {spec.damage, spec.rate, spec.reach};
}

struct MedkitSpec {
  Tunable<float> heals{0.5F, 0.05F, 1.0F, "ratio",
                       "Fraction of full health that a medkit restores"};
  Tunable<float> seconds{3.0F, 0.1F, 30.0F, "s", "Time to use a medkit"};
  Tunable<std::int32_t> stack{2, 0, 999, "count", "Medkits that one inventory slot holds"};
  LOCKSTEP_FIELDS(heals, seconds, stack)

  constexpr operator WeaponSpec() const { return {{0.0F}, {1.0F}, {0.0F}, stack}; }
};

struct WeaponSpecs {
  MeleeSpec fists = without_stack(weapon_spec(10, 2, 1.2F, 0));
  WeaponSpec pistol = weapon_spec(15, 1.5F, 40, 36);
  WeaponSpec rifle = weapon_spec(25, 2, 80, 60);
  WeaponSpec shotgun = weapon_spec(40, 1, 15, 16);
  WeaponSpec sniper = weapon_spec(60, 0.5F, 150, 10);
  WeaponSpec dart_gun = weapon_spec(0, 1, 25, 6);
  WeaponSpec grenade = weapon_spec(80, 1, 6, 3);
  MedkitSpec medkit;
  LOCKSTEP_FIELDS(fists, pistol, rifle, shotgun, sniper, dart_gun, grenade, medkit)
};

}  // namespace lockstep
