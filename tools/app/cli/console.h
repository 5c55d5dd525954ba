#pragma once

// Terminal output and interrupts. Reports go to stdout; logs and progress go to stderr.

#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
#include <mutex>
#include <string>
#include <string_view>

#include "tools/app/cli/standard_streams.h"

namespace lockstep {

void log_info(std::string_view message);
void log_warning(std::string_view message);
void log_error(std::string_view message);

/// From now on SIGINT, SIGTERM and SIGHUP only set `interrupted`; a second one ends the process.
void catch_interrupts();
void stop_catching_interrupts();
bool interrupted();

/// Unwinds a command on Ctrl-C, so that its unfinished files are removed.
struct Interrupted : std::exception {};
void throw_if_interrupted();

/// A progress bar on stderr, shown if that is a terminal and the work is slow. It is thread-safe.
class Progress {
 public:
  Progress(std::string label, std::uint64_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  void advance(std::uint64_t steps = 1);

  /// Removes the bar, before anything else is printed.
  void clear();

  /// Whether bars are shown at all, and so whether a total is worth working out.
  static bool is_visible();

 private:
  using Clock = std::chrono::steady_clock;

  std::string label_;
  std::uint64_t total_;
  bool visible_ = is_visible();
  std::atomic<std::uint64_t> done_ = 0;
  std::mutex drawing_;
  Clock::time_point next_draw_;
  bool drawn_ = false;
};

}  // namespace lockstep
