#include "replayer/process/child_process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <thread>
#include <vector>

#include "core/base/error.h"

// Null without `--coverage`. With it, clang links the first and g++ the second.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[gnu::weak]] void __gcov_dump();
extern "C" [[gnu::weak]] void __gcov_exit();
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace lockstep {
namespace {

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

/// Returns the child's end of a new socket, and sets `ours` to the other.
int open_socket_pair(int& ours) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    cannot_start(errno);
  }
  ours = ends[0];
  return ends[1];
}

/// The arguments of `posix_spawn`, besides the command.
struct SpawnOptions {
  SpawnOptions() {
    posix_spawn_file_actions_init(&files);
    posix_spawnattr_init(&attributes);
  }
  SpawnOptions(const SpawnOptions&) = delete;
  SpawnOptions& operator=(const SpawnOptions&) = delete;
  ~SpawnOptions() {
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
  }

  /// Puts the child in a process group, with the signals that this process ignores as they were.
  void join(pid_t group) {
    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    sigaddset(&ignored_here, SIGXFSZ);
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  }

  posix_spawn_file_actions_t files{};
  posix_spawnattr_t attributes{};
};

/// Sets the addresses of the programs that this thread starts, while it lives.
class AddressScope {
 public:
  explicit AddressScope(Addresses addresses) {
    if (addresses != Addresses::inherited) {
      constexpr unsigned long query = 0xFFFF'FFFF;
      const auto random = static_cast<unsigned long>(personality(query) & ~ADDR_NO_RANDOMIZE);
      before_ = personality(addresses == Addresses::fixed ? random | ADDR_NO_RANDOMIZE : random);
    }
  }
  AddressScope(const AddressScope&) = delete;
  AddressScope& operator=(const AddressScope&) = delete;
  ~AddressScope() {
    if (is_set()) {
      personality(static_cast<unsigned long>(before_));
    }
  }

  [[nodiscard]] bool is_set() const { return before_ != -1; }

 private:
  int before_ = -1;
};

/// Starts a shell in the process group `group`, or in a new one for 0. `socket` is set to our end
/// of its stdin and stdout.
pid_t spawn_shell(std::vector<std::string> words, std::vector<std::string> environment, pid_t group,
                  int& socket) {
  const int theirs = open_socket_pair(socket);
  SpawnOptions options;
  posix_spawn_file_actions_adddup2(&options.files, theirs, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&options.files, theirs, STDOUT_FILENO);
  options.join(group);
  words.insert(words.begin(), {"sh", "-c"});
  pid_t pid = 0;
  const int error = posix_spawn(&pid, "/bin/sh", &options.files, &options.attributes,
                                pointers_to(words).data(), pointers_to(environment).data());
  close(theirs);
  if (error != 0) {
    cannot_start(error);
  }
  return pid;
}

pid_t spawn_program(ProgramLaunch launch, pid_t group) {
  SpawnOptions options;
  posix_spawn_file_actions_addopen(&options.files, STDIN_FILENO, "/dev/null", O_RDWR, 0);
  posix_spawn_file_actions_adddup2(&options.files, launch.output.value_or(STDIN_FILENO),
                                   STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&options.files, launch.errors, STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&options.files, launch.folder.c_str());
  options.join(group);
  std::vector<std::string> environment = environment_with(launch.environment);
  pid_t pid = 0;
  if (const int error =
          posix_spawnp(&pid, launch.words.front().c_str(), &options.files, &options.attributes,
                       pointers_to(launch.words).data(), pointers_to(environment).data())) {
    throw std::system_error(error, std::generic_category());
  }
  return pid;
}

/// A build with `--coverage` saves its counts in an exit handler, which `_exit` skips.
void save_coverage_counts() {
  if (__gcov_dump != nullptr) {
    __gcov_dump();
  } else if (__gcov_exit != nullptr) {
    __gcov_exit();
  }
}

/// Never returns: the stack below belongs to the parent, and so do its unfinished files.
[[noreturn]] void run_forked(const std::function<int(int)>& main, int socket,
                             pid_t parent) noexcept {
  const bool dies_with_parent = prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent;
  const int status = dies_with_parent ? main(socket) : 1;
  save_coverage_counts();
  _exit(status);
}

/// A program's path is passed literally, so the shell does not interpret its characters.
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

bool can_fix_addresses() { return AddressScope(Addresses::fixed).is_set(); }

bool send_all(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) {
      return false;
    }
    bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
  }
  return true;
}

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

bool start_detached(std::vector<std::string> words) {
  SpawnOptions options;
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&options.attributes, &none);
  posix_spawnattr_setflags(&options.attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&options.files, stream, "/dev/null", O_RDWR, 0);
  }
  pid_t pid = 0;
  return posix_spawnp(&pid, words.front().c_str(), &options.files, &options.attributes,
                      pointers_to(words).data(), environ) == 0;
}

void ChildProcess::start_guard(const std::string& scratch) {
  // A child that reads the terminal stops its whole process group, which then gets SIGHUP.
  constexpr const char* script =
      R"(trap '' HUP TTIN TTOU; read -r _; [ -z "$1" ] || /bin/rm -rf -- "$1"; kill -s KILL 0)";
  guard_ = spawn_shell({script, "sh", scratch}, {}, 0, lifeline_);
}

ChildProcess::ChildProcess(const ProgramLaunch& launch) {
  try {
    start_guard(launch.scratch);
    const AddressScope addresses(launch.addresses);
    child_ = spawn_program(launch, guard_);
  } catch (...) {
    terminate();
    throw;
  }
}

ChildProcess::ChildProcess(const ChildCommand& child, const std::string& argument) {
  try {
    start_guard({});
    const AddressScope addresses(child.addresses);
    child_ = spawn_shell(shell_words(child.command, argument), environment_with(child.environment),
                         guard_, socket_);
  } catch (...) {
    terminate();
    throw;
  }
}

ChildProcess::ChildProcess(const std::function<int(int socket)>& main) {
  const int theirs = open_socket_pair(socket_);
  std::fflush(nullptr);
  const pid_t parent = getpid();
  child_ = fork();
  if (child_ == 0) {
    run_forked(main, theirs, parent);
  }
  const int error = errno;
  close(theirs);
  if (child_ < 0) {
    close(socket_);
    cannot_start(error);
  }
}

std::string ChildProcess::read_to_end() const {
  std::string output;
  std::array<char, 4096> block{};
  for (ssize_t count = 0; (count = ::read(socket_, block.data(), block.size())) != 0;) {
    if (count < 0 && errno != EINTR) {
      break;
    }
    output.append(block.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  }
  return output;
}

std::optional<int> ChildProcess::wait(std::optional<std::chrono::milliseconds> timeout) {
  const auto began = std::chrono::steady_clock::now();
  while (child_ != 0) {
    if (int status = 0; waitpid(child_, &status, timeout ? WNOHANG : 0) == child_) {
      child_ = 0;
      return status;
    }
    if (timeout ? std::chrono::steady_clock::now() - began >= *timeout : errno != EINTR) {
      break;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return std::nullopt;
}

void ChildProcess::terminate() {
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
