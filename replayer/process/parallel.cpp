#include "replayer/process/parallel.h"

#include <kj/common.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <future>
#include <thread>
#include <vector>

namespace lockstep {
namespace {

/// Turns a game's call of `exit` during shared work into `quick_exit`, which destroys no statics
/// that the other threads still use. `exit` destroys its thread's own objects before any static.
struct QuickExit {
  pid_t sharing = 0;  ///< the process in which this thread shares work, if it does

  ~QuickExit() {
    if (sharing == getpid()) {
      std::quick_exit(EXIT_FAILURE);
    }
  }
};

thread_local QuickExit on_thread_exit;

}  // namespace

std::size_t threads_for(std::size_t jobs) {
  return jobs > 0 ? jobs : std::max(1U, std::thread::hardware_concurrency());
}

void for_each_index(std::size_t count, std::size_t jobs,
                    const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const std::size_t threads = std::min(count, threads_for(jobs));
  const auto take_turns = [&] {
    const pid_t before = on_thread_exit.sharing;
    on_thread_exit.sharing = threads > 1 ? getpid() : before;
    const auto restore = kj::defer([before] { on_thread_exit.sharing = before; });
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        work(index);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> others;  // their destructors wait
  for (std::size_t started = 1; started < threads; ++started) {
    others.push_back(std::async(std::launch::async, take_turns));
  }
  take_turns();
  for (std::future<void>& other : others) {
    other.get();
  }
}

}  // namespace lockstep
