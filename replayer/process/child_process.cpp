#include "replayer/process/child_process.h"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <thread>
#include <vector>

#include "core/base/error.h"

namespace lockstep {
namespace {

constexpr auto time_to_exit = std::chrono::seconds(1);

[[noreturn]] void cannot_start(int error) {
  throw Error("cannot start another process: " + std::generic_category().message(error));
}

std::vector<std::string> environment_with(const std::map<std::string, std::string>& extra) {
  std::vector<std::string> variables;
  for (char** each = environ; *each != nullptr; ++each) {
    if (!extra.contains({*each, std::strcspn(*each, "=")})) {
      variables.emplace_back(*each);
    }
  }
  for (const auto& [name, value] : extra) {
    variables.push_back(fmt::format("{}={}", name, value));
  }
  return variables;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::transform(texts.begin(), texts.end(), pointers.begin(),
                 [](std::string& text) { return text.data(); });
  return pointers;
}

/// Starts a shell in the process group `group`, or in a new one for 0. `socket` is set to our end
/// of its stdin and stdout.
pid_t spawn_shell(std::vector<std::string> words, std::vector<std::string> environment, pid_t group,
                  int& socket) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    cannot_start(errno);
  }
  socket = ends[0];
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  sigset_t ignored_here;  // by the event loop
  sigemptyset(&ignored_here);
  sigaddset(&ignored_here, SIGPIPE);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &ignored_here);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  words.insert(words.begin(), {"sh", "-c"});
  pid_t pid = 0;
  const int error = posix_spawn(&pid, "/bin/sh", &actions, &attributes, pointers_to(words).data(),
                                pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error != 0) {
    cannot_start(error);
  }
  return pid;
}

/// A path is taken as it is, whatever a shell would make of its characters.
std::vector<std::string> shell_words(const std::string& command, const std::string& word) {
  if (std::error_code ignored; std::filesystem::is_regular_file(command, ignored)) {
    return {"exec \"$1\" " + word, "sh", std::filesystem::absolute(command)};
  }
  return {command + " " + word};
}

std::string signal_text(int signal) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): the texts of known signals are constants
  return fmt::format("was killed by signal {} ({})", signal, strsignal(signal));
}

}  // namespace

std::string this_program() {
  const char* given = std::getenv("LOCKSTEP_SELF");  // NOLINT(concurrency-mt-unsafe): never set
  if (given != nullptr && *given != '\0') {
    return given;
  }
  std::error_code error;
  const std::filesystem::path path = std::filesystem::read_symlink("/proc/self/exe", error);
  if (error) {
    throw Error("cannot find this program's file; set LOCKSTEP_SELF to the command that starts it");
  }
  return path;
}

std::string describe_exit_status(int status) {
  if (WIFSIGNALED(status)) {
    return signal_text(WTERMSIG(status));
  }
  const int code = WEXITSTATUS(status);
  const bool relayed_by_shell = code > 128 && code < 128 + SIGSYS;
  return relayed_by_shell ? signal_text(code - 128) : fmt::format("exited with status {}", code);
}

ChildProcess::ChildProcess(const ChildCommand& child, const std::string& word) {
  try {
    // A child that reads the terminal stops its whole group, and is then hung up on.
    guard_ = spawn_shell({"trap '' HUP TTIN TTOU; read -r _; kill -s KILL 0"}, {}, 0, lifeline_);
    child_ = spawn_shell(shell_words(child.command, word), environment_with(child.environment),
                         guard_, socket_);
  } catch (...) {
    end();
    throw;
  }
}

std::string ChildProcess::describe_exit() {
  const auto deadline = std::chrono::steady_clock::now() + time_to_exit;
  int status = 0;
  while (child_ == 0 || waitpid(child_, &status, WNOHANG) != child_) {
    if (std::chrono::steady_clock::now() > deadline) {
      return "closed its output or sent a malformed answer";
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  child_ = 0;
  return describe_exit_status(status);
}

void ChildProcess::end() {
  if (guard_ != 0) {
    kill(-guard_, SIGKILL);
  }
  for (const pid_t pid : {child_, guard_}) {
    if (pid != 0) {
      kill(pid, SIGKILL);  // it may have left the group
      waitpid(pid, nullptr, 0);
    }
  }
  close(socket_);
  close(lifeline_);
}

}  // namespace lockstep
