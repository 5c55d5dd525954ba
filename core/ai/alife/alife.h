#pragma once

#include "core/ai/alife/mind.h"
#include "core/ai/alife/playbook.h"

namespace lockstep {

/// The director of soldiers and monsters, their squads, and the locks on cover.
class Alife {
 public:
  Alife(const NavContext& nav, const AlifeTuning& tuning, Playbook playbook,
        std::span<const FactionKeys> factions, std::uint64_t seed);

  // Each returns why it refuses, or no name at all.
  Name execute(const SpawnSoldier& order, const TickContext& context);
  Name execute(const SpawnMonster& order, const TickContext& context);
  Name execute(const ForceState& order, const TickContext& context);

  void decide(const TickContext& context);

  /// After the step: forgets what is gone.
  void settle();

  /// Throws `Error` for restored state that cannot be.
  void check_restored() const;

  [[nodiscard]] std::optional<EntityLabel> describe(EntityId body) const;
  void read_out(std::vector<HudCounter>& hud_counters) const;

  std::optional<AlifeState> state;  ///< empty while there is no fighter

 private:
  // recruits.cpp
  template <class Order>
  Name refusal_of(const Order& order) const;
  template <class Order>
  Fighter& enlist(const Order& order, std::optional<Breed> breed, const TickContext& context);

  [[nodiscard]] bool is_valid(const Fighter& fighter) const;

  const NavContext& nav_;
  const AlifeTuning& tuning_;
  Playbook playbook_;
  Factions factions_;
  std::uint64_t seed_;
  std::vector<Disc> zones_;
  std::vector<Disc> elite_zones_;
  AStar astar_;
};

}  // namespace lockstep
