#pragma once

// What the states, rules and actions of a fighter are given in each tick.

#include "core/ai/alife/factions.h"
#include "core/ai/alife/state.h"
#include "core/ai/alife/tuning.h"
#include "core/ai/toolkit/tick_context.h"

namespace lockstep::alife {

struct Playbook;

/// What all fighters share in a tick.
struct AlifeContext {
  const NavContext& nav;
  const AlifeTuning& tuning;
  const RoutineTuning& rounds;
  const Playbook& playbook;
  const Factions& factions;
  std::span<const Disc> zones;        ///< the level's no-go zones, each with its margin
  std::span<const Disc> elite_zones;  ///< the same, with a wider margin around hazards
  std::span<const PlayerBody> players;
  AlifeState& state;
  AStar& astar;
  std::vector<AiEvent>& ai_events;
};

/// One fighter, its body, which is on foot, and the shared context.
struct FighterContext {
  Fighter& self;
  const Character& body;
  const AlifeContext& shared;

  [[nodiscard]] const Sim& sim() const { return shared.nav.sim; }
  [[nodiscard]] const AlifeTuning& tuning() const { return shared.tuning; }
  [[nodiscard]] Tick now() const { return sim().tick(); }
  [[nodiscard]] Vec2 here() const { return body.foot->position; }
  [[nodiscard]] float health_share() const { return body.health / sim().max_health_of(body); }
  [[nodiscard]] bool is_panicked() const { return self.morale <= tuning().morale.panic; }
  [[nodiscard]] bool has_item(Item item) const { return slot_with(body.pockets, item).has_value(); }

  /// Returns the zones that its paths avoid.
  [[nodiscard]] std::span<const Disc> zones() const {
    return self.agenda ? shared.elite_zones : shared.zones;
  }

  /// Returns whether it has been in its state for `seconds`.
  [[nodiscard]] bool has_lasted(float seconds) const {
    return now() - self.stint.since >= to_ticks(seconds);
  }

  /// Notes its arrival, if it has not yet. Returns whether `seconds` have passed since.
  [[nodiscard]] bool stay_for(float seconds) const {
    self.stint.arrived = self.stint.arrived.value_or(now());
    return now() - *self.stint.arrived >= to_ticks(seconds);
  }

  /// Returns whether it, or its squad, has recently seen its enemy.
  [[nodiscard]] bool is_engaged() const {
    return self.enemy && now() - self.enemy->when < to_ticks(tuning().senses.lost);
  }

  [[nodiscard]] bool is_recent_danger(std::optional<Tick> shot_at) const {
    return shot_at && now() - *shot_at < to_ticks(tuning().senses.danger);
  }
  [[nodiscard]] bool is_under_fire() const { return is_recent_danger(self.shot_at); }

  /// Returns its squad, or null.
  [[nodiscard]] Squad* squad() const {
    return self.is.squad ? &shared.state.squads[*self.is.squad] : nullptr;
  }

  /// Returns whether its squad has that order. Monsters take no orders.
  [[nodiscard]] bool is_ordered(SquadOrder order) const {
    return !self.is.breed && self.is.squad && squad()->order == order;
  }

  void report(Name type, Name detail, float value = 0.0F) const {
    shared.ai_events.push_back({type, self.id, {}, value, detail});
  }
};

}  // namespace lockstep::alife
