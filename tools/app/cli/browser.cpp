#include "tools/app/cli/browser.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "tools/app/cli/console.h"

namespace lockstep {
namespace {

/// Asks the desktop to show an address. False when there is nothing to ask.
bool open_in_browser(const std::string& address) {
  // A session of its own and no blocked signals, or Ctrl-C here would reach the browser.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  }
  const auto starts = [&](std::string program) {
    std::string argument = address;
    const std::array<char*, 3> arguments = {program.data(), argument.data(), nullptr};
    pid_t child = 0;
    return posix_spawnp(&child, arguments[0], &files, &attributes, arguments.data(), environ) == 0;
  };
  const bool opened = starts("xdg-open") || starts("sensible-browser");
  posix_spawn_file_actions_destroy(&files);
  posix_spawnattr_destroy(&attributes);
  return opened;
}

}  // namespace

Option options::port() {
  return {"--port", "N", "Listen on this port of 127.0.0.1 instead of any free one"};
}

Option options::no_open() {
  return {"--no-open", "", "Only print the address; do not open the browser"};
}

std::uint16_t port_of(const Invocation& invocation) {
  return static_cast<std::uint16_t>(invocation.whole("--port", 0, UINT16_MAX).value_or(0));
}

void announce(const Invocation& invocation, std::string_view verb, const std::string& address,
              std::string_view ending) {
  const std::string line = fmt::format("{} at {}  (Ctrl-C {})", verb, address, ending);
  if (invocation.has("--json")) {
    log_info(line);
  } else {
    print(line + "\n");
  }
  if (!invocation.has("--no-open") && !open_in_browser(address)) {
    log_warning("found no browser to open; open the address yourself");
  }
}

}  // namespace lockstep
