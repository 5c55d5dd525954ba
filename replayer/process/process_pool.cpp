#include "replayer/process/process_pool.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "core/base/error.h"
#include "replayer/process/child_process.h"
#include "replayer/process/parallel.h"

namespace lockstep {
namespace {

constexpr std::chrono::milliseconds wait_slice{50};

/// The last byte of what a job sends. Without it, the job did not come to its end.
enum class ResultTag : std::uint8_t { answered = 0xA5, threw = 0x5A };

[[noreturn]] void cannot_fork() {
  throw Error("cannot start another process: " + std::generic_category().message(errno));
}

/// Never returns: the stack below belongs to the parent, and so do its unfinished files.
[[noreturn]] void work_and_exit(const ProcessPool::Work& work, Heartbeat& heartbeat,
                                int pipe) noexcept {
  dup2(STDERR_FILENO, STDOUT_FILENO);  // what a game prints stays out of the report
  Bytes message;
  try {
    message = work(heartbeat);
    message.push_back(static_cast<std::uint8_t>(ResultTag::answered));
  } catch (const std::exception& error) {
    const std::string_view what = error.what();
    message.assign(what.begin(), what.end());
    message.push_back(static_cast<std::uint8_t>(ResultTag::threw));
  }
  for (ByteView rest = message; !rest.empty();) {
    const ssize_t sent = write(pipe, rest.data(), rest.size());
    if (sent < 0 && errno != EINTR) {
      _exit(1);
    }
    rest = rest.subspan(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
  }
  std::fflush(stdout);
  _exit(0);
}

}  // namespace

class ProcessPool::Job {
 public:
  explicit Job(Done when_done) : done(std::move(when_done)) {}
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  ~Job() {
    if (child_ > 0) {
      kill(child_, SIGKILL);
      waitpid(child_, nullptr, 0);
    }
    close(pipe_);
    if (heartbeat_ != nullptr) {
      munmap(heartbeat_, sizeof(Heartbeat));
    }
  }

  void start(const Work& work) {
    void* shared =
        mmap(nullptr, sizeof(Heartbeat), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
      cannot_fork();
    }
    heartbeat_ = std::construct_at(static_cast<Heartbeat*>(shared), 0);
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
      cannot_fork();
    }
    pipe_ = ends[0];
    std::fflush(nullptr);
    const pid_t parent = getpid();
    child_ = fork();
    if (child_ == 0) {
      if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent) {
        _exit(1);
      }
      work_and_exit(work, *heartbeat_, ends[1]);
    }
    close(ends[1]);
    if (child_ < 0) {
      cannot_fork();
    }
  }

  [[nodiscard]] int pipe() const { return pipe_; }

  /// Takes what the job has sent. Returns its result once it has ended.
  std::optional<JobResult> receive() {
    std::array<std::uint8_t, 4096> block{};
    const ssize_t count = ::read(pipe_, block.data(), block.size());
    if (count != 0) {
      message_.insert(message_.end(), block.begin(), block.begin() + std::max<ssize_t>(count, 0));
      return std::nullopt;
    }
    int status = 0;
    waitpid(std::exchange(child_, 0), &status, 0);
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

  /// Counts `waited` against the job unless its pulse has moved. Returns a result for a hang.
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

  Done done;

 private:
  pid_t child_ = 0;
  int pipe_ = -1;
  Heartbeat* heartbeat_ = nullptr;
  Bytes message_;
  Tick last_heartbeat_ = 0;
  std::chrono::nanoseconds silent_for_{};
};

ProcessPool::ProcessPool(PoolOptions options)
    : options_(std::move(options)), width_(threads_for(options_.jobs)) {}

ProcessPool::~ProcessPool() = default;

void ProcessPool::start(const Work& work, Done done) {
  while (jobs_.size() >= width_) {
    wait_a_little();
  }
  std::list<Job> started;
  started.emplace_back(std::move(done)).start(work);
  jobs_.splice(jobs_.end(), started);
}

void ProcessPool::finish() {
  while (!jobs_.empty()) {
    wait_a_little();
  }
}

void ProcessPool::wait_a_little() {
  std::vector<pollfd> pipes;
  for (const Job& job : jobs_) {
    pipes.push_back({job.pipe(), POLLIN, 0});
  }
  const auto began = std::chrono::steady_clock::now();
  poll(pipes.data(), pipes.size(), static_cast<int>(wait_slice.count()));
  // No more than was asked for: while this process was suspended, so were the jobs.
  const auto waited =
      std::min<std::chrono::nanoseconds>(std::chrono::steady_clock::now() - began, wait_slice);
  options_.on_wait();

  auto job = jobs_.begin();
  for (const pollfd& pipe : pipes) {
    const std::optional<JobResult> result =
        pipe.revents != 0 ? job->receive() : job->watch(waited, options_.timeout);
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
