#pragma once

#include "core/ai/police/orders.h"
#include "core/ai/police/precinct.h"

namespace lockstep {

/// The director of the police: it keeps each player's case, and sends and runs the units.
class Police {
 public:
  Police(const NavContext& nav, bool on, const PoliceTunings& tuning, Describe describe,
         std::uint64_t seed);

  /// Returns why it refuses, or no name at all.
  Name execute(const SetWanted& order, const TickContext& context);

  /// Forgets every case, as when the level is reset.
  void close_cases();

  void decide(const TickContext& context);

  /// After the step: forgets those whose bodies are gone.
  void settle();

  /// Throws `Error` for restored state that cannot be.
  void check_restored() const;

  [[nodiscard]] std::optional<EntityLabel> describe(EntityId body) const;
  void read_out(std::vector<HudCounter>& hud_counters) const;

  std::optional<PoliceState> state;  ///< empty where the police are off

 private:
  /// Brings the suspects in line with the players, and lists the force.
  Precinct convene(const TickContext& context);

  const NavContext& nav_;
  PoliceTunings tuning_;
  Describe describe_;
  std::vector<EntityId> force_;  ///< scratch
};

}  // namespace lockstep
