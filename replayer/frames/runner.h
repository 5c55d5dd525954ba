#pragma once

// The interface to a build that runs a game, in this process or in another.

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "recorder/recording.h"
#include "replayer/blame/watched_writes.h"
#include "replayer/frames/marked_step.h"
#include "replayer/metrics/metric_values.h"

namespace lockstep {

/// Is shown the observation of a tick.
using Watcher = std::function<void(Tick tick, const Observation& seen)>;

/// Steps that are requested together, since each round trip to another process takes time.
struct StepBatch {
  Tick ticks = 0;
  /// One input per tick, in the run's `input_type`. If empty, the game's script supplies the
  /// inputs, which works only if it has done so since tick 0.
  std::vector<Bytes> inputs{};
  bool keep_states = false;  ///< keep each tick's state for `Runner::state_at`
  Watcher watcher{};         ///< sees the tick that each step leads to
  // These two count in the batch that starts at tick 0, and hold for the whole run.
  bool random_players = false;  ///< the game's random players replace its script
  bool timed = false;           ///< for `Runner::cost`
};

struct StepResult {
  std::vector<TickHashes> hashes;  ///< of each step that was made
  std::string failure;             ///< why the next step failed; empty if all succeeded
};

/// Runs a game on one build, in this process or another, one run at a time. It must be used on the
/// thread that created it. Every failure is an `Error`.
class Runner {
 public:
  Runner() = default;
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  virtual ~Runner() = default;

  /// Returns its name for messages: "this build", or its command in quotes.
  [[nodiscard]] virtual std::string name() const = 0;

  /// Begins a run at tick 0, in a fresh instance. Another build may have written `spec`.
  virtual void start(const RunSpec& spec) = 0;

  /// Replaces the run's state with that of `tick`.
  virtual void restore(const Snapshot& snapshot, Tick tick) = 0;

  /// Runs a batch of steps. After a failure, only the states that were kept are usable.
  virtual StepResult step(const StepBatch& batch) = 0;

  /// Makes one step, and keeps the state at each of its profile marks. Returns nothing if the build
  /// is too old for that.
  ///
  /// With `rehearse`, a process that has one thread makes the step in a forked copy. The run then
  /// stays at its tick, and the same step can be made again on the very same memory.
  virtual std::optional<MarkedStep> step_with_marks(const StepBatch& step, bool rehearse) = 0;

  /// Rehearses one step under gdb, and lists the writes to a field.
  virtual WatchedWrites step_watched(const StepBatch& step, const WatchRequest& request) = 0;

  /// Returns the state and the observation of the current tick, or of one that the last batch kept.
  /// They are stored, not resimulated, so they are correct even for a nondeterministic game.
  virtual Keyframe state_at(Tick tick) = 0;

  /// Returns the processor time of a timed run, as metrics.
  virtual std::vector<MetricValue> cost() = 0;

  /// Whether it is a build of release 0.2.0, which has no timing and no random players to offer,
  /// and is slow to watch.
  [[nodiscard]] virtual bool is_legacy() const { return false; }

  virtual Scenery scenery() = 0;

  /// Calls `Simulation::explain`. A build in another process gives nothing.
  virtual std::vector<Explanation> explain(EntityId /*entity*/) { return {}; }

  /// Returns the current run's build, resolved tuning and layouts.
  [[nodiscard]] const Header& header() const { return current.header; }
  [[nodiscard]] Tick tick() const { return current.tick; }
  [[nodiscard]] const TickHashes& hashes() const { return current.hashes; }

  Snapshot snapshot() { return snapshot_in(state_at(tick()), header()); }
  Document observation() { return {header().observation_type, state_at(tick()).observation}; }

 protected:
  struct {
    Header header;
    Tick tick = 0;
    TickHashes hashes;
  } current;
};

/// Returns a runner for this build, in this process. `game` must outlive it. `before_step` lets an
/// audit meddle with the run.
std::unique_ptr<Runner> local_runner(const Game& game,
                                     std::function<void(Simulation&)> before_step = {});

}  // namespace lockstep
