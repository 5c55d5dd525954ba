#pragma once

#include "replayer/compare/run_pair.h"
#include "replayer/playback/scenario.h"
#include "replayer/sweep/failure.h"
#include "replayer/traces/trace_source.h"

namespace lockstep {

/// Thrown when a program crashes, hangs, or writes no trace that can be read.
class ProgramError : public Error {
 public:
  explicit ProgramError(Failure how) : Error(how.what), failure(std::move(how)) {}

  Failure failure;  ///< its `what` ends with the end of the program's stderr
};

/// One finished run of a scenario's program, measured and judged.
class ProgramRun {
 public:
  /// Runs it. Throws `Error` only if it cannot be started. `each_tick` may throw to stop.
  ProgramRun(Scenario scenario, const std::function<void()>& each_tick);

  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }

  /// Returns its first NaN or infinity, which fails only a sweep.
  [[nodiscard]] const std::optional<Failure>& not_finite() const { return not_finite_; }

  /// Returns the run, or throws `ProgramError` if it has failed.
  [[nodiscard]] const ProgramRun& succeeded() const;

  [[nodiscard]] const RecordResult& result() const { return result_; }
  [[nodiscard]] const RunDigest& digest() const { return digest_; }
  [[nodiscard]] Tick last_tick() const { return last_tick_; }

  /// Whether `frames` and `record` work, as they may after a crash too.
  [[nodiscard]] bool has_trace() const { return has_trace_; }

  /// Returns its frames from the first, without the scenario's ignored paths.
  [[nodiscard]] std::unique_ptr<TraceSource> frames() const;
  [[nodiscard]] TraceReadOptions read_options() const;

  /// Writes it as a recording, with `failure` if there is one. The file stays open.
  void record(OutputFile& file, const std::optional<Failure>& failure) const;

 private:
  void add_failure(const std::string& what);
  void judge(const std::function<void()>& each_tick);

  Scenario scenario_;
  TemporaryFile trace_;
  bool has_trace_ = false;
  std::optional<Failure> failure_;
  std::optional<Failure> not_finite_;
  RecordResult result_;
  RunDigest digest_;
  Tick last_tick_ = 0;
};

}  // namespace lockstep
