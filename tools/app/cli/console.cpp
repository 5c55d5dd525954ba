#include "tools/app/cli/console.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <utility>

#include "tools/app/report/plain_text.h"

namespace lockstep {
namespace {

constexpr auto first_draw_after = std::chrono::milliseconds(400);
constexpr auto draw_period = std::chrono::milliseconds(100);
constexpr std::uint64_t bar_width = 30;

std::atomic<bool> interrupt_seen = false;

void log(spdlog::level::level_enum level, std::string_view prefix, std::string_view message) {
  static spdlog::logger logger = [] {
    spdlog::logger made("lockstep", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern("%v");
    return made;
  }();
  logger.log(level, std::string(prefix) + printable(message));
}

void handle_interrupts(void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before {};
    sigaction(signal, nullptr, &before);
    if (signal != SIGHUP || before.sa_handler != SIG_IGN) {  // respect nohup
      sigaction(signal, &action, nullptr);
    }
  }
}

}  // namespace

void log_info(std::string_view message) { log(spdlog::level::info, "", message); }
void log_warning(std::string_view message) { log(spdlog::level::warn, "warning: ", message); }
void log_error(std::string_view message) { log(spdlog::level::err, "", message); }

void catch_interrupts() {
  handle_interrupts([](int /*signal*/) { interrupt_seen = true; });
}

void stop_catching_interrupts() { handle_interrupts(SIG_DFL); }

bool interrupted() { return interrupt_seen; }

void throw_if_interrupted() {
  if (interrupted()) {
    throw Interrupted{};
  }
}

Progress::Progress(std::string label, std::uint64_t total)
    : label_(std::move(label)),
      total_(std::max<std::uint64_t>(total, 1)),
      next_draw_(Clock::now() + first_draw_after) {}

void Progress::advance(std::uint64_t steps) {
  if (!visible_) {
    return;
  }
  const std::uint64_t done = std::min(done_ += steps, total_);
  const std::unique_lock lock(drawing_, std::try_to_lock);
  if (!lock || Clock::now() < next_draw_) {
    return;
  }
  next_draw_ = Clock::now() + draw_period;
  drawn_ = true;
  const std::string bar =
      fmt::format("\r{} [{:<{}}] {:3}%", label_, std::string(done * bar_width / total_, '='),
                  bar_width, done * 100 / total_);
  std::fputs(bar.c_str(), stderr);
}

void Progress::clear() {
  if (std::exchange(drawn_, false)) {
    std::fputs("\r\x1b[K", stderr);
  }
}

bool Progress::is_visible() { return isatty(STDERR_FILENO) != 0; }

}  // namespace lockstep
