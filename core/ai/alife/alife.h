#pragma once

// A-Life: soldiers and monsters in factions and squads.

#include "core/ai/alife/context.h"
#include "core/ai/alife/playbook.h"
#include "core/ai/toolkit/director.h"

namespace lockstep::alife {

struct SetupKeys {
  std::vector<FactionKeys> factions;
  std::vector<SpawnSoldier> soldiers;
  std::vector<SpawnMonster> monsters;
  LOCKSTEP_FIELDS(factions, soldiers, monsters)
};

struct Setup : SetupKeys {
  Playbook playbook = standard_playbook();  ///< not a scenario key: the game supplies it in code
};

/// The director of the soldiers and the monsters, their squads, and the locks on cover points.
class AlifeDirector final : public Director {
 public:
  static constexpr std::string_view system_name = "alife";
  using Setup = alife::Setup;
  using Tuning = alife::Tuning;
  using Commands = TypeList<SpawnSoldier, SpawnMonster, ForceState>;

  static void for_each_section(auto& self, auto&& visit) { visit("ai.alife", self.state); }
  static void check_setup(const Setup& setup);
  static void check_in_setup(const SpawnSoldier& command, const Setup& setup,
                             const std::string& path);
  static void check_in_setup(const SpawnMonster& command, const Setup& setup,
                             const std::string& path);
  static void check_in_setup(const ForceState& command, const Setup& setup,
                             const std::string& path);
  static void add_names(ObservedNames& names, const Setup& setup);

  AlifeDirector(const DirectorServices& services, const Setup& setup, const Tuning& tuning);

  Name execute(const SpawnSoldier& command, const TickContext& tick);
  Name execute(const SpawnMonster& command, const TickContext& tick);
  Name execute(const ForceState& command, const TickContext& tick);

  void decide(const TickContext& tick) override;
  void post_step() override;
  void check_restored() override;
  [[nodiscard]] std::optional<EntityLabel> describe(EntityId body) const override;
  void add_counters(std::vector<HudCounter>& counters) const override;
  [[nodiscard]] bool shows_clock() const override {
    return state && std::ranges::any_of(state->fighters, &Fighter::is_on_schedule);
  }

  std::optional<AlifeState> state;  ///< empty while there is no fighter

 private:
  // spawning.cpp
  template <class Command>
  Name validate_spawn(const Command& command) const;
  template <class Command>
  Fighter& spawn_fighter(const Command& command, std::optional<Breed> breed,
                         const TickContext& tick);

  [[nodiscard]] bool is_valid(const Fighter& fighter) const;

  const NavContext& nav_;
  const GameClock& clock_;
  const RoutineTuning& routine_tuning_;
  const AlifeTuning& tuning_;
  const Playbook& playbook_;
  Factions factions_;
  std::uint64_t seed_;
  std::vector<Disc> zones_;
  std::vector<Disc> elite_zones_;
  AStar astar_;
};

}  // namespace lockstep::alife
