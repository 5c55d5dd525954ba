#pragma once

// Steps a simulation and hashes each tick.

#include <memory>

#include "core/base/tick.h"
#include "core/contract/game.h"
#include "core/contract/hasher.h"
#include "core/contract/snapshot.h"

namespace lockstep {

/// Thrown when the game rejects a step, or when a step produces a NaN.
class StepError : public Error {
 public:
  StepError(Tick tick, const std::string& what)
      : Error(std::string("at tick ") + std::to_string(tick) + ": " + what), cause(what) {}

  std::string cause;
};

/// Told of the start and the end of the game's own part of a step.
class StepTimer {
 public:
  virtual ~StepTimer() = default;
  virtual void begin_step() = 0;
  virtual void end_step() = 0;
};

/// Starts a simulation, and tells the process's heartbeat that it is at tick 0.
std::unique_ptr<Simulation> start_watched(const Game& game, const RunSpec& spec);

/// A simulation that is observed and hashed at every tick. Recording and replay both step through
/// this class, so they always hash a game in the same way.
class Run {
 public:
  /// Starts the run at tick 0. Throws as `Game::start` does.
  Run(const Game& game, const RunSpec& spec);

  /// Takes a simulation that is at tick 0.
  explicit Run(std::unique_ptr<Simulation> simulation);

  /// Throws `StepError`.
  void step(ByteView input, StepTimer* timer = nullptr);

  /// Replaces all state with that of `tick`. Throws as `lockstep::restore` does.
  void restore(const Snapshot& snapshot, Tick tick);

  [[nodiscard]] Tick tick() const { return tick_; }
  [[nodiscard]] Simulation& simulation() const { return *simulation_; }
  [[nodiscard]] const Observation& observation() const { return hasher_.observation(); }
  [[nodiscard]] const TickHashes& hashes() const { return hashes_; }

  /// Returns the full hash of a section, or 0 if it is empty or unknown.
  [[nodiscard]] std::uint64_t section_hash(std::string_view name) const;
  [[nodiscard]] const std::vector<SectionHash>& sections() const { return hasher_.sections(); }

 private:
  std::unique_ptr<Simulation> simulation_;
  Hasher hasher_;
  TickHashes hashes_;
  Tick tick_ = 0;
};

}  // namespace lockstep
