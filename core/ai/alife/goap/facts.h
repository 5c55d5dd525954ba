#pragma once

// The world state of goal-oriented action planning: a set of boolean facts.

#include <initializer_list>

#include "core/base/fields.h"
#include "core/base/ids.h"

namespace lockstep::alife {

/// No standard goal or action uses `position_held`; a game's own may.
LOCKSTEP_ENUM(Fact, alive, critically_wounded, has_weapon, has_ammo, in_cover, see_enemy,
              enemy_present, enemy_in_range, danger, danger_grenade, enemy_wounded, anomaly_near,
              enemy_see_me, ready_to_kill, position_held, looked_out, at_target)

/// The facts that are true.
class Facts {
 public:
  constexpr Facts() = default;
  constexpr explicit Facts(std::uint32_t bits) : bits_(bits) {}
  constexpr Facts(std::initializer_list<Fact> facts) {
    for (const Fact fact : facts) {
      set(fact, true);
    }
  }

  constexpr void set(Fact fact, bool holds) {
    bits_ = holds ? bits_ | bit_of(fact) : bits_ & ~bit_of(fact);
  }
  [[nodiscard]] constexpr bool has(Fact fact) const { return (bits_ & bit_of(fact)) != 0; }
  [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }

 private:
  static constexpr std::uint32_t bit_of(Fact fact) { return 1U << index_of(fact); }

  std::uint32_t bits_ = 0;
};

/// Facts that must be true, and facts that must be false. The rest do not matter.
struct FactPattern {
  Facts yes{};
  Facts no{};

  [[nodiscard]] constexpr bool is_met_by(Facts facts) const {
    return (facts.bits() & yes.bits()) == yes.bits() && (facts.bits() & no.bits()) == 0;
  }
  [[nodiscard]] constexpr Facts applied_to(Facts facts) const {
    return Facts((facts.bits() | yes.bits()) & ~no.bits());
  }
};

}  // namespace lockstep::alife
