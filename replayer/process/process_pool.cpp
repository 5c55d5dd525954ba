#include "replayer/process/process_pool.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>
#include <utility>

#include "replayer/process/child_process.h"
#include "replayer/process/parallel.h"

namespace lockstep {
namespace {

constexpr std::chrono::milliseconds wait_slice{50};

/// The last byte that a job sends. If it is missing, the job did not finish.
enum class ResultTag : std::uint8_t { answered = 0xA5, threw = 0x5A };

using SharedHeartbeat = std::unique_ptr<Heartbeat, void (*)(Heartbeat*)>;

/// Returns a heartbeat in memory that a forked child shares with its parent.
SharedHeartbeat shared_heartbeat() {
  void* shared =
      mmap(nullptr, sizeof(Heartbeat), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) {
    throw std::bad_alloc();
  }
  return {std::construct_at(static_cast<Heartbeat*>(shared), 0),
          [](Heartbeat* heartbeat) { munmap(heartbeat, sizeof(Heartbeat)); }};
}

/// Runs in the child: does the work and sends its result. Returns the exit status.
int run_job(const ProcessPool::Work& work, Heartbeat& heartbeat, int socket) {
  dup2(STDERR_FILENO, STDOUT_FILENO);  // what a game prints stays out of the report
  use_heartbeat(heartbeat);
  Bytes message;
  const auto threw = [&](std::string_view what) {
    message.assign(what.begin(), what.end());
    message.push_back(static_cast<std::uint8_t>(ResultTag::threw));
  };
  try {
    message = work();
    message.push_back(static_cast<std::uint8_t>(ResultTag::answered));
  } catch (const std::exception& error) {
    threw(error.what());
  } catch (...) {
    threw(unknown_exception);
  }
  if (!send_all(socket, {reinterpret_cast<const char*>(message.data()), message.size()})) {
    return 1;
  }
  std::fflush(nullptr);  // the process ends without running exit handlers
  return 0;
}

}  // namespace

class ProcessPool::Job {
 public:
  Job(const Work& work, Done when_done)
      : done(std::move(when_done)),
        process_([&](int socket) { return run_job(work, *heartbeat_, socket); }) {}

  [[nodiscard]] int socket() const { return process_.socket(); }

  /// Takes what the job has sent. Returns its result once it has ended. The socket may then still
  /// be open, in a process that the game has started.
  std::optional<JobResult> receive() {
    const std::optional<int> ended = process_.wait(std::chrono::milliseconds(0));
    std::array<std::uint8_t, 4096> block{};
    ssize_t count = 0;
    while ((count = recv(socket(), block.data(), block.size(), MSG_DONTWAIT)) > 0) {
      message_.insert(message_.end(), block.begin(), block.begin() + count);
    }
    if (!ended && count != 0) {
      return std::nullopt;
    }
    const int status = ended ? *ended : process_.wait().value_or(0);
    if (status != 0 || message_.empty()) {
      return JobResult{.what = "the process " + describe_exit_status(status), .tick = *heartbeat_};
    }
    const auto tag = static_cast<ResultTag>(message_.back());
    message_.pop_back();
    return tag == ResultTag::answered ? JobResult{.answer = message_, .tick = *heartbeat_}
                                      : JobResult{.threw = true,
                                                  .what = {message_.begin(), message_.end()},
                                                  .tick = *heartbeat_};
  }

  /// Counts `waited` against the job unless its heartbeat has moved. Returns a result for a hang.
  std::optional<JobResult> watch(std::chrono::nanoseconds waited,
                                 std::chrono::milliseconds timeout) {
    const Tick tick = *heartbeat_;
    silent_for_ =
        std::exchange(last_heartbeat_, tick) == tick ? silent_for_ + waited : waited.zero();
    if (silent_for_ <= timeout) {
      return std::nullopt;
    }
    const double seconds = std::chrono::duration<double>(timeout).count();
    return JobResult{
        .hung = true, .what = fmt::format("it took more than {:g} s", seconds), .tick = tick};
  }

  /// Returns how far the heartbeat has risen since the last call.
  Tick take_progress() {
    const Tick tick = *heartbeat_;
    return tick - std::min(tick, std::exchange(counted_, tick));
  }

  Done done;

 private:
  SharedHeartbeat heartbeat_ = shared_heartbeat();
  ChildProcess process_;
  Bytes message_;
  Tick last_heartbeat_ = 0;
  Tick counted_ = 0;
  std::chrono::nanoseconds silent_for_{};
};

ProcessPool::ProcessPool(PoolOptions options)
    : options_(std::move(options)), width_(threads_for(options_.jobs)) {}

ProcessPool::~ProcessPool() = default;

void ProcessPool::start(const Work& work, Done done) {
  while (jobs_.size() >= width_) {
    wait_a_little();
  }
  jobs_.emplace_back(work, std::move(done));
}

void ProcessPool::finish() {
  while (!jobs_.empty()) {
    wait_a_little();
  }
}

void ProcessPool::wait_a_little() {
  std::vector<pollfd> sockets;
  for (const Job& job : jobs_) {
    sockets.push_back({job.socket(), POLLIN, 0});
  }
  const auto began = std::chrono::steady_clock::now();
  poll(sockets.data(), sockets.size(), static_cast<int>(wait_slice.count()));
  // Capped at the requested wait: while this process was suspended, so were the jobs.
  const auto waited =
      std::min<std::chrono::nanoseconds>(std::chrono::steady_clock::now() - began, wait_slice);
  options_.on_wait();

  auto job = jobs_.begin();
  for (std::size_t polled = 0; polled < sockets.size(); ++polled) {
    std::optional<JobResult> result = job->receive();
    result = result ? result : job->watch(waited, options_.timeout);
    options_.on_progress(job->take_progress());
    if (!result) {
      ++job;
      continue;
    }
    const Done done = std::move(job->done);
    job = jobs_.erase(job);
    done(*result);
  }
}

}  // namespace lockstep
