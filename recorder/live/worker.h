#pragma once

#include <functional>
#include <memory>

namespace lockstep {

/// A thread that runs tasks in order, so that the game's own thread need not. A write to a closed
/// pipe or past the limit of a file's size fails there with an error, and raises no signal.
class Worker {
 public:
  /// Throws `std::system_error` if no thread can be started.
  Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  /// Waits for the remaining tasks.
  ~Worker();

  /// Once a task has thrown, later ones are dropped.
  void post(std::function<void()> task);

  /// Waits until at most `unfinished` tasks are left. Throws what a task threw, each time.
  void wait(std::size_t unfinished = 0);

 private:
  struct Queue;
  std::unique_ptr<Queue> queue_;
};

}  // namespace lockstep
