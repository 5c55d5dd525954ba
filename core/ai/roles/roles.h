#pragma once

#include <optional>
#include <vector>

#include "core/ai/roles/on_foot.h"
#include "core/ai/roles/orders.h"
#include "core/ai/roles/racer.h"
#include "core/ai/toolkit/schedule/game_clock.h"
#include "core/ai/traffic/traffic.h"

namespace lockstep {

/// Each list is in the order of its ids.
struct RolesState {
  std::vector<Racer> racers;
  std::vector<Target> targets;
  std::vector<Vip> vips;
  LOCKSTEP_FIELDS(racers, targets, vips)
};

/// The director of the NPCs that have a role. A driver is the traffic's, with an errand.
class Roles {
 public:
  Roles(const NavContext& nav, const GameClock& clock, Traffic& traffic, const RoleTuning& tuning,
        const RoutineTuning& rounds)
      : nav_(nav), clock_(clock), traffic_(traffic), tuning_(tuning), rounds_(rounds) {}

  /// Returns why it refuses, or no name at all.
  Name execute(const SpawnActor& order, const TickContext& context);

  void decide(const TickContext& context, std::span<const Vec2> guards_on_alert);

  /// After the step: forgets those whose bodies are gone. A racer out of its car is the traffic's.
  void settle();

  /// Throws `Error` for restored state that cannot be.
  void check_restored() const;

  [[nodiscard]] std::optional<EntityLabel> describe(EntityId body) const;
  void read_out(std::vector<HudCounter>& hud_counters) const;

  std::optional<RolesState> state;  ///< empty until there is one

 private:
  const NavContext& nav_;
  const GameClock& clock_;
  Traffic& traffic_;
  const RoleTuning& tuning_;
  const RoutineTuning& rounds_;
};

}  // namespace lockstep
