#include "replayer/process/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace lockstep {

std::size_t threads_for(std::size_t jobs) {
  return jobs > 0 ? jobs : std::max(1U, std::thread::hardware_concurrency());
}

void for_each_index(std::size_t count, std::size_t jobs,
                    const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        work(index);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  const std::size_t threads = std::min(count, threads_for(jobs));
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
