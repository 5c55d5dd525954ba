#pragma once

#include <optional>
#include <vector>

#include "core/ai/chasers/chaser.h"
#include "core/ai/chasers/orders.h"
#include "core/ai/toolkit/room_clock.h"
#include "core/ai/toolkit/rounds.h"

namespace lockstep {

/// A chaser that was sent by a command.
struct SentChaser {
  EntityId id{};
  ChaserPreset preset = ChaserPreset::pursuit;
  ChaserTweaks tweaks;
  Chaser mind;
  std::optional<Rounds> rounds;  ///< that it goes about while it is idle, in place of going home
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
  Chasers(const Ways& ways, const RoomClock& clock, const ChaseTuning& tuning,
          const ChaserPresets& presets, const RoundsTuning& rounds, std::uint64_t seed);

  // Each returns why it refuses, or no name at all.
  Name carry_out(const SpawnChaser& order, const Turn& turn);
  Name carry_out(const TuneChasers& order, const Turn& turn);
  Name carry_out(const ClearChasers& order, const Turn& turn);

  void decide(const Turn& turn);

  /// After the step: forgets those whose bodies are gone.
  void settle();

  /// Throws `Error` unless restored state fits the simulation's.
  void check_restored() const;

  [[nodiscard]] std::optional<Label> describe(EntityId body) const;
  void read_out(std::vector<Readout>& readouts) const;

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

  const Ways& ways_;
  const RoomClock& clock_;
  const ChaseTuning& tuning_;
  const RoundsTuning& rounds_;
  Catalogue<ChaserPreset, ChaserProfile> presets_;
  std::uint64_t seed_;

  // Scratch of one tick.
  std::vector<EntityId> prey_;
  std::vector<EntityId> fellows_;
};

}  // namespace lockstep
