#pragma once

// The actors: mission NPCs that have a role.

#include <optional>
#include <vector>

#include "core/ai/roles/commands.h"
#include "core/ai/roles/mission.h"
#include "core/ai/roles/on_foot.h"
#include "core/ai/roles/racer.h"
#include "core/ai/stealth/stealth.h"
#include "core/ai/toolkit/director.h"
#include "core/ai/toolkit/schedule/game_clock.h"
#include "core/ai/traffic/traffic.h"

namespace lockstep::roles {

/// A driver that has a schedule, or has had a mission. Otherwise only the traffic knows of it.
struct DriverActor {
  EntityId id{};  ///< of its character
  std::optional<Routine> rounds;
  traffic::Errand own;                  ///< its errand while no entry of its schedule is active
  std::optional<traffic::Errand> lent;  ///< while it is out of the traffic: the errand to resume
  std::optional<Point3> rejoins_at;     ///< the place on a lane that it drives back to
  DriveState drive;
  LOCKSTEP_FIELDS(id, rounds, own, lent, rejoins_at, drive)
};

/// Each list of actors is sorted by id.
struct RolesState {
  std::vector<Racer> racers;
  std::vector<Target> targets;
  std::vector<Vip> vips;
  std::vector<DriverActor> drivers;
  std::vector<Mission> missions;  ///< one for an actor at most
  LOCKSTEP_FIELDS(racers, targets, vips, drivers, missions)
};

/// The director of the actors: racers, targets and VIPs. It hands actors who drive a route, and
/// racers who have lost their car, to the traffic.
class RoleDirector final : public Director {
 public:
  static constexpr std::string_view system_name = "roles";
  using Setup = roles::Setup;
  using Tuning = roles::Tuning;
  using Commands = TypeList<SpawnActor, Escort, Chase>;
  using Needs = TypeList<traffic::TrafficDirector, stealth::StealthDirector>;

  static void for_each_section(auto& self, auto&& visit) { visit("ai.roles", self.state); }
  static void check_setup(const Setup& setup);
  static void add_names(ObservedNames& names, const Setup& setup);

  RoleDirector(const DirectorServices& services, const Setup& setup, const Tuning& tuning,
               traffic::TrafficDirector& traffic, const stealth::StealthDirector& stealth);

  Name execute(const SpawnActor& command, const TickContext& tick);
  Name execute(const Escort& command, const TickContext& tick);
  Name execute(const Chase& command, const TickContext& tick);

  void decide(const TickContext& tick) override;
  void post_step() override;
  void check_restored() override;
  [[nodiscard]] std::optional<EntityLabel> describe(EntityId body) const override;
  void add_counters(std::vector<HudCounter>& counters) const override;
  [[nodiscard]] bool shows_clock() const override { return state.has_value(); }

  std::optional<RolesState> state;  ///< empty until the first is spawned

 private:
  Name spawn_driver(const SpawnActor& command, const Placement& place, const TickContext& tick);
  void run_racer(Racer& racer, const TickContext& tick);

  // orders.cpp
  /// Starts a mission whose `actor` is a character or its car. Returns why not, or an empty name.
  Name assign(Mission mission, const TickContext& tick);
  void borrow_driver(EntityId body, EntityId car);
  [[nodiscard]] const Mission* mission_for(EntityId actor) const;
  void run_missions(const RoleContext& context, const TickContext& tick);
  void run_driver(DriverActor& driver, const RoleContext& context, const TickContext& tick);

  const NavContext& nav_;
  const GameClock& clock_;
  const RoleTuning& tuning_;
  const RoutineTuning& routine_tuning_;
  traffic::TrafficDirector& traffic_;
  const stealth::StealthDirector& stealth_;
};

}  // namespace lockstep::roles
