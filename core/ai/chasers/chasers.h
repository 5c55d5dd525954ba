#pragma once

// The chasers that scenarios and commands spawn.

#include <optional>
#include <vector>

#include "core/ai/chasers/chaser.h"
#include "core/ai/chasers/commands.h"
#include "core/ai/toolkit/director.h"
#include "core/ai/toolkit/schedule/game_clock.h"
#include "core/ai/toolkit/schedule/routine.h"

namespace lockstep::chasers {

/// A chaser's brain, with the profile that it was spawned with.
struct SpawnedChaser {
  EntityId id{};
  ChaserPreset preset = ChaserPreset::pursuit;
  ChaserOverrides tweaks;
  Chaser mind;
  std::optional<Routine> rounds;  ///< followed while it is idle, instead of going home
  Name gang;                      ///< empty if it belongs to none
  LOCKSTEP_FIELDS(id, preset, tweaks, mind, rounds, gang)
};

struct ChasersState {
  Random random;
  std::uint32_t sent = 0;
  std::vector<SpawnedChaser> chasers;  ///< in the order of their ids
  LOCKSTEP_FIELDS(random, sent, chasers)
};

inline constexpr std::size_t max_chasers = 1000;

/// The director of the chasers: it spawns them, runs their brains, and respawns or removes the
/// dead.
class ChaserDirector final : public Director {
 public:
  static constexpr std::string_view system_name = "chasers";
  using Setup = chasers::Setup;
  using Tuning = chasers::Tuning;
  using Commands = TypeList<SpawnChaser, TuneChasers, ClearChasers>;

  static void for_each_section(auto& self, auto&& visit) { visit("ai.chasers", self.state); }
  static void check_setup(const Setup& setup);
  static void check_in_setup(const SpawnChaser& command, const Setup& setup,
                             const std::string& path);
  using Director::check_in_setup;
  static void add_names(ObservedNames& names, const Setup& setup);

  ChaserDirector(const DirectorServices& services, const Setup& setup, const Tuning& tuning);

  Name execute(const SpawnChaser& command, const TickContext& tick);
  Name execute(const TuneChasers& command, const TickContext& tick);
  Name execute(const ClearChasers& command, const TickContext& tick);

  void decide(const TickContext& tick) override;
  void check_restored() override;
  [[nodiscard]] std::optional<EntityLabel> describe(EntityId body) const override;
  void add_counters(std::vector<HudCounter>& counters) const override;

  /// Builds the nav grid around the players and the chasers up front, so that the first chase in a
  /// town does not stall a tick. It changes no result.
  void prepare(const SpawnChaser& command, const TickContext& tick);

  std::optional<ChasersState> state;  ///< empty until the first is spawned

 private:
  [[nodiscard]] std::span<SpawnedChaser> all() {
    return state ? std::span(state->chasers) : std::span<SpawnedChaser>();
  }
  [[nodiscard]] std::span<const SpawnedChaser> all() const {
    return state ? std::span(state->chasers) : std::span<const SpawnedChaser>();
  }
  [[nodiscard]] ChaserProfile profile_of(const SpawnedChaser& chaser) const;
  [[nodiscard]] std::optional<Placement> spawn_place(const SpawnChaser& command, EntityId target,
                                                     const CommandQueue& queued) const;
  void list_sides(const SpawnedChaser& chaser, std::span<const PlayerBody> players);
  void call_gang(const SpawnedChaser& caller);
  Input run(SpawnedChaser& chaser, const Character& body, std::span<const PlayerBody> players);
  void respawn_or_remove(SpawnedChaser& chaser, const Character& body,
                         CommandQueue& commands) const;

  const NavContext& nav_;
  const GameClock& clock_;
  const ChaseTuning& tuning_;
  const RoutineTuning& routine_tuning_;
  std::span<const Gang> gangs_;
  SpecTable<ChaserPreset, ChaserProfile> presets_;
  std::uint64_t seed_;
  bool is_prepared_ = false;

  // Scratch of one tick.
  std::vector<EntityId> targets_;
  std::vector<EntityId> allies_;
  std::optional<Name> allies_of_;  ///< the gang that `allies_` lists
};

}  // namespace lockstep::chasers
