#pragma once

// Keeps the game under test from ending a command, or from affecting its other runs.

#include <functional>
#include <optional>

#include "core/contract/from_value.h"
#include "replayer/programs/program_run.h"
#include "replayer/sweep/isolated_run.h"
#include "tools/app/cli/command.h"
#include "tools/app/cli/console.h"

namespace lockstep {

namespace options {
Option no_fork();
}  // namespace options

/// What came of one job. Exactly one member is set.
template <class Answer>
struct Outcome {
  std::optional<Answer> answer{};
  std::optional<std::string> error{};  ///< the message of an `Error` that it threw
  std::optional<Failure> crash{};      ///< the game exited, threw, was killed or hung
  LOCKSTEP_FIELDS(answer, error, crash)
};

/// Runs each job in a process of its own, within `--jobs` and `--timeout`. With `--no-fork`, or if
/// the game has started threads that a fork would lose, jobs run one by one in this process.
class Isolation {
 public:
  explicit Isolation(const Invocation& invocation, Progress* progress = nullptr);

  /// Starts `work`, which returns a struct with `LOCKSTEP_FIELDS`. `done` gets its `Outcome` in
  /// this process, from within `start` or `finish`.
  template <class Work, class Done>
  void start(const Work& work, Done done) {
    using Result = Outcome<std::invoke_result_t<Work>>;
    const auto packed = [&] {
      try {
        return pack(Result{.answer = work()});
      } catch (const ProgramError& error) {
        return pack(Result{.crash = error.failure});
      } catch (const Error& error) {
        return pack(Result{.error = error.what()});
      }
    };
    start_job(packed, [done](const JobResult& job) {
      done(job.answer ? from_value<Result>(decode(type_of<Result>(), *job.answer))
                      : Result{.crash = fatal_failure(job)});
    });
  }

  /// Waits for all jobs.
  void finish();

 private:
  void start_job(const std::function<Bytes()>& work, const ProcessPool::Done& done);

  std::optional<ProcessPool> pool_;
};

/// While it lives, a call of `exit` in this process is reported, and gives status 1.
class ExitGuard {
 public:
  ExitGuard();
  ExitGuard(const ExitGuard&) = delete;
  ExitGuard& operator=(const ExitGuard&) = delete;
  ~ExitGuard();
};

}  // namespace lockstep
