#pragma once

// The interface that a game implements so that the harness can run it.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/contract/document.h"
#include "core/contract/metric_table.h"
#include "core/contract/simulation.h"
#include "core/contract/tick_rate.h"
#include "core/contract/tuning.h"

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    __FINITE_MATH_ONLY__
#define LOCKSTEP_FAST_MATH true
#else
#define LOCKSTEP_FAST_MATH false
#endif

namespace lockstep {

/// Everything that a run starts from, as stored in a recording's header. Defaults and derived data
/// are left out on purpose: they come from the running build, so a replay detects changes to them.
struct RunSpec {
  std::uint64_t seed = 1;
  Document setup;   ///< the scenario's keys that belong to the game, with the level
  Type input_type;  ///< the layout of each tick's input, which an older build may have written
  TuningOverrides overrides;
};

/// Controls the players of a scenario. It runs outside the simulation, and its output is recorded
/// as input.
class Script {
 public:
  virtual ~Script() = default;

  /// Returns the next step's input, given the observation before that step. Empty means no input.
  virtual Bytes next_input(const Observation& seen) = 0;
};

/// A broken invariant.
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

/// A command or a step that a script plays at a set time.
struct TimedEntry {
  std::string path;  ///< in the setup, such as `commands[2]`
  Tick tick = 0;     ///< it is part of the input that follows this tick
  Bytes content;     ///< equal for equal entries
};

/// A game as the harness sees it. No run changes what it does, and threads can share it.
class Game {
 public:
  /// The default argument is evaluated where the game is compiled, so it sees the game's flags.
  Game(bool fast_math = LOCKSTEP_FAST_MATH)  // NOLINT(google-explicit-constructor)
      : fast_math_(fast_math) {}
  virtual ~Game() = default;

  /// Returns the game's name. A recording replays only in a game with the same name.
  [[nodiscard]] virtual std::string_view name() const = 0;

  /// Returns the rate that a scenario's seconds, the metrics and the reports go by.
  [[nodiscard]] virtual TickRate tick_rate() const { return {}; }

  /// Lists the tuning values with `overrides` applied. Throws `FieldError` for a bad override.
  [[nodiscard]] virtual std::vector<TuningEntry> tuning(const TuningOverrides& overrides) const = 0;

  /// Checks the game's keys of a scenario, or a decoded older setup, and completes them with their
  /// defaults. Throws `FieldError`.
  [[nodiscard]] virtual Document read_setup(const Value& keys) const = 0;

  /// Returns the layout of the setup, and of one tick's input, as this build writes them.
  [[nodiscard]] virtual Type setup_type() const = 0;
  [[nodiscard]] virtual Type input_type() const = 0;

  /// Creates a simulation at tick 0. Throws `FieldError` for a setup that cannot start.
  [[nodiscard]] virtual std::unique_ptr<Simulation> start(const RunSpec& spec) const = 0;

  /// Called before this process is forked for many runs like `spec`. A game that keeps what its
  /// runs share, such as a loaded level, can load that now, and every fork inherits it.
  virtual void preload(const RunSpec& /*spec*/) const {}

  /// Returns the script for a run fresh from `start`, or null if there are no scripted players. The
  /// run outlives the script.
  [[nodiscard]] virtual std::unique_ptr<Script> script(const Simulation& /*run*/) const {
    return nullptr;
  }

  /// Returns random players to use instead of the script, or null if the game has none.
  [[nodiscard]] virtual std::unique_ptr<Script> random_players(const Simulation& /*run*/,
                                                               std::uint64_t /*seed*/) const {
    return nullptr;
  }

  /// Returns the checker for a run fresh from `start`, or null if the game has no invariants.
  [[nodiscard]] virtual std::unique_ptr<InvariantChecker> invariant_checker(
      const Simulation& run) const {
    return inspector(run);
  }

  /// The name of `invariant_checker` in release 0.2.0. A game overrides either one.
  [[nodiscard]] virtual std::unique_ptr<InvariantChecker> inspector(
      const Simulation& /*run*/) const {
    return nullptr;
  }

  /// Converts an input of an older layout to the bytes that this build's script gives for it. With
  /// no such conversion, `gate` compares the fields that both layouts have.
  [[nodiscard]] virtual std::optional<Bytes> upgrade_input(const Type& /*layout*/,
                                                           ByteView /*input*/) const {
    return std::nullopt;
  }

  /// Lists what a setup asks the script to do at a set time, so that `gate` can report an entry
  /// that never runs.
  [[nodiscard]] virtual std::vector<TimedEntry> timed_entries(const Document& /*setup*/) const {
    return {};
  }

  /// Edits the table of metrics, which arrives with the default rows for vehicles.
  virtual void declare_metrics(MetricTable& /*table*/) const {}

  /// Whether the game was compiled with `-ffast-math`, or with a part of it that changes results.
  [[nodiscard]] bool uses_fast_math() const { return fast_math_; }

 private:
  bool fast_math_;
};

}  // namespace lockstep
