#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/contract/document.h"
#include "core/contract/simulation.h"
#include "core/contract/tuning.h"

namespace lockstep {

/// All that a run starts from. A recording's header holds it. Defaults and derived data are not in
/// here on purpose: they come from the build that runs it, so a change to them is seen.
struct RunSpec {
  std::uint64_t seed = 1;
  Document setup;   ///< the scenario's keys that belong to the game, with the level
  Type input_type;  ///< the layout of each tick's input, which an older build may have written
  TuningOverrides overrides;
};

/// Plays the players of a scenario. It is outside the simulation: what it says is recorded as
/// input.
class Script {
 public:
  virtual ~Script() = default;

  /// The input of the next step, given what can be seen before it; empty for none.
  virtual Bytes next_input(const Observation& seen) = 0;
};

/// An invariant that does not hold.
struct Violation {
  std::string rule;  ///< its name. Two runs fail the same way when they break the same rule.
  std::string what;  ///< who, where and by how much
};

/// Checks a game's own invariants in a sweep. It is outside the simulation, so it may keep timers.
class InvariantChecker {
 public:
  virtual ~InvariantChecker() = default;

  /// Called at every tick, from 0.
  virtual std::optional<Violation> inspect(const Observation& seen) = 0;
};

using Inspector = InvariantChecker;  ///< its name in release 0.2.0

/// What the harness knows of a game. It has no state, and threads share it.
class Game {
 public:
  virtual ~Game() = default;

  /// A recording replays only in the game that has its name.
  [[nodiscard]] virtual std::string_view name() const = 0;

  /// Every tuning number, with `overrides` applied. Throws `FieldError` for a bad override.
  [[nodiscard]] virtual std::vector<TuningEntry> tuning(const TuningOverrides& overrides) const = 0;

  /// Checks the game's keys of a scenario, or a decoded older setup, and completes them with their
  /// defaults. Throws `FieldError`.
  [[nodiscard]] virtual Document read_setup(const Value& keys) const = 0;

  /// The layout of the setup, and of one tick's input, as this build writes them.
  [[nodiscard]] virtual Type setup_type() const = 0;
  [[nodiscard]] virtual Type input_type() const = 0;

  /// The run at tick 0. Throws `FieldError` for a setup that cannot start.
  [[nodiscard]] virtual std::unique_ptr<Simulation> start(const RunSpec& spec) const = 0;

  /// The script of a run that `start` has just made, which outlives it; null when nobody plays.
  [[nodiscard]] virtual std::unique_ptr<Script> script(const Simulation& /*run*/) const {
    return nullptr;
  }

  /// In place of the script, players that act at random; null when the game has none.
  [[nodiscard]] virtual std::unique_ptr<Script> random_players(const Simulation& /*run*/,
                                                               std::uint64_t /*seed*/) const {
    return nullptr;
  }

  /// The checker of a run that `start` has just made; null when the game states no invariants.
  [[nodiscard]] virtual std::unique_ptr<InvariantChecker> invariant_checker(
      const Simulation& run) const {
    return inspector(run);
  }

  /// The name of `invariant_checker` in release 0.2.0. A game overrides either one.
  [[nodiscard]] virtual std::unique_ptr<InvariantChecker> inspector(
      const Simulation& /*run*/) const {
    return nullptr;
  }
};

}  // namespace lockstep
