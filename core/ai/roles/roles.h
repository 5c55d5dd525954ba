#pragma once

// The actors: mission NPCs that have a role.

#include <optional>
#include <vector>

#include "core/ai/roles/commands.h"
#include "core/ai/roles/on_foot.h"
#include "core/ai/roles/racer.h"
#include "core/ai/stealth/stealth.h"
#include "core/ai/toolkit/director.h"
#include "core/ai/toolkit/schedule/game_clock.h"
#include "core/ai/traffic/traffic.h"

namespace lockstep::roles {

/// Each list is sorted by id.
struct RolesState {
  std::vector<Racer> racers;
  std::vector<Target> targets;
  std::vector<Vip> vips;
  LOCKSTEP_FIELDS(racers, targets, vips)
};

/// The director of the actors: racers, targets and VIPs. It hands actors who drive a route, and
/// racers who have lost their car, to the traffic.
class RoleDirector final : public Director {
 public:
  static constexpr std::string_view system_name = "roles";
  using Setup = roles::Setup;
  using Tuning = roles::Tuning;
  using Commands = TypeList<SpawnActor>;
  using Needs = TypeList<traffic::TrafficDirector, stealth::StealthDirector>;

  static void for_each_section(auto& self, auto&& visit) { visit("ai.roles", self.state); }
  static void check_setup(const Setup& setup);
  static void add_names(ObservedNames& names, const Setup& setup);

  RoleDirector(const DirectorServices& services, const Setup& setup, const Tuning& tuning,
               traffic::TrafficDirector& traffic, const stealth::StealthDirector& stealth);

  Name execute(const SpawnActor& command, const TickContext& tick);

  void decide(const TickContext& tick) override;
  void post_step() override;
  void check_restored() override;
  [[nodiscard]] std::optional<EntityLabel> describe(EntityId body) const override;
  void add_counters(std::vector<HudCounter>& counters) const override;
  [[nodiscard]] bool shows_clock() const override { return state.has_value(); }

  std::optional<RolesState> state;  ///< empty until the first is spawned

 private:
  const NavContext& nav_;
  const GameClock& clock_;
  const RoleTuning& tuning_;
  const RoutineTuning& routine_tuning_;
  traffic::TrafficDirector& traffic_;
  const stealth::StealthDirector& stealth_;
};

}  // namespace lockstep::roles
