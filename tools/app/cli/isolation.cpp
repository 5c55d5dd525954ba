#include "tools/app/cli/isolation.h"

#include <fmt/format.h>
#include <sys/single_threaded.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "tools/app/cli/run_options.h"

namespace lockstep {
namespace {

pid_t guarded_process = 0;

bool has_other_threads() {
  std::error_code ignored;
  const std::filesystem::directory_iterator threads("/proc/self/task", ignored);
  return __libc_single_threaded == 0 && std::distance(threads, {}) > 1;
}

JobResult run_here(const std::function<Bytes()>& work) {
  try {
    return {.answer = work()};
  } catch (const Interrupted&) {
    throw;
  } catch (const std::exception& error) {
    return {.threw = true, .what = error.what(), .tick = process_heartbeat()};
  } catch (...) {
    return {.threw = true, .what = std::string(unknown_exception), .tick = process_heartbeat()};
  }
}

void report_exit() {
  if (guarded_process == getpid()) {  // the logger may already be destroyed
    fmt::print(stderr, "the game called exit() at tick {}, so this command did not finish\n",
               process_heartbeat().load());
    std::fflush(nullptr);
    _exit(static_cast<int>(Status::differs));
  }
}

}  // namespace

Option options::no_fork() {
  return {"--no-fork", "", "Run the game in this process, for a debugger or a profiler"};
}

Isolation::Isolation(const Invocation& invocation, Progress* progress) {
  PoolOptions options = pool_options_of(invocation);
  if (progress != nullptr) {
    options.on_progress = [progress](Tick ticks) { progress->advance(ticks); };
  }
  if (invocation.has("--no-fork")) {
    return;
  }
  if (has_other_threads()) {
    log_warning(
        "the game has started threads before its first run, so runs are not isolated from each "
        "other; start them in the run, or pass --no-fork to accept this");
    return;
  }
  pool_.emplace(std::move(options));
}

void Isolation::start_job(const std::function<Bytes()>& work, const ProcessPool::Done& done) {
  if (!pool_) {
    done(run_here(work));
    return;
  }
  const auto job = [&] {
    stop_catching_interrupts();
    return work();
  };
  pool_->start(job, done);
}

void Isolation::finish() {
  if (pool_) {
    pool_->finish();
  }
}

ExitGuard::ExitGuard() {
  [[maybe_unused]] static const bool registered =
      std::atexit(report_exit) == 0 && std::at_quick_exit(report_exit) == 0;
  guarded_process = getpid();
}

ExitGuard::~ExitGuard() { guarded_process = 0; }

}  // namespace lockstep
