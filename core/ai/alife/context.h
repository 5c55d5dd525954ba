#pragma once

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
  const Playbook& playbook;
  const Factions& factions;
  std::span<const Disc> zones;        ///< the level's no-go zones, each with its margin
  std::span<const Disc> elite_zones;  ///< the same, and wider round hazards
  std::span<const PlayerBody> players;
  AlifeState& state;
  AStar& astar;
  std::vector<AiEvent>& ai_events;
};

/// One fighter as it thinks: all that a state, a rule or an action is given. `body` is on foot.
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

  /// What its paths keep out of.
  [[nodiscard]] std::span<const Disc> zones() const {
    return self.agenda ? shared.elite_zones : shared.zones;
  }

  /// Whether it has been in its state for so long.
  [[nodiscard]] bool has_lasted(float seconds) const {
    return now() - self.stint.since >= to_ticks(seconds);
  }

  /// Begins a stay where it was going, unless it has. Returns whether that has lasted so long.
  [[nodiscard]] bool stay_for(float seconds) const {
    self.stint.arrived = self.stint.arrived.value_or(now());
    return now() - *self.stint.arrived >= to_ticks(seconds);
  }

  /// Whether it, or its squad, has had its enemy in sight lately.
  [[nodiscard]] bool is_engaged() const {
    return self.enemy && now() - self.enemy->when < to_ticks(tuning().senses.lost);
  }

  [[nodiscard]] bool is_under_fire() const {
    return self.shot_at && now() - *self.shot_at < to_ticks(tuning().senses.danger);
  }

  /// Null for a loner.
  [[nodiscard]] Squad* squad() const {
    return self.is.squad ? &shared.state.squads[*self.is.squad] : nullptr;
  }

  /// Only soldiers take orders.
  [[nodiscard]] bool is_ordered(SquadOrder order) const {
    return !self.is.breed && self.is.squad && squad()->order == order;
  }

  void report(Name type, Name detail, float value = 0.0F) const {
    shared.ai_events.push_back({type, self.id, {}, value, detail});
  }
};

}  // namespace lockstep::alife
