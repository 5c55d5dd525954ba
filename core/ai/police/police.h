#pragma once

#include "core/ai/police/orders.h"
#include "core/ai/police/precinct.h"

namespace lockstep {

/// The director of the police: it keeps each player's case, and sends and runs the units.
class Police {
 public:
  Police(const Ways& ways, bool on, const PoliceTunings& tuning, Describe describe,
         std::uint64_t seed);

  /// Returns why it refuses, or no name at all.
  Name carry_out(const SetWanted& order, const Turn& turn);

  /// Forgets every case, as when the level is reset.
  void close_cases();

  void decide(const Turn& turn);

  /// After the step: forgets those whose bodies are gone.
  void settle();

  /// Throws `Error` for restored state that cannot be.
  void check_restored() const;

  [[nodiscard]] std::optional<Label> describe(EntityId body) const;
  void read_out(std::vector<Readout>& readouts) const;

  std::optional<PoliceState> state;  ///< empty where the police are off

 private:
  /// Brings the suspects in line with the players, and lists the force.
  Precinct convene(const Turn& turn);

  const Ways& ways_;
  PoliceTunings tuning_;
  Describe describe_;
  std::vector<EntityId> force_;  ///< scratch
};

}  // namespace lockstep
