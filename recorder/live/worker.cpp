#include "recorder/live/worker.h"

#include <condition_variable>
#include <csignal>
#include <deque>
#include <mutex>
#include <thread>

namespace lockstep {
namespace {

void block_write_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  sigaddset(&signals, SIGXFSZ);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

std::exception_ptr failure_of(std::function<void()>& task) {
  std::exception_ptr failure;
  try {
    task();
  } catch (...) {
    failure = std::current_exception();
  }
  task = nullptr;  // what it holds is freed outside the lock
  return failure;
}

}  // namespace

struct Worker::Queue {
  std::mutex mutex;
  std::condition_variable changed;
  std::deque<std::function<void()>> tasks;  ///< the first may be running
  std::exception_ptr failure;
  bool is_closed = false;
  std::thread thread{[this] { run(); }};

  void run() {
    block_write_signals();
    std::unique_lock lock(mutex);
    while (true) {
      changed.wait(lock, [this] { return is_closed || !tasks.empty(); });
      if (tasks.empty()) {
        return;
      }
      if (std::function<void()>& task = tasks.front(); !failure) {
        lock.unlock();
        const std::exception_ptr thrown = failure_of(task);
        lock.lock();
        failure = thrown;
      }
      tasks.pop_front();
      changed.notify_all();
    }
  }
};

Worker::Worker() : queue_(std::make_unique<Queue>()) {}

Worker::~Worker() {
  {
    const std::scoped_lock lock(queue_->mutex);
    queue_->is_closed = true;
  }
  queue_->changed.notify_all();
  queue_->thread.join();
}

void Worker::post(std::function<void()> task) {
  {
    const std::scoped_lock lock(queue_->mutex);
    queue_->tasks.push_back(std::move(task));
  }
  queue_->changed.notify_all();
}

void Worker::wait(std::size_t unfinished) {
  std::unique_lock lock(queue_->mutex);
  queue_->changed.wait(lock, [&] { return queue_->tasks.size() <= unfinished; });
  if (queue_->failure) {
    std::rethrow_exception(queue_->failure);
  }
}

}  // namespace lockstep
