#pragma once

// Runs jobs in forked processes, and detects their crashes and hangs.

#include <sys/types.h>

#include <chrono>
#include <deque>
#include <functional>
#include <list>
#include <optional>
#include <string>

#include "core/contract/pack.h"
#include "recorder/heartbeat.h"

namespace lockstep {

inline constexpr std::string_view unknown_exception = "an exception that is not a std::exception";

struct JobResult {
  std::optional<Bytes> answer;  ///< none when the job threw, crashed or hung
  bool threw = false;
  bool hung = false;
  std::string what{};  ///< the message that it threw, or how its process ended
  Tick tick = 0;       ///< its last heartbeat
};

struct PoolOptions {
  std::size_t jobs = 0;                                          ///< 0 means one per core
  std::chrono::milliseconds timeout = std::chrono::seconds(30);  ///< per heartbeat
  std::function<void()> on_wait = [] {};  ///< called often while waiting; it may throw to stop
  std::function<void(Tick)> on_progress = [](Tick) {};  ///< told how far a heartbeat has risen
};

/// Runs each job in a fork of this process, so that a crash or a hang affects only that job. A job
/// starts with a copy of its parent's memory. The parent must have no other thread. No job outlives
/// this object, or this process if that is killed. A job's progress is its `process_heartbeat`.
class ProcessPool {
 public:
  using Work = std::function<Bytes()>;
  using Done = std::function<void(const JobResult&)>;

  explicit ProcessPool(PoolOptions options);
  ProcessPool(const ProcessPool&) = delete;
  ProcessPool& operator=(const ProcessPool&) = delete;
  ~ProcessPool();

  /// Waits for a free core, and starts `work`. `done` is called in this process, from within a
  /// later `start` or `finish`, and may itself start one job.
  void start(const Work& work, Done done);

  /// Waits for all jobs.
  void finish();

 private:
  class Job;

  void wait_a_little();

  PoolOptions options_;
  std::size_t width_;
  std::list<Job> jobs_;
};

}  // namespace lockstep
