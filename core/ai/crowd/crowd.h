#pragma once

// The crowd: ambient pedestrians and dogs.

#include <optional>
#include <vector>

#include "core/ai/crowd/commands.h"
#include "core/ai/crowd/dog.h"
#include "core/ai/crowd/schedules.h"
#include "core/ai/crowd/spawning.h"
#include "core/ai/toolkit/director.h"
#include "core/ai/toolkit/schedule/game_clock.h"

namespace lockstep::crowd {

/// Spawning has a random stream of its own, so the same people appear with dogs as without.
struct CrowdState {
  Random casting;  ///< random stream for spawning
  Random whims;    ///< random stream for the pedestrians' choices
  Random canine;   ///< random stream for the dogs' choices
  std::uint32_t wanted = 0;
  std::vector<Pedestrian> people;  ///< in the order of their ids
  std::vector<Dog> dogs;           ///< likewise
  std::vector<ShutDoor> shut;
  std::vector<CrowdSchedule> schedules;  ///< in the order of their ids
  LOCKSTEP_FIELDS(casting, whims, canine, wanted, people, dogs, shut, schedules)
};

/// The director of the pedestrians and the dogs: it spawns them, runs them and despawns them.
class CrowdDirector final : public Director {
 public:
  static constexpr std::string_view system_name = "crowd";
  using Setup = crowd::Setup;
  using Tuning = crowd::Tuning;
  using Commands = TypeList<SetCrowd, SpawnPedestrian, SpawnStray>;

  static void for_each_section(auto& self, auto&& visit) { visit("ai.crowd", self.state); }
  static void check_setup(const Setup& setup);
  static void add_names(ObservedNames& names, const Setup& setup);

  CrowdDirector(const DirectorServices& services, const Setup& setup, const Tuning& tuning);

  Name execute(const SetCrowd& command, const TickContext& tick);
  Name execute(const SpawnPedestrian& command, const TickContext& tick);
  Name execute(const SpawnStray& command, const TickContext& tick);

  void decide(const TickContext& tick) override;
  void post_step() override;
  void on_reset() override { is_reset_ = state.has_value(); }
  void check_restored() override;
  [[nodiscard]] std::optional<EntityLabel> describe(EntityId body) const override;
  void add_counters(std::vector<HudCounter>& counters) const override;
  [[nodiscard]] bool shows_clock() const override { return state.has_value(); }

  /// Null until somebody has needed them. After a step they are there if any person is.
  [[nodiscard]] const Pavements* pavements() const { return pavements_; }

  std::optional<CrowdState> state;  ///< empty until there is a crowd

 private:
  /// Builds the pavements too, the first time that it is called.
  CrowdContext make_context();
  CrowdState& ensure_state();

  void add_person(SpawnPlan plan, CommandQueue& commands);
  EntityId add_dog(Dog mind, const Placement& place, CommandQueue& commands);
  void update_schedules(const TickContext& tick);
  void update_population(const CrowdContext& context, const TickContext& tick);
  void update_strays(const CrowdContext& context, const TickContext& tick);
  void despawn_person(const Pedestrian& person, CommandQueue& commands);
  /// Returns whether a character is too far from every watcher, or has lain dead long enough with
  /// none near.
  [[nodiscard]] bool should_despawn(const Character& body, bool ambient,
                                    const TickContext& tick) const;
  [[nodiscard]] std::uint32_t people_wanted(const CrowdContext& context) const;
  [[nodiscard]] SpawnContext spawn_context(const CrowdContext& context,
                                           const TickContext& tick) const;

  const NavContext& nav_;
  const GameClock& clock_;
  const RoutineTuning& routine_tuning_;
  const decltype(DirectorServices::red_time_left)& red_time_left_;
  CrowdSetup setup_;
  const Tuning& tuning_;
  const PavementTuning& pavement_tuning_;
  std::uint64_t seed_;
  std::function<const Pavements&()> get_pavements_;
  const Pavements* pavements_ = nullptr;
  std::optional<PavementRoutes> routes_;
  bool is_reset_ = false;  ///< scratch of one tick: everybody is being removed already
};

}  // namespace lockstep::crowd
