#pragma once

#include <memory>
#include <string>
#include <vector>

#include "recorder/recording.h"
#include "replayer/metrics/metric_values.h"

namespace lockstep {

/// Steps that are asked for at once, since each question to another process takes time.
struct StepBatch {
  Tick ticks = 0;
  /// One for each tick, in the run's `input_type`. With none, the game's own script plays, which
  /// it can do only in a run that it has played from tick 0.
  std::vector<Bytes> inputs{};
  bool keep_states = false;  ///< whether `Runner::state_at` is to know each of these ticks
};

struct StepResult {
  std::vector<TickHashes> hashes;  ///< of each step that was made
  std::string failure;             ///< why the game could not make the next; empty if it made all
};

/// A build that runs a game, here or in another process, one run at a time. It stays on the
/// thread that made it. All that goes wrong is an `Error`.
class Runner {
 public:
  Runner() = default;
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  virtual ~Runner() = default;

  /// What messages call it: "this build", or its command in quotes.
  [[nodiscard]] virtual std::string name() const = 0;

  /// Begins a run at tick 0, in a fresh instance. Another build may have written `spec`.
  virtual void start(const RunSpec& spec) = 0;

  /// Replaces the run's state with that of `tick`.
  virtual void restore(const Snapshot& snapshot, Tick tick) = 0;

  /// After a failure, only the frames that were kept are of use.
  virtual StepResult step(const StepBatch& batch) = 0;

  /// The state and the observation at the present tick, or at one that the last batch kept. They
  /// are kept, not simulated again, so they are right even for a game that is not deterministic.
  virtual Keyframe state_at(Tick tick) = 0;

  /// The metrics since `start` or `restore`.
  virtual MetricSummary summary() = 0;
  virtual Scenery scenery() = 0;

  /// Of the present run: the build, its resolved tuning and its layouts.
  [[nodiscard]] const Header& header() const { return now.header; }
  [[nodiscard]] Tick tick() const { return now.tick; }
  [[nodiscard]] const TickHashes& hashes() const { return now.hashes; }

  Snapshot snapshot() { return snapshot_in(state_at(tick()), header()); }
  Document observation() { return {header().observation_type, state_at(tick()).observation}; }

 protected:
  struct {
    Header header;
    Tick tick = 0;
    TickHashes hashes;
  } now;
};

/// Runs in this process. `game` outlives it.
std::unique_ptr<Runner> local_runner(const Game& game);

}  // namespace lockstep
