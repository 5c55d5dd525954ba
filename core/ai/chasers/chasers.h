#pragma once

#include <optional>
#include <vector>

#include "core/ai/chasers/chaser.h"
#include "core/ai/chasers/orders.h"
#include "core/ai/toolkit/schedule/game_clock.h"
#include "core/ai/toolkit/schedule/routine.h"

namespace lockstep {

/// A chaser that was sent by a command.
struct SentChaser {
  EntityId id{};
  ChaserPreset preset = ChaserPreset::pursuit;
  ChaserTweaks tweaks;
  Chaser mind;
  std::optional<Routine> rounds;  ///< that it goes about while it is idle, in place of going home
  LOCKSTEP_FIELDS(id, preset, tweaks, mind, rounds)
};

struct ChasersState {
  Random random;
  std::uint32_t sent = 0;
  std::vector<SentChaser> chasers;  ///< in the order of their ids
  LOCKSTEP_FIELDS(random, sent, chasers)
};

inline constexpr std::size_t most_chasers = 1000;

/// The director of the chasers: it sends them, runs their minds, and sees to the dead.
class Chasers {
 public:
  Chasers(const NavContext& nav, const GameClock& clock, const ChaseTuning& tuning,
          const ChaserPresets& presets, const RoutineTuning& rounds, std::uint64_t seed);

  // Each returns why it refuses, or no name at all.
  Name execute(const SpawnChaser& order, const TickContext& context);
  Name execute(const TuneChasers& order, const TickContext& context);
  Name execute(const ClearChasers& order, const TickContext& context);

  void decide(const TickContext& context);

  /// After the step: forgets those whose bodies are gone.
  void settle();

  /// Throws `Error` unless restored state fits the simulation's.
  void check_restored() const;

  [[nodiscard]] std::optional<EntityLabel> describe(EntityId body) const;
  void read_out(std::vector<HudCounter>& hud_counters) const;

  std::optional<ChasersState> state;  ///< empty until one is sent

 private:
  [[nodiscard]] std::span<SentChaser> all() {
    return state ? std::span(state->chasers) : std::span<SentChaser>();
  }
  [[nodiscard]] std::span<const SentChaser> all() const {
    return state ? std::span(state->chasers) : std::span<const SentChaser>();
  }
  [[nodiscard]] ChaserProfile profile_of(const SentChaser& chaser) const;
  [[nodiscard]] std::optional<Placement> place_for(const SpawnChaser& order, EntityId target,
                                                   const CommandQueue& queued) const;
  Input run(SentChaser& chaser, const Character& body, std::span<const PlayerBody> players);
  void see_to_the_dead(SentChaser& chaser, const Character& body, CommandQueue& commands) const;

  const NavContext& nav_;
  const GameClock& clock_;
  const ChaseTuning& tuning_;
  const RoutineTuning& rounds_;
  SpecTable<ChaserPreset, ChaserProfile> presets_;
  std::uint64_t seed_;

  // Scratch of one tick.
  std::vector<EntityId> prey_;
  std::vector<EntityId> fellows_;
};

}  // namespace lockstep
